import {
  DirectionalLight,
  HemisphereLight,
  IcosahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  TorusGeometry,
} from 'three';
import { beadRadius, hover, orb, ring, sky, sun, view } from '../game/looks.ts';
import { newRound, steer, type Round, type Rules } from '../game/rules/rules.ts';

export interface MeshGame {
  scene: Scene;
  camera: PerspectiveCamera;
  round: Round;
  step(stick: { x: number; y: number }, delta: number): void;
}

/** A game without the engine: the same rules, and a three.js Mesh for each bead. */
export function createMeshGame(rules: Rules, count: number): MeshGame {
  const round = newRound();
  const ids = Array.from({ length: count }, (_, id) => id);
  const [x, y, z] = [0, 1, 2].map(() => new Float32Array(count));
  const columns = { x, y, z, color: new Uint32Array(count) };

  const geometry = new IcosahedronGeometry(beadRadius(count));
  const materials = new Map(rules.palette.map((color) => [color, new MeshLambertMaterial({ color })]));
  const beads = ids.map(() => new Mesh(geometry, materials.get(rules.palette[0])!));
  const player = new Mesh(
    new SphereGeometry(orb.radius, orb.segments, orb.segments / 2),
    new MeshBasicMaterial({ color: orb.color }),
  );
  const goal = new Mesh(
    new TorusGeometry(ring.radius, ring.tube, ring.segments / 2, ring.segments),
    new MeshBasicMaterial({ color: ring.color }),
  );
  goal.visible = rules.showsGoal;

  const light = new DirectionalLight(0xffffff, sun.intensity * Math.PI);
  light.position.copy(sun.position);
  const scene = new Scene();
  scene.add(player, goal, light, new HemisphereLight(sky.color, sky.groundColor, sky.intensity * Math.PI));
  for (const bead of beads) scene.add(bead);
  const camera = new PerspectiveCamera(view.fov);
  camera.position.copy(view.position);
  camera.lookAt(view.target.x, view.target.y, view.target.z);

  return {
    scene,
    camera,
    round,
    step(stick, delta) {
      steer(round, stick, delta);
      rules.update(round, columns, ids, delta);
      for (let id = 0; id < count; id++) {
        beads[id].position.set(x[id], y[id], z[id]);
        beads[id].material = materials.get(columns.color[id])!;
      }
      player.position.set(round.player.x, hover, round.player.z);
      goal.position.set(round.goal.x, hover, round.goal.z);
    },
  };
}
