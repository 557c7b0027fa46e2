/** Two other ways to find which movers are in which triggers. Neither sweeps, and moving the movers is not timed. */
// oxlint-disable-next-line typescript/ban-ts-comment -- whether there is an error depends on what is installed
// @ts-ignore It is there only once `npm run bench` has installed the peers.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { expose } from 'comlink';
import { mark } from '../harness/turns.ts';
import { createField, radius, smallCount as count, type Overlaps } from '../pages/triggers/field.ts';

const field = createField(count);
const movers = { x: new Float32Array(count), y: new Float32Array(count), z: new Float32Array(count) };

interface Peer {
  readonly overlaps: Overlaps;
  place?(): void;
  search(): void;
}

function createAllPairs(): Peer {
  const overlaps: Overlaps = new Set();
  function searchAround(trigger: number): void {
    const { x, y, z } = movers;
    const [atX, atY, atZ] = [field.triggers.x[trigger], field.triggers.y[trigger], field.triggers.z[trigger]];
    const reach = radius * radius;
    for (let mover = 0, end = count; mover < end; mover++) {
      const dx = x[mover] - atX;
      const dy = y[mover] - atY;
      const dz = z[mover] - atZ;
      if (dx * dx + dy * dy + dz * dz <= reach) overlaps.add(trigger * count + mover);
    }
  }
  return {
    overlaps,
    search() {
      overlaps.clear();
      for (let trigger = 0; trigger < count; trigger++) searchAround(trigger);
    },
  };
}

/** Fixed sensors and kinematic points, in groups that keep like from being tested against like. */
function createRapier(): Peer {
  const overlaps: Overlaps = new Set();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const events = new RAPIER.EventQueue(true);
  /** What each collider adds to the number of a pair. */
  const shares = new Map<number, number>();
  field.move(0, movers.x, movers.z);

  const bodies = Array.from({ length: count }, (_, i) => {
    const sensor = RAPIER.ColliderDesc.ball(radius)
      .setTranslation(field.triggers.x[i], 0, field.triggers.z[i])
      .setSensor(true)
      .setCollisionGroups(0x0001_0002)
      .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.KINEMATIC_FIXED)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    shares.set(world.createCollider(sensor).handle, i * count);
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(movers.x[i], 0, movers.z[i]),
    );
    shares.set(world.createCollider(RAPIER.ColliderDesc.ball(0).setCollisionGroups(0x0002_0001), body).handle, i);
    return body;
  });

  return {
    overlaps,
    place: () =>
      bodies.forEach((body, i) => body.setNextKinematicTranslation({ x: movers.x[i], y: 0, z: movers.z[i] })),
    search() {
      world.step(events);
      events.drainCollisionEvents((a: number, b: number, began: boolean) =>
        overlaps[began ? 'add' : 'delete'](shares.get(a)! + shares.get(b)!),
      );
    },
  };
}

const ready = RAPIER.init().then(() => ({ allPairs: createAllPairs(), rapier: createRapier() }));
type PeerName = keyof Awaited<typeof ready>;

const peers = {
  /** Runs ticks `first` to `last`, and gives the overlaps after them. */
  async run(name: PeerName, first: number, last: number): Promise<Overlaps> {
    const peer = (await ready)[name];
    for (let tick = first; tick <= last; tick++) {
      field.move(tick, movers.x, movers.z);
      peer.place?.();
      mark('search begins');
      peer.search();
      mark('search ends');
    }
    return peer.overlaps;
  },
};
export type TriggerPeers = typeof peers;
expose(peers);
