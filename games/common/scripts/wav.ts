export const sampleRate = 16_000;

export const tone = (cycles: number): number => Math.sin(cycles * 2 * Math.PI);

/** One channel of 16 bits. `sampleAt` is called in order of time, and its peaks are rounded off. */
export function wav(seconds: number, sampleAt: (time: number) => number): Buffer {
  const count = Math.round(seconds * sampleRate);
  const file = Buffer.alloc(44 + count * 2);
  file.write('RIFF....WAVEfmt ');
  // The format's length; PCM in one channel; samples and bytes a second; 2 bytes and 16 bits a sample.
  [16, 0x1_0001, sampleRate, sampleRate * 2, 0x10_0002].forEach((value, at) => file.writeUInt32LE(value, 16 + at * 4));
  file.write('data', 36);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(count * 2, 40);
  for (let at = 0; at < count; at++)
    file.writeInt16LE(Math.round(Math.tanh(sampleAt(at / sampleRate)) * 32_000), 44 + at * 2);
  return file;
}
