import type { Command } from 'commander';
import type { Gaps } from '../../shared/replies';
import type { Explanation } from '../../shared/search';
import { describeSize } from '../../shared/sizes';
import { openService } from '../api/connect';
import { storeDirectory } from '../api/paths';
import type { Service } from '../api/service';
import { untilInterrupt } from './interrupt';
import { printJson, printLines, tell } from './output';
import { describeRanges } from './views';

export interface Settings {
  store: string;
  json: boolean;
}

export function settingsOf(command: Command): Settings {
  const { store, json = false } = command.optsWithGlobals<Partial<Settings>>();
  return { store: storeDirectory(store), json };
}

function describeCost({
  segments,
  totalSegments,
  pages,
  bloomRows,
  bytes,
  requests,
  milliseconds,
}: Explanation): string {
  const remote = requests > 0 ? `, ${requests} requests to the bucket` : '';
  return `Read ${segments} of ${totalSegments} segments, ${pages} pages, ${bloomRows} bloom rows, ${describeSize(bytes)}${remote} in ${milliseconds} ms.`;
}

export function print<Reply extends object>(
  command: Command,
  reply: Reply & Partial<Gaps>,
  view: (reply: Reply) => string[],
): void {
  if (settingsOf(command).json) return printJson(reply);
  printLines(view(reply));
  if (reply.explain) tell(describeCost(reply.explain));
  if (reply.partial) {
    const where = reply.gaps?.length ? ` in blocks ${describeRanges(reply.gaps)}` : '';
    tell(`Partial: the dataset may lack events${where}.`);
  }
}

/** Holds the store, or a line to its holder, for the length of one command. */
export async function withService(
  command: Command,
  work: (service: Service) => Promise<void>,
): Promise<void> {
  const service = await openService(settingsOf(command).store);
  try {
    await work(service);
  } finally {
    await untilInterrupt(service.stepEnded());
    await service.release();
  }
}
