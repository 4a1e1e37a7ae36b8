import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { DECIMAL_MARKS, OVERLAP_CHOICES } from '../../shared/log';
import type { ImportReport } from '../../shared/replies';
import { call, type Service } from '../api/service';
import { blockRange, repeated } from './arguments';
import { untilInterrupt, watchForInterrupt } from './interrupt';
import { tell } from './output';
import { withProgress } from './progress';
import { withAnswers } from './questions';
import { print, settingsOf, withService } from './session';
import { importView, previewView } from './views';

function runIngest(
  command: Command,
  ingest: (service: Service, signal: AbortSignal) => Promise<ImportReport>,
): Promise<void> {
  const { signal } = watchForInterrupt();
  return withService(command, async (service) => {
    const report = await ingest(service, signal);
    print(command, report, importView);
    for (const { message, count } of report.notices) {
      tell(count > 1 ? `${message} (and ${count - 1} more like it)` : message);
    }
    // Indexing that is cut short goes on when the store is next open.
    await untilInterrupt(service.idle());
  });
}

export function addReadingOptions(command: Command, { hasSheets = true } = {}): Command {
  command
    .optionsGroup('Options for event logs:')
    .option('--case <column>', 'the case id: a column, or a path in JSON')
    .option('--activity <column>', 'the activity; repeat it to join columns with "+"', repeated)
    .option('--time <column>', 'when the event happened, or the activity ended')
    .option('--start <column>', 'when the activity began')
    .option('--time-format <format>', 'how times are written')
    .option('--zone <zone>', 'of times that state none, such as Europe/Berlin')
    .option('--encoding <name>', 'of a text file, such as latin1')
    .option('--activity-prefix <text>', 'put before every activity');
  return hasSheets ? command.option('--sheet <name>', 'of a workbook') : command;
}

export function addImportCommands(program: Command): void {
  const importing = program
    .command('import <dataset> <paths...>')
    .description('import files or folders, creating the dataset')
    .option('--skip-bad-rows', 'leave out and report bad rows, where one would refuse the import');
  addReadingOptions(importing)
    .addOption(new Option('--decimal <mark>', 'for columns of values such as 1,234').choices(DECIMAL_MARKS))
    .option('--ignore <query>', 'leave out the events that match')
    .addOption(
      new Option('--on-overlap <action>', 'for events that are stored already').choices(OVERLAP_CHOICES),
    )
    .option('--no-events', 'keep only counters, for good')
    .optionsGroup('Options for chains:')
    .option('--chain-id <id>', 'the chain that the files are from: a number, or a name such as SN_MAIN')
    .option('--covers <from..to>', 'blocks whose events the files hold in full', blockRange)
    .option('--address <address>', 'the emitter, where the files omit it')
    .action(
      (dataset: string, given: string[], { events, ...options }: { events: boolean }, command: Command) => {
        // The store's holder may have another working directory.
        const paths = given.map((path) => resolve(path));
        const params = { dataset, paths, ...options, keepEvents: events ? undefined : false };
        return runIngest(command, (service, signal) =>
          withAnswers(!settingsOf(command).json, signal, (answers) =>
            withProgress(service, (job) => call(service, 'import', { ...params, ...answers, job }, signal)),
          ),
        );
      },
    );

  addReadingOptions(program.command('preview <path>'))
    .description('show what an import would find in a file')
    .action((path: string, options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'preview', { paths: [resolve(path)], ...options }), previewView);
      }),
    );

  program
    .command('demo [dataset]')
    .description('generate a chain to try things on, named "demo" unless you say')
    .action((dataset: string | undefined, _options: object, command: Command) =>
      runIngest(command, (service, signal) =>
        withProgress(service, (job) => call(service, 'demo', { dataset, job }, signal)),
      ),
    );
}
