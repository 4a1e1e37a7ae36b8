import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ImportReport } from '../../shared/replies';
import { call, type Service } from '../api/service';
import { blockRange, wholeNumber } from './arguments';
import { watchForInterrupt } from './interrupt';
import { tell } from './output';
import { withProgress } from './progress';
import { print, withService } from './session';
import { datasetsView, importView } from './views';

type Ingest = (service: Service, job: string, signal: AbortSignal) => Promise<ImportReport>;

function runIngest(command: Command, ingest: Ingest): Promise<void> {
  const { signal, happened } = watchForInterrupt();
  return withService(command, async (service) => {
    const report = await withProgress(service, (job) => ingest(service, job, signal));
    print(command, report, importView);
    for (const { message, count } of report.notices) {
      tell(count > 1 ? `${message} (and ${count - 1} more like it)` : message);
    }
    // The rows are safe already. Indexing that is cut short goes on when the store is next open.
    await Promise.race([service.idle(), happened]);
  });
}

export function addWriteCommands(program: Command): void {
  program
    .command('import <dataset> <paths...>')
    .description('import files or folders, creating the dataset')
    .option('--chain-id <id>', 'the chain that the files are from', wholeNumber)
    .option('--covers <from..to>', 'blocks whose events the files hold in full', blockRange)
    .option('--address <address>', 'the emitter, where the files omit it')
    .option('--skip-bad-rows', 'leave out and report bad rows, where one would refuse the import')
    .action((dataset: string, given: string[], options: object, command: Command) => {
      // The store's holder may have another working directory.
      const paths = given.map((path) => resolve(path));
      return runIngest(command, (service, job, signal) =>
        call(service, 'import', { dataset, paths, job, ...options }, signal),
      );
    });

  program
    .command('demo [dataset]')
    .description('generate a chain to try things on, named "demo" unless you say')
    .action((dataset: string | undefined, _options: object, command: Command) =>
      runIngest(command, (service, job, signal) => call(service, 'demo', { dataset, job }, signal)),
    );

  program
    .command('compact <dataset>')
    .description('seal, merge and index everything now')
    .action((dataset: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'compact', { dataset }), (reply) => datasetsView([reply.dataset]));
      }),
    );

  program
    .command('delete <dataset>')
    .description('delete a dataset for good')
    .action((dataset: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'delete', { dataset }), ({ deleted }) => [`Deleted ${deleted}.`]);
      }),
    );
}
