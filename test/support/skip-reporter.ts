import type { Reporter, TestModule } from 'vitest/node';

const ALLOWED = "needs Electron's binary";

/** Lists what was skipped. With WAKELINE_NO_SKIPS set, any skip but the one for Electron's binary fails the run. */
export class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    for (const module of modules) {
      const notes = [...module.children.allTests('skipped')].map((test) => {
        const result = test.result();
        return (result.state === 'skipped' && result.note) || 'see the message above';
      });
      if (notes.length === 0) continue;
      console.log(`Skipped ${notes.length} in ${module.relativeModuleId}: ${[...new Set(notes)].join('; ')}`);
      if (process.env.WAKELINE_NO_SKIPS && notes.some((note) => !note.startsWith(ALLOWED)))
        process.exitCode = 1;
    }
  }
}
