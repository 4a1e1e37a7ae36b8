import type { Command } from 'commander';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call, type Service } from '../api/service';
import { QueryCommand, wholeNumber } from './arguments';
import { tell } from './output';
import { print, settingsOf, withService } from './session';
import { blockView, datasetsView, daysView, eventsView, graphView, matchesView, statsView } from './views';

function addQueryCommand(program: Command, name: string, description: string): Command {
  const command = new QueryCommand(name).copyInheritedSettings(program).description(description);
  program.addCommand(command);
  return command.argument('<dataset>').argument('[query]', 'such as "type:Transfer -block:<100"');
}

function addSummaryCommand<M extends 'count' | 'days' | 'dfg' | 'stats'>(
  program: Command,
  method: M,
  description: string,
  view: (reply: Replies[M]) => string[],
): void {
  addQueryCommand(program, method, description).action(
    (dataset: string, query: string | undefined, _options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, method, { dataset, query }), view);
      }),
  );
}

/** The limit may be more than one request allows. */
async function fetchEvents(service: Service, params: Params<'events'>): Promise<Replies['events']> {
  const { limit } = params;
  if (limit === undefined) return call(service, 'events', params);
  const { MAX_PAGE } = await import('../../shared/requests');
  const reply = await call(service, 'events', { ...params, limit: Math.min(limit, MAX_PAGE) });
  while (reply.next !== null && reply.events.length < limit) {
    const rest = Math.min(limit - reply.events.length, MAX_PAGE);
    const page = await call(service, 'events', { ...params, limit: rest, cursor: reply.next });
    reply.events.push(...page.events);
    reply.next = page.next;
  }
  return reply;
}

export function addReadCommands(program: Command): void {
  program
    .command('resolve <text>')
    .description('find a hash or block number in every dataset')
    .action((text: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        const reply = await call(service, 'resolve', { text });
        print(command, reply, matchesView);
        if (reply.matches.length > 0) return;
        tell('Nothing in the store matches.');
        process.exitCode = 1;
      }),
    );

  program
    .command('block')
    .description('show a block and its transactions')
    .argument('<dataset>')
    .argument('<number>', 'the block number', wholeNumber)
    .option('--limit <n>', 'transactions to list (default: 100)', wholeNumber)
    .option('--offset <n>', 'transactions to pass over', wholeNumber)
    .action((dataset: string, number: number, page: { limit?: number; offset?: number }, command: Command) =>
      withService(command, async (service) => {
        const reply = await call(service, 'block', { dataset, number, ...page });
        print(command, reply, blockView);
        const shown = (page.offset ?? 0) + reply.transactions.length;
        if (shown < reply.storedTransactions && !settingsOf(command).json) tell(`More: --offset ${shown}`);
      }),
    );

  addQueryCommand(program, 'events', 'list events, newest first')
    .option('--limit <n>', 'events to list (default: 100)', wholeNumber)
    .option('--oldest-first', 'list from the other end')
    .option('--cursor <cursor>', 'go on from where an earlier call stopped')
    .action((dataset: string, query: string | undefined, page: object, command: Command) =>
      withService(command, async (service) => {
        const reply = await fetchEvents(service, { dataset, query, ...page });
        print(command, reply, eventsView);
        if (reply.next !== null && !settingsOf(command).json) tell(`More: --cursor ${reply.next}`);
      }),
    );

  addSummaryCommand(program, 'count', 'count events', ({ count }) => [String(count)]);
  addSummaryCommand(program, 'days', 'count events by day and type', daysView);
  addSummaryCommand(program, 'dfg', 'show the directly-follows graph', graphView);
  addSummaryCommand(program, 'stats', 'show totals and coverage', statsView);

  program
    .command('datasets')
    .description('list the datasets')
    .action((_options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'datasets', {}), ({ datasets }) => datasetsView(datasets));
      }),
    );
}
