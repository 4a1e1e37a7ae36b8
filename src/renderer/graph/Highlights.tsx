import type { ReactNode } from 'react';
import { isDuration, linkKey, PINNED, type Measure, type Measured } from '../../shared/map';
import { caseNoun, type Selection } from '../dataset/selection';
import { Change } from '../days/Change';
import { plural } from '../format';
import { urlWith } from '../routes';
import { formatDuration } from '../time';
import { Checkbox } from '../ui/Checkbox';
import { DURATION_NAMES } from '../values/DurationFields';
import { bothSides, readingOf, scaleOf } from './measures';
import { nodeLabels, relationNames } from './node-labels';
import { targetOf, type Target } from './Shapes';
import type { MapReply } from './use-map';

/** A side with under this part of the other's events is too small to be taken at its word. */
const LOPSIDED = 0.25;

interface Props {
  selection: Selection;
  map: MapReply;
  measure: Measure;
  selected?: Target;
  onSelect: (target: Target) => void;
  rare: boolean;
  onRare: (rare: boolean) => void;
}

/** The slowest paths, or in a comparison what changed most. It gives way to the details of what is selected. */
export function Highlights({ selection, map, measure, selected, onSelect, rare, onRare }: Props): ReactNode {
  const { links, activities, nodes } = map.highlights;
  const [labelOf, nameOf] = [nodeLabels(nodes), relationNames(nodes)];
  const title = map.before ? 'What changed' : 'Longest waits';
  const ranked = activities.flatMap((type) => nodes.filter((node) => node.type === type));

  function background(item: Measured): string {
    if (item.before)
      return `${bothSides(item, isDuration(measure) ? measure : 'share')} · ${bothSides(item, measure === 'cases' ? measure : 'count')} ${measure === 'cases' ? 'cases' : 'times'}`;
    const other =
      measure === 'totalSeconds'
        ? `mean ${formatDuration(item.meanSeconds)}`
        : `${formatDuration(item.totalSeconds)} in all`;
    return `${item.cases === undefined ? plural(item.count, 'time') : plural(item.cases, caseNoun(selection))} · ${other}`;
  }

  function row(
    item: Measured,
    key: string,
    name: string,
    target: Target,
    weight: number,
    rank = 0,
  ): ReactNode {
    const { text, trend } = readingOf(item, measure);
    return (
      <li key={key} data-trend={trend}>
        <button onClick={() => onSelect(target)}>
          <span className="name">
            {rank > 0 && rank <= PINNED && <span className="rank">{rank}</span>}
            {name}
          </span>
          {trend ? <Change trend={trend}>{text}</Change> : <strong>{text}</strong>}
          <span className="meter" style={{ width: `${100 * weight ** 2}%` }} />
          <small>{background(item)}</small>
        </button>
      </li>
    );
  }

  const [linkWeight, nodeWeight] = [scaleOf(links, measure), scaleOf(ranked, measure)];
  return (
    <aside className="highlights" aria-label={title} hidden={!!selected}>
      <header>
        <h2>{title}</h2>
        {!map.before && selection.dataset.keepsEvents && (
          <a href={urlWith({}, `#/${selection.dataset.name}/cases`)}>Slowest cases</a>
        )}
      </header>
      {map.before && <Caveats map={map} />}
      <h3>{isDuration(measure) ? `Paths, by ${DURATION_NAMES[measure].toLowerCase()} time` : 'Paths'}</h3>
      <ol aria-label="Paths">
        {links.map((link, at) =>
          row(link, linkKey(link), nameOf(link), targetOf(link), linkWeight(link), at + 1),
        )}
      </ol>
      {links.length === 0 && (
        <p className="muted">{map.before ? 'None has changed.' : 'None takes any time.'}</p>
      )}
      {ranked.length > 0 && (
        <>
          <h3>{isDuration(measure) ? 'Activities, by working time' : 'Activities'}</h3>
          <ol aria-label="Activities">
            {ranked.map((node) =>
              row(node, node.type, labelOf(node.type), { type: node.type }, nodeWeight(node)),
            )}
          </ol>
        </>
      )}
      {isDuration(measure) && (
        <Checkbox checked={rare} onChange={onRare}>
          Include those in under 1% of cases
        </Checkbox>
      )}
    </aside>
  );
}

function Caveats({ map: { events, partial, before } }: { map: MapReply }): ReactNode {
  const earlier = before?.events ?? 0;
  const isLopsided = Math.min(events, earlier) < Math.max(events, earlier) * LOPSIDED;
  return (
    <>
      <p className={isLopsided ? 'gap-warning' : 'muted'}>
        {plural(earlier, 'event')} before, {plural(events, 'event')} now.
        {isLopsided && ' One side is much smaller: its period may be incomplete.'}
      </p>
      {(partial || before?.partial) && (
        <p className="gap-warning">Not fully covered: events may be missing.</p>
      )}
    </>
  );
}
