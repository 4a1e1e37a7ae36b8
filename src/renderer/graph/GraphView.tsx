import { GitCompareArrows, Grid3x3, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { isDuration, type Measure } from '../../shared/map';
import type { Selection } from '../dataset/selection';
import { setViewParams, useViewParam, wholeNumberIn } from '../routes';
import { Select } from '../ui/Select';
import { Slider } from '../ui/Slider';
import { CompareBar } from './CompareBar';
import { latestComparison, sidesOf, type Comparison } from './comparison';
import { Details } from './Details';
import { Highlights } from './Highlights';
import { MapNote } from './MapNote';
import { Matrix } from './Matrix';
import { measuresOf, takesTime } from './measures';
import { ProcessMap } from './ProcessMap';
import { useMap } from './use-map';
import { useMapChoice } from './use-map-choice';
import '../days/days.css';
import './graph.css';

/** As many activities as stay legible when fitted to the window. */
const legibleActivities = () => (innerHeight < 700 ? 8 : 12);

function usePercent(name: string): [number | undefined, (percent: number) => void] {
  const [text, setText] = useViewParam(name);
  const percent = wholeNumberIn(text);
  return [percent && Math.min(100, percent), (next) => setText(String(next))];
}

function useComparison(): Comparison | undefined {
  const [[before], [now]] = [useViewParam('before'), useViewParam('now')];
  return before === undefined || now === undefined ? undefined : { before, now };
}

export default function GraphView(selection: Selection): ReactNode {
  const { dataset } = selection;
  const [activities, setActivities] = usePercent('activities');
  const [paths, setPaths] = usePercent('paths');
  const [shown, setShown] = useViewParam('show');
  const [form, setForm] = useViewParam('as');
  const [rare, setRare] = useViewParam('rare');
  const comparison = useComparison();
  const [choice, choose] = useMapChoice(selection);

  // Two periods seldom have as many events, so their shares say more than their counts.
  const usual: Measure = comparison ? 'share' : 'count';
  const measure = measuresOf(selection, undefined).find(([offered]) => offered === shown)?.[0] ?? usual;
  const isMatrix = form === 'matrix';
  const [now, against] = sidesOf(selection, comparison);
  const reply = useMap(now, {
    against,
    measure,
    rare: !!rare,
    legible: legibleActivities(),
    ...(!isMatrix && { activities, paths }),
  });
  const map = reply.error ? undefined : reply.data;
  const slider = (label: string, value: number | undefined, onChange: (percent: number) => void) => (
    <Slider label={label} min={0} max={100} unit="%" value={value ?? 100} onChange={onChange} />
  );
  /** The list of waits or changes would lie behind any open details. */
  function openList(settings: Record<string, string | undefined>): void {
    choose(undefined);
    setViewParams(settings);
  }
  const common = { measure, selected: choice, onSelect: choose };

  return (
    <>
      <div className="toolbar chart-tools map-tools">
        {!isMatrix && slider('Activities', activities ?? map?.detail.activities, setActivities)}
        {!isMatrix && slider('Paths', paths ?? map?.detail.paths, setPaths)}
        <Select
          inline
          label="Show"
          value={measure}
          options={measuresOf(selection, map?.timing)}
          onChange={setShown}
        />
        <div className="row tight end">
          {takesTime(selection) && (
            <button
              className="button"
              aria-pressed={isDuration(measure)}
              aria-label="Longest waits"
              title="Where cases wait longest"
              onClick={() => openList({ show: isDuration(measure) ? undefined : 'meanSeconds' })}
            >
              <Hourglass />
              <span>
                <span className="roomy">Longest </span>waits
              </span>
            </button>
          )}
          <button
            className="button"
            aria-pressed={!!comparison}
            aria-label="Compare months"
            title="This month against last month, or any two periods or filters"
            onClick={() =>
              openList(
                comparison
                  ? { before: undefined, now: undefined }
                  : { ...latestComparison('month', dataset) },
              )
            }
          >
            <GitCompareArrows />
            <span>
              Compare<span className="roomy"> months</span>
            </span>
          </button>
          <button
            className="button"
            aria-pressed={isMatrix}
            aria-label="Matrix"
            title="Every path as a cell of a table"
            onClick={() => setForm(isMatrix ? undefined : 'matrix')}
          >
            <Grid3x3 />
            <span className="roomy">Matrix</span>
          </button>
        </div>
      </div>
      {comparison && (
        <CompareBar
          dataset={dataset}
          spansPeriods={dataset.keepsEvents && takesTime(selection)}
          comparison={comparison}
          onChange={(next) => setViewParams({ ...next })}
        />
      )}
      <div className="with-panel">
        {map && map.nodes.length > 0 && (map.before || isDuration(measure)) && (
          <Highlights
            {...common}
            selection={now}
            map={map}
            rare={!!rare}
            onRare={(wanted) => setRare(wanted ? '1' : undefined)}
          />
        )}
        {isMatrix ? (
          <Matrix
            key={JSON.stringify([now.query, against, now.perspective])}
            {...common}
            selection={now}
            against={against}
          />
        ) : (
          <ProcessMap {...common} selection={now} reply={reply} />
        )}
        {choice && (
          <Details selection={selection} comparison={comparison} choice={choice} onSelect={choose} />
        )}
      </div>
      {map && map.nodes.length > 0 && (
        <MapNote selection={now} map={map} measure={measure} isMatrix={isMatrix} />
      )}
    </>
  );
}
