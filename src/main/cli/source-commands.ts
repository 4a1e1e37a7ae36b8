import { Option, type Command } from 'commander';
import { SASL_MECHANISMS } from '../../shared/sources';
import { call } from '../api/service';
import { repeated, wholeNumber } from './arguments';
import type { FollowOptions } from './follow';
import { addReadingOptions } from './import-commands';
import { print, withService } from './session';
import { setAsideView, sourcesView } from './source-views';

function addFollowCommand(program: Command): void {
  const following = program
    .command('follow <dataset> <source>')
    .description('follow a node, a portal, kafka://HOST:PORT/TOPIC, a growing file or "random"')
    .option('--from <n>', 'the first block, or offset in each partition', wholeNumber)
    .option('--to <n>', 'exit on reaching this block, offset in each partition or random event', wholeNumber)
    .option('--answer <choice>', "the answer to the source's question")
    .option('--rate <n>', 'of "random", in events a second', Number)
    .optionsGroup('Options for nodes and portals:')
    .option('--address <address>', "only this contract's events; may be repeated", repeated)
    .option('--poll-ms <n>', 'how often to ask for the head', wholeNumber)
    .option('--header <header>', '"Name: value"; may be repeated (or lines of $WAKELINE_HEADERS)', repeated);
  addReadingOptions(following, { hasSheets: false })
    .optionsGroup('Options for Kafka (kafkas:// for TLS):')
    .option('--columns <header>', 'the header line of CSV messages, such as case,activity,time')
    .option('--user <name>', 'for SASL')
    .option('--password <text>', 'for SASL (default: $WAKELINE_PASSWORD)')
    .addOption(new Option('--sasl <mechanism>', 'default: plain').choices(SASL_MECHANISMS))
    .option('--tls-ca <file>', "the certificate of the brokers' authority")
    .option('--tls-cert <file>', "this client's certificate")
    .option('--tls-key <file>', "this client's private key")
    .action(async (dataset: string, source: string, options: FollowOptions, command: Command) => {
      const { follow } = await import('./follow');
      await follow(dataset, source, options, command);
    });
}

export function addSourceCommands(program: Command): void {
  addFollowCommand(program);
  const sources = program.command('sources').description('list, pause, resume or remove live sources');
  sources
    .command('list [dataset]', { isDefault: true })
    .description('list the sources, or those of one dataset')
    .option('--set-aside', 'show the latest gaps and messages that could not be read')
    .action((dataset: string | undefined, { setAside }: { setAside?: boolean }, command: Command) =>
      withService(command, async (service) => {
        const view = setAside ? setAsideView : sourcesView;
        print(command, await call(service, 'sources', { dataset }), (reply) => view(reply.sources));
      }),
    );

  sources
    .command('pause <id>')
    .description('keep a source from running')
    .action((id: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'pauseSource', { id }), (source) => sourcesView([source]));
      }),
    );

  sources
    .command('resume <id>')
    .description('let a source run whenever the store is served')
    .action((id: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        await call(service, 'resumeSource', { id });
        print(command, await call(service, 'leaveSource', { id }), (source) => sourcesView([source]));
      }),
    );

  sources
    .command('remove <id>')
    .description('forget a source and its keys; what it brought stays')
    .action((id: string, _options: object, command: Command) =>
      withService(command, async (service) => {
        print(command, await call(service, 'removeSource', { id }), ({ removed }) => [`Removed ${removed}.`]);
      }),
    );
}
