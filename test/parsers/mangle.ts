import fc from 'fast-check';
import { WakelineError } from '../../src/shared/errors';

/** WAKELINE_SEED draws other cases, and WAKELINE_RUNS sets how many. */
export const runs = (usual: number) => ({
  seed: Number(process.env.WAKELINE_SEED ?? 1),
  numRuns: Number(process.env.WAKELINE_RUNS ?? usual),
});

/** Changes a few places: each loses some bytes or the whole rest, and may gain one of `insertions`. */
export function manglings(insertions: fc.Arbitrary<string | Uint8Array> = fc.uint8Array({ maxLength: 4 })) {
  const lost = fc.oneof(fc.nat(2), fc.constant('as many' as const), fc.constantFrom(0, 1, 9, Infinity));
  const edit = fc.tuple(fc.noBias(fc.nat()), lost, insertions);
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map(
    (edits) => (whole: string | Uint8Array) =>
      edits.reduce((bytes, [place, size, insertion]) => {
        const [at, added] = [place % (bytes.length + 1), Buffer.from(insertion)];
        const rest = bytes.subarray(at + (size === 'as many' ? added.length : size));
        return Buffer.concat([bytes.subarray(0, at), added, rest]);
      }, Buffer.from(whole)),
  );
}

/** The result, or the code of a typed error. Any other error is thrown on. */
export async function resultOf<T>(work: () => T | Promise<T>): Promise<{ value?: T; code?: string }> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof WakelineError && error.code !== 'INTERNAL') return { code: error.code };
    throw error;
  }
}

/** Text with the characters that formats treat specially. */
export const awkwardText = fc.string({
  unit: fc.constantFrom(...'ab1 ,;"\'\\/{}[]:<>&\n\té€'.split(''), '😀', '</trace>', '-->', '}\n{'),
  maxLength: 6,
});
