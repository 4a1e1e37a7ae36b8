import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call } from '../api/service';
import { wholeNumber } from './arguments';
import { watchForInterrupt } from './interrupt';
import { casesView, graphView, relationDaysView, variantsView } from './mining-views';
import { tell } from './output';
import { fetchEvents, fetchList, offerMore } from './pages';
import { withProgress } from './progress';
import { addQueryCommand, type Selection } from './query-command';
import { print, settingsOf } from './session';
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

export function addQueryCommands(program: Command): void {
  addListCommands(program);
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

  addQueryCommand<Selection & { out: string }>(
    program,
    'export',
    'write events, or their graph, to a file',
    async (service, { out, ...params }, command) => {
      const { signal } = watchForInterrupt();
      const path = resolve(out);
      print(
        command,
        await withProgress(service, (job) => call(service, 'export', { ...params, path, job }, signal)),
        exportView,
      );
    },
  )
    .requiredOption(
      '--out <file>',
      'ending in .csv, .jsonl, .xes, .parquet, .arrow, .dfg, .dot, .svg or .png',
    )
    .option('--format <format>', 'one of those, whatever the file is called');
}
