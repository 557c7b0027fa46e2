import type { MaterialSpec } from 'triptych-engine/shared';

export const materials: Record<string, MaterialSpec> = {
  'chess.w.piece': { type: 'lit', color: 0xf4e8d0, roughness: 0.38 },
  'chess.b.piece': { type: 'lit', color: 0x433d44, roughness: 0.32 },
  'chess.shadow': { type: 'unlit', color: 0x000000, opacity: 0.11 },
  'chess.last': { type: 'unlit', color: 0xf5cf3d, opacity: 0.45 },
  'chess.selected': { type: 'unlit', color: 0x3fbf8f, opacity: 0.7 },
  'chess.target': { type: 'unlit', color: 0x1f9e73, opacity: 0.9 },
  'chess.check': { type: 'unlit', color: 0xf02b22, opacity: 0.8 },
};
