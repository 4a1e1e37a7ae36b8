import { WakelineError } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import { looksLikeChain } from '../sources/evm/looks-like-chain';
import type { Input } from '../sources/files/inputs';
import { NO_FILES } from './stage-files';

const FILES_TO_LOOK_AT = 20;

/** 'evm' if any of the first files starts like chain data. One that cannot be read is left for the import to report. */
export async function findKind(
  inputs: Input[],
  scratch: string,
  signal: AbortSignal,
): Promise<'evm' | 'log'> {
  for (const input of inputs.slice(0, FILES_TO_LOOK_AT)) {
    try {
      if (await looksLikeChain(input, { scratch, signal })) return 'evm';
    } catch (error) {
      if (!(error instanceof WakelineError)) throw error;
    }
  }
  return 'log';
}

export async function previewFiles(
  inputs: Input[],
  request: Request<'preview'>,
  scratch: string,
  signal: AbortSignal,
): Promise<Replies['preview']> {
  const isMapped = (request.case ?? request.activity ?? request.time) !== undefined;
  if (!isMapped && (await findKind(inputs, scratch, signal)) === 'evm') return { kind: 'evm' };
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
