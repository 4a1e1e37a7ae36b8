import { WakelineError } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { SniffOptions } from '../sources/files/chunks';
import type { Input } from '../sources/files/inputs';
import { CHAIN_NAMES, chainFiles, type ChainName } from './chain-files';
import { NO_FILES } from './stage-files';

const FILES_TO_LOOK_AT = 20;

/** The chain whose data one of the first files starts like. One that cannot be read is left for the import to report. */
export async function findChain(inputs: Input[], options: SniffOptions): Promise<ChainName | undefined> {
  for (const chain of CHAIN_NAMES) {
    for (const input of inputs.slice(0, FILES_TO_LOOK_AT)) {
      try {
        if (await chainFiles[chain].looksLike(input, options)) return chain;
      } catch (error) {
        if (!(error instanceof WakelineError)) throw error;
      }
    }
  }
  return undefined;
}

export async function previewFiles(
  inputs: Input[],
  request: Request<'preview'>,
  scratch: string,
  signal: AbortSignal,
): Promise<Replies['preview']> {
  const isMapped = (request.case ?? request.activity ?? request.time) !== undefined;
  const chain = isMapped ? undefined : await findChain(inputs, { ...request, scratch, signal });
  if (chain) return { kind: chain };
  const { previewLog } = await import('../sources/log/preview');
  let first: Replies['preview'] | undefined;
  let refusal: WakelineError | undefined;
  // A folder may hold notes and other tables before its logs.
  for (const input of inputs.slice(0, FILES_TO_LOOK_AT)) {
    try {
      const preview = await previewLog(input, request, { scratch, signal });
      const { mapping } = preview;
      if (!input.inFolder || (mapping.case && mapping.activity && mapping.time)) return preview;
      first ??= preview;
    } catch (error) {
      if (!(error instanceof WakelineError && error.code === 'BAD_FILE' && input.inFolder)) throw error;
      refusal ??= error;
    }
  }
  if (first) return first;
  throw refusal ?? new WakelineError('BAD_FILE', NO_FILES);
}
