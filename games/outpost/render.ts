import { particles } from 'triptych-engine/particles/render';
import { defineRender } from 'triptych-engine/render';

export const render = defineRender({ id: 'outpost', plugins: [particles] });
