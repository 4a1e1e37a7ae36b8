import type { Command } from 'commander';
import { call } from '../api/service';
import { wholeNumber } from './arguments';
import { tell } from './output';
import { offerMore } from './pages';
import { print, withService } from './session';
import { blockView, datasetsView, matchesView } from './views';

export function addReadCommands(program: Command): void {
  program
    .command('resolve <text>')
    .description('find a hash, block number, ULID or case id in every dataset')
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
        offerMore(command, (page.offset ?? 0) + reply.transactions.length, reply.storedTransactions);
      }),
    );

  program
    .command('datasets')
    .description('list the datasets')
    .action((_options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'datasets', {}), ({ datasets }) => datasetsView(datasets));
      }),
    );
}
