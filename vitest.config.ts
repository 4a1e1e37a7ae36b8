import { defineConfig } from 'vitest/config';
import { SkipReporter } from './test/support/skip-reporter.ts';

export default defineConfig({
  test: {
    reporters: ['default', new SkipReporter()],
    // Much of a test's time is waiting for other processes, so no core is kept free.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The second setting keeps a stray import of `electron` from downloading its binary.
    env: {
      WAKELINE_NO_ELECTRON: '1',
      ELECTRON_OVERRIDE_DIST_PATH: 'not-installed',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    },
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
