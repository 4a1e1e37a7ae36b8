import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { replySchemas } from './scripts/reply-schemas';
import { STARTUP_PACKAGES, startupChunks } from './scripts/startup-chunks';

const input = {
  index: 'src/main/index.ts',
  cli: 'src/main/cli/main.ts',
  'engine-thread': 'src/main/api/engine-thread.ts',
  local: 'src/main/api/local.ts',
  'task-worker': 'src/main/host/task-worker.ts',
};

export default defineConfig({
  main: {
    plugins: [replySchemas()],
    build: {
      // The CLI and the workers also run under plain Node.
      target: 'node20.19',
      externalizeDeps: { exclude: STARTUP_PACKAGES },
      rolldownOptions: {
        input,
        // The reply schemas take most of the build, which is no cause for a warning.
        checks: { bundlerTimings: false },
        // One flat folder, so that any chunk finds the workers beside itself.
        output: { chunkFileNames: '[name]-[hash].js', codeSplitting: startupChunks(input) },
      },
    },
  },
  preload: { build: { rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: { plugins: [react()], build: { minify: true } },
});
