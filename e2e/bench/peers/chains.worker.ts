/** The chains as a plain three.js scene graph. */
import { expose } from 'comlink';
import { Object3D, Scene, Vector3 } from 'three';
import { mark } from '../harness/turns.ts';
import { chains, linkAxis, linkOffset, linkTurnAt, tickRate } from '../workload.ts';

const scene = new Scene();
const links: Object3D[] = [];
for (let index = 0; index < chains.links; index++) {
  const link = new Object3D();
  link.position.copy(linkOffset(index));
  link.scale.setScalar(chains.scale);
  (index % chains.length === 0 ? scene : links[index - 1]).add(link);
  links.push(link);
}

const axes = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

function step(tick: number): void {
  for (const [index, link] of links.entries())
    link.quaternion.setFromAxisAngle(axes[linkAxis(index)], linkTurnAt(tick));
  mark('propagation begins');
  scene.updateMatrixWorld();
  mark('propagation ends');
}

let ticks = 0;
let timer: ReturnType<typeof setInterval>;

const peer = {
  start: () => void (timer = setInterval(() => step(++ticks), 1000 / tickRate)),
  stop: () => clearInterval(timer),
  positionsAt(tick: number): number[] {
    step(tick);
    return links.flatMap(({ matrixWorld }) => matrixWorld.elements.slice(12, 15));
  },
};
export type ChainsPeer = typeof peer;
expose(peer);
