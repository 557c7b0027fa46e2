import { Camera, Light, Mesh, Name, Tint, Transform } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { Bead, type Beads } from './contract.ts';
import { beadRadius, hover, sky, sun, view } from './looks.ts';
import type { Rules } from './rules/rules.ts';

export function spawnField(world: World<Beads>, rules: Rules, count: number): void {
  world.lookAt(world.spawn(Transform(view.position), Camera({ fov: view.fov })), view.target);
  world.spawn(Transform(), Light({ type: 'hemisphere', ...sky }));
  world.spawn(Transform(sun.position), Light({ intensity: sun.intensity }));
  world.spawn(Name('orb'), Transform({ y: hover }), Mesh({ geometry: 'orb', material: 'orb' }));
  const ring = world.spawn(Name('ring'), Transform({ y: hover }));
  if (rules.showsGoal) world.add(ring, Mesh({ geometry: 'ring', material: 'ring' }));

  const size = beadRadius(count);
  for (let i = 0; i < count; i++) {
    const mesh = Mesh({ geometry: 'bead', material: 'matte' });
    world.spawn(Bead(), Transform({ sx: size, sy: size, sz: size }), mesh, Tint());
  }
}
