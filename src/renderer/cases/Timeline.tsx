import type { ReactNode } from 'react';
import type { Attribute, LogEvent } from '../../shared/log';
import type { DatasetSummary, Event } from '../../shared/replies';
import { isLogEvent } from '../events/event-kinds';
import { eventUrl } from '../routes';
import { formatDuration, secondsBetween } from '../time';
import { Address } from '../values/Address';
import { attributeText, AttributeValue } from '../values/AttributeValue';
import { Timestamp } from '../values/Timestamp';
import { TransactionLink } from '../values/TransactionLink';
import { TypeLabel } from '../values/TypeLabel';

interface Props {
  dataset: DatasetSummary;
  /** Oldest first. */
  events: Event[];
  soughtId: string | null;
}

const startOf = (event: Event) => (isLogEvent(event) ? event.start : undefined);
const scrollTo = (row: HTMLElement | null) => row?.scrollIntoView({ block: 'center' });

export function Timeline({ dataset, events, soughtId }: Props): ReactNode {
  const worked = events.some(startOf);
  const gaps = events.map((event, index) => {
    const [previous, next] = [events[index - 1]?.time, startOf(event) ?? event.time];
    return previous && next ? secondsBetween(previous, next) : undefined;
  });
  const longestGap = gaps.reduce((longest: number, gap = 0) => Math.max(longest, gap), 0);

  const logEvents = events.filter(isLogEvent);
  const isShared = (attribute: Attribute) =>
    new Set(logEvents.map((event) => attributeText(event, attribute))).size === 1;
  const [shared, varying] = [true, false].map((wanted) =>
    dataset.attributes.filter((one) => isShared(one) === wanted),
  );

  return (
    <>
      {logEvents.length > 0 && <Attributes event={logEvents[0]} attributes={shared} />}
      <div className="card scrolls">
        <table className="table timeline" aria-label="Timeline">
          <thead>
            <tr>
              <th>{worked ? 'Completed' : 'Time'}</th>
              <th>Activity</th>
              <th>{worked ? 'Waited before' : 'Since previous'}</th>
              {worked && <th>Worked</th>}
              <th className="details-column">Details</th>
            </tr>
          </thead>
          <tbody>
            {events.map((event, index) => {
              const [start, gap, sought] = [startOf(event), gaps[index], event.id === soughtId];
              return (
                <tr key={event.id} aria-current={sought} ref={sought ? scrollTo : undefined}>
                  <td>
                    <a href={eventUrl(dataset.name, event.id)} title="Open this event">
                      <Timestamp time={event.time} zone={false} />
                    </a>
                  </td>
                  <th scope="row">
                    <TypeLabel type={event.type} label={event.label} />
                  </th>
                  <td className="gap">{gap !== undefined && <Gap seconds={gap} longest={longestGap} />}</td>
                  {worked && (
                    <td>{start && event.time && formatDuration(secondsBetween(start, event.time))}</td>
                  )}
                  <td>
                    {isLogEvent(event) ? (
                      <Attributes event={event} attributes={varying} />
                    ) : (
                      <>
                        <Address value={event.address} field="address" short linked />{' '}
                        <span className="muted">in</span>{' '}
                        <TransactionLink
                          {...event}
                          dataset={dataset.name}
                          hash={event.transactionHash}
                          short
                        />
                      </>
                    )}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Gap({ seconds, longest }: { seconds: number; longest: number }): ReactNode {
  if (seconds < 0) return <span className="muted">{formatDuration(-seconds)} overlap</span>;
  if (seconds === 0) return <span className="muted">{formatDuration(0)}</span>;
  return (
    <>
      {formatDuration(seconds)}
      <span className="meter" style={{ width: `${(100 * seconds) / longest}%` }} />
    </>
  );
}

function Attributes({ event, attributes }: { event: LogEvent; attributes: Attribute[] }): ReactNode {
  return (
    <dl className="inline-fields">
      {attributes
        .filter((attribute) => attributeText(event, attribute) !== undefined)
        .map((attribute) => (
          <div key={attribute.name}>
            <dt>{attribute.name}</dt>
            <dd>
              <AttributeValue event={event} attribute={attribute} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
