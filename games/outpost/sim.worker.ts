import { serveSim } from 'triptych-engine/sim';
import { sim } from './sim.ts';

serveSim([sim]);
