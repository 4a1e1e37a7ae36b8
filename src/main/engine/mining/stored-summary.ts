import { hasCode } from '../../../shared/errors';
import type { Version } from '../query/version';
import { asBuffer } from '../store/batch';
import { readFooter } from '../store/paged-file';
import { memorySource, type ByteSource } from '../store/storage';

/** Null for a summary that turned out to be damaged. */
const footers = new WeakMap<Uint8Array, object | null>();

/** Undefined unless the version has a summary that is whole. */
export function readStoredSummary<Footer extends object, T>(
  { summary, record }: Pick<Version, 'summary' | 'record'>,
  read: (footer: Footer, source: ByteSource) => T | undefined,
): T | undefined {
  if (!summary) return undefined;
  try {
    const source = memorySource(`The summary of "${record.name}"`, asBuffer(summary));
    if (!footers.has(summary)) footers.set(summary, readFooter<Footer>(source));
    const footer = footers.get(summary);
    return footer ? read(footer as Footer, source) : undefined;
  } catch (error) {
    if (!hasCode(error, 'DAMAGED')) throw error;
    footers.set(summary, null);
    return undefined;
  }
}
