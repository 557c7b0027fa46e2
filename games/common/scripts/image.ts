import sharp, { type Sharp } from 'sharp';

/** @param colorAt Gives each channel from 0 to 1, for a place from 0 to 1 across and down. A fourth is alpha. */
export function drawImage(
  width: number,
  height: number,
  colorAt: (u: number, v: number) => number[],
  channels: 3 | 4 = 3,
): Sharp {
  const pixels = new Uint8ClampedArray(width * height * channels);
  for (let at = 0; at < width * height; at++) {
    const color = colorAt(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height);
    for (let channel = 0; channel < channels; channel++) pixels[at * channels + channel] = color[channel] * 255;
  }
  return sharp(pixels, { raw: { width, height, channels } });
}
