import type { Gaps, Replies } from '../../../shared/replies';
import { fingerprint, mix } from '../store/fingerprint';
import { secondsOfCase, typeMapper } from './case-block';
import { eachCaseBlock } from './case-order';
import { toLabels, type NameType } from './charts';
import { PairTable } from './pair-table';
import type { Analysis } from './perspective';
import { meanAndTotal } from './spread';
import { TypeTable } from './type-table';

const ROOT = -1;
const [CASES, TIMED, SECONDS] = [0, 1, 2];

export async function variantsOf(
  analysis: Analysis,
  nameType: NameType,
  { offset, limit }: { offset: number; limit: number },
): Promise<Omit<Replies['variants'], keyof Gaps>> {
  // A tree of prefixes: a row is (the prefix before it, a type), and a variant is a row at which cases end.
  const prefixes = new PairTable(3);
  const typeTable = new TypeTable();
  await eachCaseBlock(analysis, (block) => {
    const { offsets, types } = block;
    const times = block.times();
    const idOf = typeMapper(block, (type) => typeTable.idOf(type));
    for (let each = 1; each < offsets.length; each++) {
      let row = ROOT;
      for (let event = offsets[each - 1]; event < offsets[each]; event++)
        row = prefixes.rowOf(row, idOf(types[event]));
      const seconds = secondsOfCase(block, times, offsets[each - 1], offsets[each]);
      prefixes.add(row, CASES, 1);
      prefixes.add(row, TIMED, Number(!Number.isNaN(seconds)));
      prefixes.add(row, SECONDS, seconds || 0);
    }
  });

  // Equally frequent variants go by length and then by a hash of their types, so that pages agree with each other.
  const prints = typeTable.types.map((hex) => fingerprint(Buffer.from(hex)));
  const [lengths, hashes] = [new Uint32Array(prefixes.length), new Uint32Array(prefixes.length)];
  const rows: number[] = [];
  for (let row = 0; row < prefixes.length; row++) {
    const before = prefixes.firsts[row];
    lengths[row] = before === ROOT ? 1 : lengths[before] + 1;
    hashes[row] = mix((before === ROOT ? 0 : hashes[before]) + prints[prefixes.seconds[row]]);
    if (prefixes.get(row, CASES) > 0) rows.push(row);
  }
  rows.sort(
    (a, b) =>
      prefixes.get(b, CASES) - prefixes.get(a, CASES) || lengths[a] - lengths[b] || hashes[a] - hashes[b],
  );

  const names = typeTable.types.map(nameType);
  const variants = rows.slice(offset, offset + limit).map((row) => {
    const types: string[] = [];
    for (let at = row; at !== ROOT; at = prefixes.firsts[at]) types.push(names[prefixes.seconds[at]].type);
    const { meanSeconds } = meanAndTotal(prefixes.get(row, SECONDS), prefixes.get(row, TIMED));
    return { types: types.reverse(), cases: prefixes.get(row, CASES), meanSeconds };
  });
  const cases = rows.reduce((sum, row) => sum + prefixes.get(row, CASES), 0);
  return { total: rows.length, cases, variants, labels: toLabels(names) };
}
