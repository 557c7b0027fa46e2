/** The colours that several models share. The defenders' light is cyan, and the horde's is ember. */
export const palette = {
  crimson: 0xc8323c,
  gold: 0xf2bb55,
  brass: 0xd9a24a,
  iron: 0x4a4a5c,
  wood: 0x9a6a42,
  darkWood: 0x68452f,
  arc: 0x38c8ff,
  ember: 0xff5a14,
};
