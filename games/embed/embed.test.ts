import { Tint, Transform } from 'triptych-engine/shared';
import { createTestEngine } from 'triptych-engine/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Bead, Progress } from './game/contract.ts';
import { rulesOf } from './game/rules/games.ts';
import { fieldRadius } from './game/rules/rules.ts';
import { game } from './game/setup.ts';
import { sim } from './game/sim.ts';
import { createMeshGame } from './inline/mesh-game.ts';

const count = 500;

describe.each(['tide', 'comet'] as const)('%s', (name) => {
  async function start() {
    const initialScene = `beads/${name}` as const;
    const t = await createTestEngine({ games: [game], sims: [sim], initialScene, initialParams: { count } });
    onTestFinished(() => t.engine.dispose());
    return t;
  }

  test('plays and scores by itself, and every bead is the same in the engine and as a Mesh', async () => {
    const t = await start();
    const meshes = createMeshGame(rulesOf[name], count);
    await t.step(300);
    for (let tick = 0; tick < 300; tick++) meshes.step({ x: 0, y: 0 }, 1 / 60);

    expect(t.engine.read('score')).toBeGreaterThan(0);
    expect(t.engine.read('score')).toBe(meshes.round.score);
    const entities = t.world.query(Bead).map((e) => {
      const { x, y, z } = t.world.get(e, Transform);
      return [x, y, z, t.world.get(e, Tint).color];
    });
    const beads = meshes.scene.children.slice(-count);
    expect(beads.map(({ position, material }) => [...position, material.color.getHex()])).toEqual(entities);
  });

  test('obeys a held key as far as the edge, and takes over again when left alone', async () => {
    const t = await start();
    const { player } = t.world.resource(Progress);
    t.input.press('ArrowLeft');
    await t.step(150);
    t.input.release('ArrowLeft');
    await t.step(60);
    expect(player.x).toBeLessThan(-9);
    expect(Math.hypot(player.x, player.z)).toBeCloseTo(fieldRadius);
    await t.step(240);
    expect(player.x).toBeGreaterThan(-9);
  });
});
