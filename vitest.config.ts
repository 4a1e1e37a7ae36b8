import { defineConfig } from 'vitest/config';
import { SkipReporter } from './test/support/skip-reporter.ts';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    reporters: ['default', new SkipReporter()],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The second setting keeps a stray import of `electron` from downloading its binary.
    env: { WAKELINE_NO_ELECTRON: '1', ELECTRON_OVERRIDE_DIST_PATH: 'not-installed' },
  },
});
