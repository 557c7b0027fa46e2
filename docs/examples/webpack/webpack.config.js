/** @type {import('webpack').Configuration} */
export default {
  mode: 'production',
  entry: './main.js',
  // three.js alone is over the size at which webpack warns, and it loads in a worker.
  performance: { hints: false },
};
