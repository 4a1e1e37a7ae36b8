import { defineConfig } from 'vitest/config';
import { SkipReporter } from './test/support/skip-reporter.ts';

export default defineConfig({
  test: {
    reporters: ['default', new SkipReporter()],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The second setting keeps a stray import of `electron` from downloading its binary.
    env: { WAKELINE_NO_ELECTRON: '1', ELECTRON_OVERRIDE_DIST_PATH: 'not-installed' },
    projects: [
      {
        extends: true,
        test: { name: 'local', include: ['test/**/*.test.ts'], exclude: ['test/{bucket,crash}/**'] },
      },
      {
        extends: true,
        test: {
          name: 'bucket',
          include: ['test/{bucket,crash}/*.test.ts'],
          globalSetup: 'test/bucket/seaweed.ts',
        },
      },
    ],
  },
});
