import { useState, type ReactNode } from 'react';
import { MAX_PAGE } from '../../shared/params';
import { useSelected } from '../api/use-reply';
import type { Selection } from '../dataset/selection';
import { formatCount, formatShare, plural } from '../format';
import { useViewParam } from '../routes';
import { Answer } from '../ui/Answer';
import { Select } from '../ui/Select';
import { distinctLabels } from '../values/distinct-labels';
import { ValueName } from './ValueName';

const AT_FIRST = 10;

/** The field that is looked at beside the type: a chain's contract, or a log's first attribute. */
export function useSecondField({ dataset }: Selection): [string, (field: string) => void] {
  const [chosen, choose] = useViewParam('top');
  const attribute = dataset.attributes.find(
    ({ type, name }) => type === 'text' && !/^lifecycle|(^|\W)id$/i.test(name),
  );
  const usual = !dataset.keepsEvents
    ? 'type'
    : dataset.kind === 'log'
      ? (attribute?.field ?? 'case')
      : 'address';
  return [chosen && dataset.fields.includes(chosen) ? chosen : usual, choose];
}

/** While it `waits` it asks for nothing, so that the chart has the engine to itself. */
export function TopValues({ waits, ...selection }: Selection & { waits: boolean }): ReactNode {
  const [field, setField] = useSecondField(selection);
  const [limit, setLimit] = useState(AT_FIRST);
  const reply = useSelected('topValues', selection, { field, limit }, !waits);
  const isChain = selection.dataset.kind !== 'log';
  return (
    <section aria-label="Top values">
      <Select
        inline
        label="Top values of"
        value={field}
        options={reply.data?.fields ?? ['type']}
        onChange={(next) => {
          setField(next);
          setLimit(AT_FIRST);
        }}
      />
      <Answer query={reply}>
        {({ values, distinct, events, missing, field: counted }) => {
          const labelOf = distinctLabels(values.map(({ value, label }) => [value, label]));
          return (
            <>
              <table className="tally">
                <tbody>
                  {values.map(({ value, count }) => (
                    <tr key={value}>
                      <th scope="row">
                        <ValueName field={counted} value={value} label={labelOf(value)} isChain={isChain} />
                        <span className="meter" style={{ width: `${(100 * count) / values[0].count}%` }} />
                      </th>
                      <td>{formatCount(count)}</td>
                      <td className="muted">{formatShare(count, events)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
              <small>
                {plural(distinct, 'value')}
                {missing > 0 && `, and ${plural(missing, 'event')} without one`}.{' '}
                {values.length < Math.min(distinct, MAX_PAGE) && (
                  <button className="link" onClick={() => setLimit(limit * 10)}>
                    Show more
                  </button>
                )}
              </small>
            </>
          );
        }}
      </Answer>
    </section>
  );
}
