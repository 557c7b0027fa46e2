'use client';

export { hooksFor, useAction, useEngine, useReadSource } from './hooks.ts';
export { reactUI } from './react-ui.ts';
export { Triptych, type TriptychProps } from './triptych.ts';
