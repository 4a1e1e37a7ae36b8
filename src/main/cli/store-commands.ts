import { Option, type Command } from 'commander';
import { WakelineError } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { describeSize } from '../../shared/sizes';
import type { Retention } from '../../shared/store';
import { call } from '../api/service';
import { wholeNumber } from './arguments';
import { addBucketOptions, bucketOf, type BucketOptions } from './bucket-options';
import { watchForInterrupt } from './interrupt';
import { withProgress } from './progress';
import { byteSize, durationSeconds } from './quantities';
import { print, withService } from './session';
import { facts } from './table';

interface RetainOptions {
  fromBlock?: number;
  newest?: number;
  age?: number;
  all?: boolean;
  dryRun?: boolean;
}

function retentionOf({ fromBlock, newest, age, all }: RetainOptions): Retention | null {
  if ([fromBlock, newest, age, all].filter((given) => given !== undefined).length !== 1)
    throw new WakelineError('BAD_REQUEST', 'Give one of --from-block, --newest, --age and --all.');
  if (fromBlock !== undefined) return { fromBlock };
  if (newest !== undefined) return { newestBlocks: newest };
  return age === undefined ? null : { maxAgeSeconds: age };
}

function bucketView({ dataset: { name, bucket, events } }: Replies['offload']): string[] {
  if (!bucket) return [`All of ${name} is on this disk.`];
  if (bucket.isAttached) return [`${name} reads ${events} events from ${bucket.url}.`];
  return [`${bucket.url} holds ${describeSize(bucket.uploadedBytes)} of ${name}.`];
}

function settingsView({ settings }: Replies['settings']): string[] {
  return facts({
    memory: describeSize(settings.memoryBytes),
    cache: describeSize(settings.cacheBytes),
    'segment bytes': describeSize(settings.segmentBytes),
    'segment rows': settings.segmentRows,
    'disk cache': describeSize(settings.diskCacheBytes),
  });
}

const orDefault =
  (read: (text: string) => number) =>
  (text: string): number | 'default' =>
    text === 'default' ? text : read(text);

function transfer<M extends 'offload' | 'attach'>(
  command: Command,
  method: M,
  params: Params<M>,
): Promise<void> {
  const { signal } = watchForInterrupt();
  return withService(command, async (service) => {
    const reply = await withProgress(service, (job) => call(service, method, { ...params, job }, signal));
    print<Replies['offload']>(command, reply, bucketView);
  });
}

export function addStoreCommands(program: Command): void {
  program
    .command('retain <dataset>')
    .description('drop old events, now and from now on')
    .option('--from-block <n>', 'keep the blocks from this one on', wholeNumber)
    .option('--newest <n>', 'keep this many of the newest blocks', wholeNumber)
    .option('--age <duration>', 'keep what is younger than this, such as 30d', durationSeconds)
    .option('--all', 'keep everything from now on')
    .option('--dry-run', 'only say what would go')
    .action((dataset: string, options: RetainOptions, command: Command) => {
      const params = { dataset, retention: retentionOf(options), dryRun: options.dryRun };
      return withService(command, async (service) => {
        print(command, await call(service, 'retain', params), ({ droppedEvents, dataset: { events } }) => [
          options.dryRun
            ? `${droppedEvents} of ${events} events would go.`
            : `Dropped ${droppedEvents} events; ${events} remain.`,
        ]);
      });
    });

  const settings = program
    .command('settings')
    .description('change the store\'s settings, and show them; "default" resets one');
  const options = {
    memoryBytes: new Option('--preset <size>', 'the memory preset, 256MiB to 8GiB').argParser(
      orDefault(byteSize),
    ),
    cacheBytes: new Option('--cache <size>', 'the cache in memory').argParser(orDefault(byteSize)),
    segmentBytes: new Option('--segment-bytes <size>', 'seal a segment at this size').argParser(
      orDefault(byteSize),
    ),
    segmentRows: new Option('--segment-rows <n>', 'or at this many rows').argParser(orDefault(wholeNumber)),
    diskCacheBytes: new Option('--disk-cache <size>', 'local copies of offloaded segments').argParser(
      orDefault(byteSize),
    ),
  };
  for (const option of Object.values(options)) settings.addOption(option);
  settings.action((given: Record<string, number | 'default' | undefined>, command: Command) => {
    // Here, unlike on other commands, `--memory` is meant to last.
    const values = {
      preset: command.optsWithGlobals<{ memory?: number }>().memory,
      ...given,
    } as typeof given;
    const changes = Object.entries(options).map(([name, option]) => {
      const value = values[option.attributeName()];
      return [name, value === 'default' ? null : value];
    });
    return withService(command, async (service) => {
      print(
        command,
        await call(service, 'settings', Object.fromEntries(changes) as Params<'settings'>),
        settingsView,
      );
    });
  });

  addBucketOptions(program.command('offload <dataset> <url>'))
    .description("keep a dataset's segments in a bucket, at s3://BUCKET/FOLDER")
    .action((dataset: string, url: string, given: BucketOptions, command: Command) =>
      transfer(command, 'offload', { dataset, bucket: bucketOf(url, given) }),
    );

  program
    .command('recall <dataset>')
    .description("bring a dataset's segments back from its bucket, and delete them there")
    .action((dataset: string, _options: object, command: Command) =>
      transfer(command, 'offload', { dataset, bucket: null }),
    );

  addBucketOptions(program.command('attach <dataset> <url>'))
    .description('read a dataset that another store has offloaded')
    .action((dataset: string, url: string, given: BucketOptions, command: Command) =>
      transfer(command, 'attach', { dataset, bucket: bucketOf(url, given) }),
    );
}
