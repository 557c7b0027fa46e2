import type { Page } from '@playwright/test';
import { locateEngine } from 'triptych-engine/playwright';
import { Transform, type Contract } from 'triptych-engine/shared';
import { expectTypeOf } from 'vitest';

type Shop = Contract<{ actions: { buy(item: string): boolean }; readSources: { coins: number } }>;

declare const page: Page;
const game = locateEngine<Shop>(page);

expectTypeOf(game.dispatch('buy', 'oar')).toEqualTypeOf<Promise<boolean>>();
expectTypeOf(game.read('coins')).toEqualTypeOf<Promise<number>>();
expectTypeOf(game.evaluate((engine, more) => engine.read('coins') + more, 1)).toEqualTypeOf<Promise<number>>();
expectTypeOf((await game.get('boat', Transform))?.x).toEqualTypeOf<number | undefined>();
// @ts-expect-error
game.dispatch('buy', 1);
// @ts-expect-error
game.read('gold');
