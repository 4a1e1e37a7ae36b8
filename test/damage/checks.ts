import { expect } from 'vitest';
import type { Outcome } from '../../src/shared/errors';
import type { Finding } from '../../src/shared/verify';
import type { TestStore } from '../support/store';
import { QUESTIONS } from './sample';

/** Each answer is the undamaged one, or an error that names primary damage which `verify` has found in its dataset. */
export function expectNoWrongAnswer(
  answers: Outcome<unknown>[],
  expected: unknown[],
  findings: Finding[],
  questions = QUESTIONS,
) {
  answers.forEach((answer, at) => {
    const [, { dataset, query }] = questions[at];
    const asked = questions[at];
    if ('result' in answer) return expect([asked, answer]).toEqual([asked, expected[at]]);
    const { code, message } = answer.error;
    const culprit = findings.find(
      (finding) =>
        finding.primary &&
        finding.dataset === dataset &&
        message.includes(finding.message.split(' is damaged')[0]),
    );
    expect({ asked, message, culprit }).toMatchObject({ culprit: expect.anything() });
    expect(code).toBeOneOf(['DAMAGED', 'REMOTE']);
    const [wanted, lost] = [String(query), culprit!.segment?.range ?? ''].map((text) =>
      /^block:(\d+)\.\.(\d+)$/.exec(text)?.slice(1).map(Number),
    );
    if (wanted && lost) expect(wanted[0] <= lost[1] && lost[0] <= wanted[1]).toBe(true);
  });
}

/** Background work neither fails nor loops. */
export async function expectUpkeepToEnd(store: TestStore) {
  const { engine } = store.host;
  for (const { name } of engine.datasets) {
    for (let jobs = 0; await engine.upkeepOf(name).work('routine'); jobs++) expect(jobs).toBeLessThan(30);
  }
}

export function expectAllIndexed(store: TestStore, findings: Finding[]) {
  const lost = new Set(findings.map(({ primary, segment }) => primary && segment?.id));
  for (const { version, counters } of store.host.engine.datasets) {
    for (const segment of version.segments.filter(({ isSealed, entry }) => isSealed && !lost.has(entry.id))) {
      expect(version.keys.coverOf(segment)?.file.isBroken).toBe(false);
      expect(version.bloom.coverOf(segment)?.file.isBroken).toBe(false);
      expect(counters.stamps).toContain(segment.stamp);
    }
  }
}
