/** The colours that several models share. The defenders' light is cyan, and the horde's is ember. */
export const palette = {
  crimson: 0xc8323c,
  gold: 0xf2bb55,
  brass: 0xd9a24a,
  iron: 0x5c5a6c,
  wood: 0xa87c58,
  darkWood: 0x82604a,
  arc: 0x38c8ff,
  ember: 0xff6418,
};
