import { triptych } from 'triptych-engine/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the built site work under any path.
  base: './',
  plugins: [triptych()],
});
