// With the raw log off, events are folded into the summary at commit. Each case's last event is all that is kept.
import type { Dataset } from './dataset';
import { idsOf, type CaseBlock } from './mining/case-block';
import { sortLog } from './mining/case-sort';
import { countCases, countEvent } from './mining/counting';
import { dayClock } from './mining/day-clock';
import type { Analysis } from './mining/perspective';
import { Tally } from './mining/tally';
import { bytesAt } from './store/batch';

type LastEvent = [time: number, type: string];

export interface Folded {
  /** To add to the summary. */
  tally: Tally;
  lastEvents: Map<string, LastEvent>;
  events: number;
  late: number;
  /** Events before their case's last, or up to one that equals it. Each may be late, or counted already. */
  doubtful: number;
}

/** Cases as plain lists, to be counted like any others. */
class Sequences {
  private readonly offsets = [0];
  private readonly types: number[] = [];
  private readonly times: number[] = [];
  private readonly starts: number[] = [];

  push(type: number, time: number, start: number): void {
    this.types.push(type);
    this.times.push(time);
    this.starts.push(start);
  }

  endCase(): void {
    this.offsets.push(this.types.length);
  }

  toBlock(typeTable: Tally): CaseBlock {
    const times = Float64Array.from(this.times);
    return {
      offsets: Uint32Array.from(this.offsets),
      types: Uint32Array.from(this.types),
      typeCount: typeTable.types.length,
      typeOf: (id) => typeTable.types[id],
      times: () => times,
      starts: Float64Array.from(this.starts),
      isInstant: false,
      places: () => new Uint32Array(0),
    };
  }
}

/** `generation` names the stored last events. With `skipsDoubtful`, only events that are surely new are counted. */
export async function fold(
  dataset: Dataset,
  analysis: Analysis,
  generation: string,
  skipsDoubtful: boolean,
): Promise<Folded> {
  const clock = dayClock(analysis.version.record.zone);
  const folded: Folded = { tally: new Tally(), lastEvents: new Map(), events: 0, late: 0, doubtful: 0 };
  const { tally } = folded;
  const counted = new Tally();

  for await (const block of sortLog(analysis)) {
    const { offsets, types, starts, names } = block;
    const times = block.times();
    const ids = idsOf(block, tally);
    const keys = Array.from(
      offsets.subarray(1),
      (_, each) => `${generation}/${bytesAt(names, each)?.toString('base64')}`,
    );
    const stored = await dataset.parts.catalog.getRecords<LastEvent>('last', dataset.name, keys);
    // A case goes on from its last event, which is counted again with it and then taken off as a case of its own.
    const [continued, lastOnly] = [new Sequences(), new Sequences()];

    stored.forEach((last, each) => {
      let event = offsets[each];
      const end = offsets[each + 1];
      if (last) {
        const [lastTime, lastType] = [last[0], tally.idOf(last[1])];
        let firstNew = event;
        for (let at = event; at < end && times[at] <= lastTime; at++) {
          if (times[at] < lastTime || ids[types[at]] === lastType) firstNew = at + 1;
        }
        folded.doubtful += firstNew - event;
        if (skipsDoubtful) event = firstNew;
        for (; event < end && times[event] < lastTime; event++, folded.late++, folded.events++) {
          countEvent(tally, ids[types[event]], clock(times[event]));
        }
        if (event === end) return;
        for (const sequences of [continued, lastOnly]) sequences.push(lastType, lastTime, NaN);
        lastOnly.endCase();
      }
      folded.events += end - event;
      for (; event < end; event++) continued.push(ids[types[event]], times[event], starts?.[event] ?? NaN);
      continued.endCase();
      folded.lastEvents.set(keys[each], [times[end - 1], block.typeOf(types[end - 1])]);
    });
    countCases(continued.toBlock(tally), tally, clock);
    countCases(lastOnly.toBlock(tally), counted, clock);
  }
  tally.add(counted, -1);
  return folded;
}
