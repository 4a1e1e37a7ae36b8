import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The second setting keeps a stray import of `electron` from downloading its binary.
    env: { WAKELINE_NO_ELECTRON: '1', ELECTRON_OVERRIDE_DIST_PATH: 'not-installed' },
  },
});
