import { firstStampOf } from '../../shared/components/entity-ref.ts';
import { copyData } from '../../shared/snapshots/copy-data.ts';
import { writeFile } from '../../shared/snapshots/file.ts';
import { fillInColumns } from '../../shared/snapshots/fill-in-columns.ts';
import { createRefMover, moveRefs, savedStamp } from '../../shared/snapshots/move-refs.ts';
import { saveFormat } from '../../shared/snapshots/save-format.ts';
import type { EngineParts } from '../engine/create-parts.ts';
import { initialStateOf } from '../read-sources/store.ts';
import type { Snapshot } from './take-snapshot.ts';

/** It uses the snapshot up. */
export function writeSave({ games }: EngineParts, snapshot: Snapshot): Uint8Array<ArrayBuffer> {
  const { scene, image, elapsed } = snapshot;
  const { saves = {}, stores = {} } = games.get(scene.game) ?? {};
  const convert = createRefMover(image, firstStampOf(scene.world!.id), savedStamp);
  const copy = (data: unknown, what: string): unknown => copyData(data, what, { convert, dropFunctions: true });
  // To the microsecond, which drops the rounding that the two clocks differ by. Adding 0 turns -0 into 0.
  const toWorldTime = (moment: number): number => Math.round((image.time.elapsed - (elapsed - moment)) * 1e6) / 1e6 + 0;
  moveRefs(image, convert);
  fillInColumns(image);

  return writeFile(saveFormat, {
    game: scene.game,
    gameVersion: saves.version ?? 1,
    scene: scene.id,
    params: copy(scene.params, `The params of scene "${scene.id}"`),
    modes: snapshot.modes.map(({ id, props, pushedAt }) => ({
      id,
      props: copy(props, `The props of mode "${id}"`),
      pushedAt: toWorldTime(pushedAt),
    })),
    stores: snapshot.stores
      .filter(([name]) => !saves.skipStores?.includes(name))
      .map(([name, state]) => ({
        name,
        initial: copy(initialStateOf(stores[name]), `Store "${name}"`),
        state: copy(state, `Store "${name}"`),
      })),
    timeScale: snapshot.timeScale,
    marks: snapshot.marks.map(([name, moment]) => ({ name, at: toWorldTime(moment) })),
    world: image,
  });
}
