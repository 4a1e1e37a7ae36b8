import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call } from '../api/service';
import { wholeNumber } from './arguments';
import { addBucketOptions, bucketOf, type BucketOptions } from './bucket-options';
import { watchForInterrupt } from './interrupt';
import { casesView, graphView, relationDaysView, variantsView } from './mining-views';
import { escapeControls, tell } from './output';
import { fetchEvents, fetchList, offerMore } from './pages';
import { addQueryCommand, type Selection } from './query-command';
import { print, settingsOf, withService } from './session';
import { daysView, eventsView, exportView, statsView } from './views';

function addSummaryCommand<M extends 'count' | 'days' | 'dfg' | 'relationDays' | 'stats'>(
  program: Command,
  method: M,
  description: string,
  view: (reply: Replies[M]) => string[],
): Command {
  const name = method.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return addQueryCommand<Params<M>>(program, name, description, async (service, params, command) => {
    print(command, await call(service, method, params), view);
  });
}

function addPaging(command: Command, noun: string): Command {
  return command
    .option('--limit <n>', `${noun} to list (default: 100)`, wholeNumber)
    .option('--offset <n>', `${noun} to pass over`, wholeNumber);
}

function addListCommands(program: Command): void {
  addQueryCommand<Params<'events'>>(
    program,
    'events',
    'list events, newest first',
    async (service, params, command) => {
      const reply = await fetchEvents(service, params);
      print(command, reply, eventsView);
      if (reply.next !== null && !settingsOf(command).json) tell(`More: --cursor ${reply.next}`);
    },
  )
    .option('--limit <n>', 'events to list (default: 100)', wholeNumber)
    .option('--oldest-first', 'list from the other end')
    .option('--cursor <cursor>', 'go on from where an earlier call stopped');

  const variants = addQueryCommand<Params<'variants'>>(
    program,
    'variants',
    'list the sequences of activities, most frequent first',
    async (service, params, command) => {
      const reply = await fetchList(service, 'variants', params, (first, later) => {
        first.variants.push(...later.variants);
        first.labels = { ...first.labels, ...later.labels };
      });
      print(command, reply, variantsView);
      offerMore(command, (params.offset ?? 0) + reply.variants.length, reply.total);
    },
  );
  addPaging(variants, 'variants');

  const cases = addQueryCommand<Params<'cases'>>(
    program,
    'cases',
    'list cases, longest first',
    async (service, params, command) => {
      const reply = await fetchList(service, 'cases', params, (first, later) =>
        first.cases.push(...later.cases),
      );
      print(command, reply, casesView);
      offerMore(command, (params.offset ?? 0) + reply.cases.length, reply.total);
    },
  );
  addPaging(cases, 'cases')
    .addOption(new Option('--sort <key>', 'what to sort by').choices(['duration', 'start', 'events']))
    .option('--ascending', 'list from the other end');
}

function addSearchCommands(program: Command): void {
  addQueryCommand<Params<'arrivals'>>(
    program,
    'arrivals',
    "list a log's events in the order in which they were stored",
    async (service, params, command) => {
      const reply = await call(service, 'arrivals', params);
      print(command, reply, (page) => eventsView({ ...page, next: null }));
      if (!settingsOf(command).json) tell(`${reply.hasMore ? 'More' : 'Later ones'}: --offset ${reply.next}`);
    },
  )
    .option('--limit <n>', 'events to list (default: 100)', wholeNumber)
    .option('--offset <n>', 'go on from where an earlier call stopped', wholeNumber);

  program
    .command('values <dataset> <field> [prefix]')
    .description('list the distinct values of a field, in order')
    .option('--limit <n>', 'values to list (default: 100)', wholeNumber)
    .option('--after <cursor>', 'go on from where an earlier call stopped')
    .action((dataset: string, field: string, prefix: string | undefined, page: object, command: Command) =>
      withService(command, async (service) => {
        const reply = await call(service, 'values', { dataset, field, prefix, ...page });
        print(command, reply, ({ values }) => values.map(escapeControls));
        if (reply.next !== null && !settingsOf(command).json) tell(`More: --after ${reply.next}`);
      }),
    );
}

export function addQueryCommands(program: Command): void {
  addListCommands(program);
  addSearchCommands(program);
  addSummaryCommand(program, 'count', 'count events', ({ count }) => [String(count)]);
  addSummaryCommand(program, 'days', 'count events by day and type', daysView);
  addSummaryCommand(program, 'dfg', 'show the directly-follows graph', graphView).option(
    '--durations',
    'add the median, minimum and maximum',
  );
  addSummaryCommand(program, 'relationDays', 'count directly-follows relations by day', relationDaysView)
    .option('--from <type>', 'only relations from this type')
    .option('--to <type>', 'only relations to this type');
  addSummaryCommand(program, 'stats', 'show totals and coverage', statsView);

  const exporting = addQueryCommand<Selection & BucketOptions & { out: string; byDay?: boolean }>(
    program,
    'export',
    'write events, or their graph, to a file; or day-partitioned Parquet to a folder or bucket',
    async (service, { out, endpoint, region, byDay, ...params }, command) => {
      const { signal } = watchForInterrupt();
      const target = out.startsWith('s3://')
        ? { bucket: bucketOf(out, { endpoint, region }), byDay: true }
        : { path: resolve(out), byDay: byDay ?? /[\\/]$/.test(out) };
      print(command, await call(service, 'export', { ...params, ...target }, signal), exportView);
    },
  )
    .requiredOption(
      '--out <file>',
      'ending in .csv, .jsonl, .xes, .parquet, .arrow, .dfg, .dot, .svg or .png; or FOLDER/ or s3://BUCKET/FOLDER',
    )
    .option('--format <format>', 'one of those, whatever the file is called')
    .option('--by-day', 'take --out as a folder, and write a Parquet file for each day');
  addBucketOptions(exporting);
}
