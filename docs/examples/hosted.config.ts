import { triptych } from 'triptych-engine/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [triptych({ headersFor: 'netlify' })],
});
