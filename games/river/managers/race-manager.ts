import type { Engine, ManagerDef } from 'triptych-engine';
import type { TransitionOptions } from 'triptych-engine/shared';
import type { RaceRequest, RaceResult, RiverContract } from '../contract.ts';
import { recordRace, type RiverStore } from '../store.ts';
import { waterways } from '../waterways.ts';

const transition: TransitionOptions = { type: 'wipe', direction: 'up', duration: 0.3, color: 0x14282e };

/** Each retry is this much less difficult, so that everyone gets to the lake. */
const mercy = 0.9;

export function createRaceManager(store: RiverStore): ManagerDef<RiverContract> {
  const record = (result: RaceResult): void => recordRace(store, result);

  function race({ modes }: Engine<RiverContract>, how: 'push' | 'replace', { waterway, difficulty }: RaceRequest) {
    void modes[how]('racing', { waterway, difficulty, onComplete: record }, { transition });
  }

  return {
    name: 'river.RaceManager',
    scope: 'game',
    actions: {
      'river.startRace': ({ engine, payload }) => race(engine, 'push', payload),
      'river.finishRace'({ engine: { modes }, payload: result }) {
        if (modes.current?.id !== 'racing') return;
        // A mode that was restored from a save has only its plain props.
        const { onComplete = record } = modes.current.props;
        onComplete(result);
        const stars = [result.won, result.fireflies >= result.total * 0.75, result.bumps === 0];
        modes.replace('result', { ...result, stars, name: waterways[result.waterway].name });
      },
      'river.goOn'({ engine }) {
        if (engine.modes.current?.id !== 'result') return;
        const { won, waterway, difficulty } = engine.modes.current.props;
        if (won) engine.modes.pop();
        else race(engine, 'replace', { waterway, difficulty: difficulty * mercy });
      },
      'river.goBack'({ engine }) {
        if (engine.modes.current?.id !== 'result') return;
        if (engine.modes.current.props.won) race(engine, 'replace', engine.modes.current.props);
        else void engine.modes.pop({ transition });
      },
    },
  };
}
