import { defineResource } from './define-resource.ts';

/** Aids that are drawn over a world, and change nothing in it. `triggers` outlines triggers and their targets. */
export const Debug = defineResource('Debug', { triggers: false });
