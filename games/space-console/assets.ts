// scripts/make-assets.ts makes these files. The bundler finds each by its `new URL`.
export const shipAssets = {
  ship: new URL('./assets/ship.glb', import.meta.url),
  chrome: new URL('./assets/chrome.webp', import.meta.url),
  light: new URL('./assets/light.hdr', import.meta.url),
  engine: new URL('./assets/engine.wav', import.meta.url),
  blip: new URL('./assets/blip.wav', import.meta.url),
  servo: new URL('./assets/servo.wav', import.meta.url),
  jump: new URL('./assets/jump.wav', import.meta.url),
};

export const stationAssets = {
  ...shipAssets,
  station: new URL('./assets/station.glb', import.meta.url),
  terrain: new URL('./assets/terrain.webp', import.meta.url),
  nebula: { url: new URL('./assets/nebula.webp', import.meta.url), type: 'environment' },
} as const;
