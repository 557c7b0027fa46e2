import { serveSim } from 'triptych-engine/sim';
import { sim as chess } from '../chess/sim.ts';
import { sim as outpost } from '../outpost/sim.ts';
import { sim as playground } from '../playground/sim.ts';
import { sim as river } from '../river/sim.ts';
import { sim as spaceConsole } from '../space-console/sim.ts';
import { sim as swarm } from '../swarm/sim.ts';
import { sim as hub } from './sim.ts';

serveSim([hub, chess, outpost, playground, river, spaceConsole, swarm]);
