import { particles } from 'triptych-engine/particles/render';
import { defineRender, serveRender } from 'triptych-engine/render';

serveRender([defineRender({ id: 'camp', plugins: [particles] })]);
