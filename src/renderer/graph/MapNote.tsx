import type { ReactNode } from 'react';
import { isDuration, isRelation, type Measure, type Measured } from '../../shared/map';
import { caseNoun, type Selection } from '../dataset/selection';
import { Change, TREND_SIGNS } from '../days/Change';
import { formatCount, formatShare, plural, sum } from '../format';
import { hairlinesOf } from './sketch';
import type { MapReply } from './use-map';

interface Props {
  selection: Selection;
  map: MapReply;
  measure: Measure;
  isMatrix: boolean;
}

/** Says how much of the graph is on show, and how to read it. */
export function MapNote({ selection, map, measure, isMatrix }: Props): ReactNode {
  const { nodes, exact, before } = map;
  const relations = map.links.filter(isRelation);
  const hairlines = hairlinesOf(map);
  const shareOf = (items: Measured[], of: 'events' | 'steps') =>
    formatShare(
      sum(items, (item) => item.count + (item.before?.count ?? 0)),
      map[of] + (before?.[of] ?? 0),
    );
  return (
    <div className="view-note map-note">
      <p>
        <output aria-label="Cases in the map">{plural(map.cases, caseNoun(selection))}</output>
        {before && ` now, ${formatCount(before.cases)} before`}.{' '}
        {isMatrix ? (
          `${plural(map.activities, 'activity')} and ${plural(map.paths, 'path')}, from the row to the column.`
        ) : (
          <>
            Showing {nodes.length} of {plural(map.activities, 'activity')} ({shareOf(nodes, 'events')} of
            events) and {formatCount(relations.length)} of {plural(map.paths, 'path')}
            {map.paths > 0 && ` (${shareOf(relations, 'steps')} of steps)`}
            {exact ? ': the exact graph.' : '.'}
            {hairlines > 0 && ` ${formatCount(hairlines)} lesser ones are hairlines.`}
          </>
        )}
        {isDuration(measure) &&
          map.timing === 'waiting' &&
          !isMatrix &&
          ' Lines show waiting, boxes working.'}
        {map.note && <span role="note"> {map.note}</span>}
      </p>
      <Legend compares={!!before} measure={measure} isMatrix={isMatrix} />
    </div>
  );
}

function Legend({
  compares,
  measure,
  isMatrix,
}: Pick<Props, 'measure' | 'isMatrix'> & { compares: boolean }): ReactNode {
  const [less, more] = isDuration(measure) ? ['quick', 'slow'] : ['rare', 'frequent'];
  return (
    <ul className="map-legend" aria-label="Legend" data-durations={isDuration(measure)}>
      {compares ? (
        <>
          <li>
            <Change trend="grew">{TREND_SIGNS.grew}</Change> grew
          </li>
          <li>
            <Change trend="shrank">{TREND_SIGNS.shrank}</Change> shrank
          </li>
          {measure === 'share' && <li>pp: percentage points</li>}
        </>
      ) : (
        <li>
          {less} <span className="ramp" /> {more}
        </li>
      )}
      {!isMatrix && (
        <li>
          <span className="dashes" /> start or end
        </li>
      )}
    </ul>
  );
}
