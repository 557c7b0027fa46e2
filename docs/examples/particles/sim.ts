// #region fire
import { Emitter, Particles, type Effect } from 'triptych-engine/particles';
import { particles } from 'triptych-engine/particles/sim';
import { Transform, type Vec3 } from 'triptych-engine/shared';
import { defineSim, type World } from 'triptych-engine/sim';

const fire: Effect = {
  rate: 90,
  shape: { type: 'cone', radius: 0.32, angle: 0.15 },
  life: [0.5, 1],
  speed: [0.3, 1],
  gravity: -2.2,
  size: [0.25, 0.45],
  sizeOverLife: [1, 1, 0.6, 0.1],
  stretch: 0.08,
  color: ['#ff9020', '#ff6408', '#d02800'],
  opacity: [0, 0.3, 0.35, 0.3, 0],
  blending: 'additive',
};
// #endregion fire

// #region effects
const smoke: Effect = {
  rate: 20,
  prewarm: true,
  shape: { type: 'cone', radius: 0.2, angle: 0.7 },
  life: [2.5, 4],
  speed: [0.5, 1],
  gravity: [0.35, 0.5, 0],
  drag: 0.8,
  size: [0.3, 0.7],
  sizeOverLife: [0.7, 2.6],
  color: ['#8a6048', '#77726f', '#70747e'],
  opacity: [0, 0.35, 0.25, 0.1, 0],
};

const sparks: Effect = {
  count: 60,
  shape: { type: 'cone', angle: 0.9 },
  life: [0.3, 0.8],
  speed: [2, 9],
  gravity: 9.81,
  drag: 2,
  size: 0.03,
  stretch: 0.04,
  color: ['#ffe0a0', '#ff6010'],
  intensity: [2.5, 1.5],
  opacity: [1, 1, 0],
  blending: 'additive',
};

const tracer: Effect = { count: 1, beam: true, life: 0.15, size: 0.05, intensity: 4, blending: 'additive' };
// #endregion effects

// #region sim
function spawnCamp(world: World): void {
  world.spawn(Transform({ y: 0.2 }), Emitter({ effect: 'fire' }));
  world.spawn(Transform({ y: 1 }), Emitter({ effect: 'smoke' }));
}

export const sim = defineSim({
  id: 'camp',
  plugins: [particles.with({ fire, smoke, sparks, tracer })],
  scenes: { 'camp/night': spawnCamp },
});
// #endregion sim

// #region burst
export function showShot(world: World, muzzle: Vec3, hit: { point: Vec3; normal: Vec3 }): void {
  const { burst } = world.use(particles);
  burst('tracer', muzzle, { to: hit.point, tint: 'skyblue' });
  burst('sparks', hit.point, { direction: hit.normal });
}
// #endregion burst

// #region quality
export function setQuality(world: World, quality: 'low' | 'high'): void {
  world.resource(Particles).density = quality === 'low' ? 0.3 : 1;
}
// #endregion quality
