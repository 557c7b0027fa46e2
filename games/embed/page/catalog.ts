export const dropCount = 720;

export const finishes = {
  brass: { label: 'Brass', color: '#f2c069', price: 4200 },
  nickel: { label: 'Nickel', color: '#dfe6ee', price: 3900 },
  copper: { label: 'Copper', color: '#f09a72', price: 4400 },
};

export type Finish = keyof typeof finishes;

export const specifications = [
  ['Drops', `${dropCount}, each on a winch of its own`],
  ['Finishes', 'Brass, nickel or copper'],
  ['Diameter', '120 cm'],
  ['Travel', '90 cm, in steps of 0.1 mm'],
  ['Light', '3,200 lumens, from warm 2,200 K to 4,000 K'],
  ['Noise', '19 dB at one metre'],
  ['Power', '85 W in motion, 0.4 W at rest'],
  ['Weight', '38 kg, on a four-bolt ceiling plate'],
  ['Patterns', 'Twelve, of which Tide and Comet are games'],
  ['Warranty', 'Ten years, wires included'],
] as const;
