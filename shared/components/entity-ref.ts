/** An entity inside the sim: its index into the columns. Indices are reused, so keep an `EntityRef` across ticks. */
export type Entity = number;

declare const refBrand: unique symbol;

/** A lasting name for an entity, on any thread. Once the entity is despawned, its ref matches nothing. */
export type EntityRef = number & { readonly [refBrand]: true };

/** A ref is `stamp * refSpan + index`: 31 bits over 22, which a double holds exactly. No stamp is 0. */
export const refSpan = 2 ** 22;
export const stampCount = 2 ** 31 - 1;

/** Index 0 is never an entity, so that 0 can mean "none" in a ref column. */
export const maxCapacity = refSpan - 1;

/** The golden ratio of the stamps' range: its multiples keep each world's refs far from every other world's. */
const stampsApart = 1_327_217_885;

export const firstStampOf = (worldId: number): number => (worldId * stampsApart) % stampCount;

/** @param generation How many entities had this index before. */
export const makeRef = (firstStamp: number, generation: number, entity: Entity): number =>
  (1 + ((firstStamp + generation) % stampCount)) * refSpan + entity;

export const indexOfRef = (ref: number): Entity => ref & maxCapacity;
