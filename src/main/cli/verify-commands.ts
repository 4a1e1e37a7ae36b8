import type { Command } from 'commander';
import { describeSize } from '../../shared/sizes';
import type { Verification } from '../../shared/verify';
import { call } from '../api/service';
import { watchForInterrupt } from './interrupt';
import { withProgress } from './progress';
import { print, withService } from './session';

const DESCRIPTIONS = {
  verify: 'read every byte of a dataset or of the store, and rebuild what can be rebuilt',
  repair: 'verify, and drop the segments that are damaged, so that the rest can be used',
};

function verificationView({ sound, findings, segments, bytes }: Verification): string[] {
  const outcome = findings.length > 0 ? 'No damage is left.' : 'Nothing is damaged.';
  return [
    ...findings.map(
      ({ dataset, primary, message, segment }) =>
        `${primary ? 'DAMAGED' : segment ? 'dropped' : 'mended '}  ${dataset ?? '(store)'}: ${message}`,
    ),
    `Read ${segments} segment${segments === 1 ? '' : 's'}, ${describeSize(bytes)}. ${sound ? outcome : 'Primary data is damaged.'}`,
  ];
}

export function addVerifyCommands(program: Command): void {
  for (const method of ['verify', 'repair'] as const) {
    program
      .command(`${method} [dataset]`)
      .description(DESCRIPTIONS[method])
      .action((dataset: string | undefined, _options: object, command: Command) => {
        const { signal } = watchForInterrupt();
        return withService(command, async (service) => {
          const reply = await withProgress(service, (job) => call(service, method, { dataset, job }, signal));
          print<Verification>(command, reply, verificationView);
          if (!reply.sound) process.exitCode = 1;
        });
      });
  }
}
