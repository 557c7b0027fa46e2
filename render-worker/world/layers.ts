/**
 * Decides which objects each view draws. A game's layers are names, and there may be any number of them. three's layers
 * are bits, so before each view is drawn, the objects of named layers are given the bit for what that view does with them.
 */
import type { Object3D, Scene } from 'three';

export type LayerNames = readonly string[];

/** The layers that a view draws, and those of which it draws only the shadows. */
export interface ViewLayers {
  readonly sees: LayerNames;
  readonly shadowsOf: LayerNames;
}

/** three's own default is 0, which stands for the layer `default`, so the objects in that need no work. */
export const LayerBit = { default: 0, sky: 28, unseen: 29, shadowOnly: 30, seen: 31 } as const;

const defaultLayers: LayerNames = ['default'];

export const parseLayers = (names: string | undefined): LayerNames =>
  names === undefined ? defaultLayers : (names.match(/\S+/g) ?? []);

export function sharesLayer(some: LayerNames, others: LayerNames): boolean {
  for (let i = 0; i < some.length; i++) if (others.includes(some[i])) return true;
  return false;
}

/** The layers of a child of the scene, which are those of its descendants too. */
export const layersOf = (object: Object3D): LayerNames => (object.userData.renderLayers as LayerNames) ?? defaultLayers;

export function setLayers(object: Object3D, names: string): void {
  // An object that never leaves the default layer needs no marking before each view.
  if (names !== 'default' || layersOf(object) !== defaultLayers) object.userData.renderLayers = parseLayers(names);
}

export const isDrawnIn = ({ sees, shadowsOf }: ViewLayers, object: Object3D): boolean =>
  sharesLayer(layersOf(object), sees) || sharesLayer(layersOf(object), shadowsOf);

/** Runs some code, and puts all that it adds to the scene in these layers. */
export function addInLayers<Result>(scene: Scene, layers: LayerNames, run: () => Result): Result {
  if (layers === defaultLayers) return run();
  const onAdded = ({ child }: { child: Object3D }): void => void (child.userData.renderLayers = layers);
  scene.addEventListener('childadded', onAdded);
  try {
    return run();
  } finally {
    scene.removeEventListener('childadded', onAdded);
  }
}

const markSeen = (object: Object3D): void => object.layers.set(LayerBit.seen);
const markShadowOnly = (object: Object3D): void => object.layers.set(LayerBit.shadowOnly);
const markUnseen = (object: Object3D): void => object.layers.set(LayerBit.unseen);

/** Call just before a view is drawn, once nothing more will be added to the scene. */
export function markLayers({ children }: Scene, { sees, shadowsOf }: ViewLayers): void {
  for (let i = 0; i < children.length; i++) {
    const layers = layersOf(children[i]);
    if (layers === defaultLayers) continue;
    if (sharesLayer(layers, sees)) children[i].traverse(markSeen);
    else children[i].traverse(sharesLayer(layers, shadowsOf) ? markShadowOnly : markUnseen);
  }
}
