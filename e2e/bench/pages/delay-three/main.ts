import { startSlider } from '../../peers/slider.ts';
import { markKeys } from '../../harness/turns.ts';

markKeys();
startSlider(document.querySelector('#game')!);
