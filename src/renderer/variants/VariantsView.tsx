import type { ReactNode } from 'react';
import { useSelected } from '../api/use-reply';
import { useAddTerm } from '../dataset/filter-context';
import { NoEvents } from '../dataset/NoEvents';
import { caseNoun, type Selection } from '../dataset/selection';
import { variantTest } from '../dataset/terms';
import { formatCount, formatShare, plural } from '../format';
import { formatDuration } from '../time';
import { Answer } from '../ui/Answer';
import { Pager } from '../ui/Pager';
import { useOffset } from '../ui/use-offset';
import { distinctLabels } from '../values/distinct-labels';
import { Steps } from './Steps';
import './variants.css';

const PAGE = 50;

export default function VariantsView(selection: Selection): ReactNode {
  const addTerm = useAddTerm();
  const [offset, turnTo] = useOffset(selection.query, selection.perspective);
  const reply = useSelected('variants', selection, { offset, limit: PAGE });
  // Of the whole dataset, so that an activity keeps its colour under every filter and on every page.
  const ranked =
    useSelected('dfg', { ...selection, query: '' }, {}, reply.isSuccess).data?.nodes.map(
      ({ type }) => type,
    ) ?? [];

  return (
    <Answer query={reply}>
      {({ total, cases, variants, labels, partial }) => {
        if (total === 0) return <NoEvents {...selection} partial={partial} />;
        const labelOf = distinctLabels(Object.entries(labels));
        const timed = variants.some(({ meanSeconds }) => meanSeconds);
        return (
          <>
            <div className="toolbar">
              <span className="ellipsis">
                <strong>{plural(total, 'variant')}</strong> in {plural(cases, caseNoun(selection))}.{' '}
                <span className="muted">Click one to keep its cases, Alt-click to remove them.</span>
              </span>
              <Pager of="variants" offset={offset} size={PAGE} total={total} onTurn={turnTo} />
            </div>
            <div key={offset} className="scrolls">
              <table className="table sticky variants" aria-label="Variants">
                <thead>
                  <tr>
                    <th className="number">#</th>
                    <th className="number">Cases</th>
                    <th>Share</th>
                    {timed && <th className="number">Mean duration</th>}
                    <th className="steps-column">Steps</th>
                  </tr>
                </thead>
                <tbody>
                  {variants.map(({ types, cases: own, meanSeconds }, index) => (
                    <tr
                      key={index}
                      onClick={({ altKey }) => addTerm((altKey ? '-' : '') + variantTest(types))}
                    >
                      <td className="number">
                        <button
                          className="link"
                          aria-label={`Keep the cases of variant ${offset + index + 1}`}
                        >
                          {formatCount(offset + index + 1)}
                        </button>
                      </td>
                      <td className="number">{formatCount(own)}</td>
                      <td className="share">
                        {formatShare(own, cases)}
                        <span className="meter" style={{ width: `${(100 * own) / cases}%` }} />
                      </td>
                      {timed && <td className="number">{formatDuration(meanSeconds)}</td>}
                      <td>
                        <Steps types={types} labelOf={labelOf} ranked={ranked} />
                      </td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          </>
        );
      }}
    </Answer>
  );
}
