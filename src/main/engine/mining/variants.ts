// A variant is spelled as bytes, seven bits of a type's id to each, and counted like any other value.
import type { Gaps, Replies } from '../../../shared/replies';
import { borrow } from '../store/arena';
import { asBuffer, bytesAt } from '../store/batch';
import { fingerprint, mix } from '../store/fingerprint';
import { idsOf, secondsOfCase, type CaseBlock } from './case-block';
import { eachCaseBlock } from './case-order';
import { toLabels, type NameType } from './charts';
import { SpillingTable } from './value-table';
import type { Analysis } from './perspective';
import { meanAndTotal } from './spread';
import { TypeTable } from './type-table';

const [CASES, UNTIMED, SECONDS] = [0, 1, 2];
const MORE = 0x80;

interface Ranked {
  types: number[];
  cases: number;
  hash: number;
  meanSeconds: number | null;
}

/** Equally frequent variants go by length and then by a hash of their types, so that pages agree with each other. */
const byRank = (a: Ranked, b: Ranked): number =>
  b.cases - a.cases || a.types.length - b.types.length || a.hash - b.hash;

function addCases(block: CaseBlock, typeTable: TypeTable, table: SpillingTable): void {
  const { offsets: starts, types } = block;
  const count = starts.length - 1;
  const times = block.isInstant ? undefined : block.times();
  const ids = idsOf(block, typeTable);
  const width = Math.ceil(Math.log2(typeTable.types.length + 2) / 7);
  const data = asBuffer(borrow(Uint8Array, types.length * width));
  const offsets = borrow(Int32Array, count + 1).fill(0, 0, 1);
  const sides = (times ? [1, 0, 0] : [1]).map((value) => borrow(Float64Array, count).fill(value));
  for (let each = 0, end = 0; each < count; each++) {
    for (let event = starts[each]; event < starts[each + 1]; event++) {
      let id = ids[types[event]];
      for (; id >= MORE; id >>>= 7) data[end++] = id | MORE;
      data[end++] = id;
    }
    offsets[each + 1] = end;
    if (!times) continue;
    const seconds = secondsOfCase(block, times, starts[each], starts[each + 1]);
    if (Number.isNaN(seconds)) sides[UNTIMED][each] = 1;
    else sides[SECONDS][each] = seconds;
  }
  const values = { offsets, data, valid: borrow(Uint8Array, count).fill(1) };
  table.add(values, sides);
}

function typesIn(spelled: Buffer): number[] {
  const types: number[] = [];
  for (let at = 0, id = 0, shift = 0; at < spelled.length; at++) {
    id |= (spelled[at] & ~MORE) << shift;
    shift += 7;
    if (spelled[at] & MORE) continue;
    types.push(id);
    id = shift = 0;
  }
  return types;
}

export async function variantsOf(
  analysis: Analysis,
  nameType: NameType,
  { offset, limit }: { offset: number; limit: number },
): Promise<Omit<Replies['variants'], keyof Gaps>> {
  const typeTable = new TypeTable();
  const isTimed = typeof analysis.perspective.cases !== 'number';
  const table = new SpillingTable(
    isTimed ? 3 : 1,
    analysis.storage.directory,
    analysis.settings.sortRows * 64,
  );
  const wanted = offset + limit;
  let best: Ranked[] = [];
  let worst: Ranked | undefined;
  let [total, allCases] = [0, 0];
  try {
    await eachCaseBlock(analysis, (block) => addCases(block, typeTable, table));
    const prints = typeTable.types.map((hex) => fingerprint(Buffer.from(hex)));
    for await (const { values, counts, length } of table.drain(analysis.pace)) {
      total += length;
      for (let row = 0; row < length; row++) {
        const cases = counts[CASES][row];
        allCases += cases;
        if (worst && cases < worst.cases) continue;
        const types = typesIn(bytesAt(values, row) ?? Buffer.alloc(0));
        const hash = types.reduce((sum, type) => mix(sum + prints[type]), 0);
        const { meanSeconds } = isTimed
          ? meanAndTotal(counts[SECONDS][row], cases - counts[UNTIMED][row])
          : meanAndTotal(0, cases);
        const variant = { types, cases, hash, meanSeconds };
        if ((worst && byRank(variant, worst) > 0) || best.push(variant) < 2 * wanted) continue;
        best = best.sort(byRank).slice(0, wanted);
        worst = best[wanted - 1];
      }
    }
  } finally {
    table.close();
  }

  const names = typeTable.types.map(nameType);
  const variants = best
    .sort(byRank)
    .slice(offset, wanted)
    .map(({ types, cases, meanSeconds }) => ({
      types: types.map((type) => names[type].type),
      cases,
      meanSeconds,
    }));
  return { total, cases: allCases, variants, labels: toLabels(names) };
}
