import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { AbiSummary, AddressLabel } from '../../shared/annotations';
import type { Replies } from '../../shared/replies';
import type { Method, Params } from '../../shared/requests';
import { call } from '../api/service';
import { repeated, wholeNumber } from './arguments';
import { print, withService } from './session';
import { sparseTable, table } from './table';

function run<M extends Method>(
  command: Command,
  method: M,
  params: Params<M>,
  view: (reply: Replies[M]) => string[],
): Promise<void> {
  return withService(command, async (service) => print(command, await call(service, method, params), view));
}

function abisView(abis: AbiSummary[]): string[] {
  return table(abis, {
    ABI: ({ name }) => name,
    CONTRACTS: ({ addresses }) => addresses.join() || 'all',
    EVENTS: ({ events }) => events.map((signature) => signature.split('(')[0]).join(' '),
  });
}

function addedView({ added, notices }: Replies['addAbis']): string[] {
  const notes = notices.map(
    ({ message, count }) => message + (count > 1 ? ` (And ${count - 1} more like it.)` : ''),
  );
  return [...abisView(added), ...notes];
}

function typesView({ types }: Replies['eventTypes']): string[] {
  return table(types, {
    EVENTS: ({ events }) => events,
    TYPE: ({ type }) => type,
    'DECODED AS': ({ layouts }) => layouts.map(({ signature }) => signature).join(' or ') || null,
  });
}

function labelsView({ labels }: { labels: AddressLabel[] }): string[] {
  return sparseTable(labels, {
    ADDRESS: ({ address }) => address,
    NAME: ({ name }) => name,
    SYMBOL: ({ symbol }) => symbol,
    DECIMALS: ({ decimals }) => decimals,
  });
}

const removedView = ({ removed }: { removed: string[] }): string[] =>
  removed.map((each) => `Removed ${each}.`);

interface AddOptions {
  signature?: string[];
  address?: string[];
  name?: string;
}

function addAbiCommands(abi: Command): void {
  abi
    .command('add <dataset> [paths...]')
    .description('add ABI files, or Foundry or Hardhat build folders')
    .option(
      '--signature <event>',
      'in place of files: "Staked(address indexed user, uint256 amount)"',
      repeated,
    )
    .option('--address <address>', 'decode only this contract with them; may be repeated', repeated)
    .option('--name <name>', 'the name of a single ABI')
    .action(
      (dataset: string, files: string[], { signature, address, name }: AddOptions, command: Command) => {
        if (files.length > 0 === (signature !== undefined))
          command.error('Give either paths or --signature.');
        const paths = signature ? undefined : files.map((file) => ({ path: resolve(file), name: file }));
        return run(
          command,
          'addAbis',
          { dataset, paths, text: signature?.join('\n'), addresses: address, name },
          addedView,
        );
      },
    );
  abi
    .command('list <dataset>')
    .description('list the ABIs, newest first')
    .action((dataset: string, _options: object, command: Command) =>
      run(command, 'abis', { dataset }, ({ abis }) => abisView(abis)),
    );
  abi
    .command('types <dataset>')
    .description('list the stored event types, and how each is decoded')
    .action((dataset: string, _options: object, command: Command) =>
      run(command, 'eventTypes', { dataset }, typesView),
    );
  abi
    .command('remove <dataset> <names...>')
    .description('remove ABIs')
    .action((dataset: string, names: string[], _options: object, command: Command) =>
      run(command, 'removeAbis', { dataset, names }, removedView),
    );
}

function addLabelCommands(label: Command): void {
  label
    .command('set <dataset> <address> <name>')
    .description('label an address')
    .option('--decimals <n>', 'make it a token, whose amounts have so many decimals', wholeNumber)
    .option('--symbol <symbol>', "the token's symbol (default: its name)")
    .action(
      (dataset: string, address: string, name: string, token: Partial<AddressLabel>, command: Command) => {
        const { decimals, symbol = decimals === undefined ? undefined : name } = token;
        return run(
          command,
          'setLabels',
          { dataset, labels: [{ address, name, symbol, decimals }] },
          labelsView,
        );
      },
    );
  label
    .command('list <dataset>')
    .description('list the labels')
    .action((dataset: string, _options: object, command: Command) =>
      run(command, 'labels', { dataset }, labelsView),
    );
  label
    .command('remove <dataset> <addresses...>')
    .description('remove labels')
    .action((dataset: string, addresses: string[], _options: object, command: Command) =>
      run(command, 'removeLabels', { dataset, addresses }, removedView),
    );
}

export function addAnnotationCommands(program: Command): void {
  addAbiCommands(program.command('abi').description("decode an EVM dataset's events with your own ABIs"));
  addLabelCommands(program.command('label').description('name addresses, and give tokens their units'));
}
