import { useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import { isDuration, isRelation, linkKey } from '../../shared/map';
import type { Replies } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { NoEvents } from '../dataset/NoEvents';
import type { Selection } from '../dataset/selection';
import { Answer } from '../ui/Answer';
import { Pager } from '../ui/Pager';
import { readingOf, scaleOf } from './measures';
import { nodeLabels, relationNames } from './node-labels';
import { targetOf, type ShapesProps } from './Shapes';
import './matrix.css';

const SIZE = 30;
const STEPS: Partial<Record<string, [row: number, column: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

type Shown = Omit<ShapesProps, 'map' | 'drawing'>;

/** Every path as a cell, from the row's activity to the column's. */
export function Matrix({
  selection,
  against,
  ...shown
}: Shown & { selection: Selection; against?: string }): ReactNode {
  const [[row, column], setCorner] = useState([0, 0]);
  const reply = useSelected('matrix', selection, {
    against,
    measure: shown.measure,
    row,
    column,
    size: SIZE,
  });
  return (
    <div className="map-area">
      <Answer query={reply}>
        {(matrix) =>
          matrix.activities === 0 ? (
            <NoEvents {...selection} partial={matrix.partial} />
          ) : (
            <>
              <div className="matrix">
                <Cells matrix={matrix} {...shown} />
              </div>
              {matrix.activities > SIZE && (
                <div className="matrix-pages">
                  Rows
                  <Pager
                    of="rows"
                    offset={row}
                    size={SIZE}
                    total={matrix.activities}
                    onTurn={(next) => setCorner([next, column])}
                  />
                  Columns
                  <Pager
                    of="columns"
                    offset={column}
                    size={SIZE}
                    total={matrix.activities}
                    onTurn={(next) => setCorner([row, next])}
                  />
                </div>
              )}
            </>
          )
        }
      </Answer>
    </div>
  );
}

/** The table is one stop for Tab. Arrows go to the next cell that holds something. */
function onArrow(event: KeyboardEvent<HTMLTableElement>): void {
  const step = STEPS[event.key];
  const cell = (event.target as Element).closest<HTMLTableCellElement>('td, th');
  if (!step || !cell || event.altKey) return;
  event.preventDefault();
  const { rows } = event.currentTarget;
  for (let [row, column] = [cell.closest('tr')!.rowIndex, cell.cellIndex]; ;) {
    const next = rows.item((row += step[0]))?.cells.item((column += step[1]));
    if (!next) return;
    const button = next.querySelector('button');
    if (button) return button.focus();
  }
}

function Cells({ matrix, measure, selected, onSelect }: Shown & { matrix: Replies['matrix'] }): ReactNode {
  const { nodes, rows, columns } = matrix;
  const [labelOf, nameOf] = [nodeLabels(nodes), relationNames(nodes)];
  const links = new Map(matrix.links.map((link) => [linkKey(link), link]));
  const weightOf = scaleOf(matrix.links.filter(isRelation), measure);
  const heading = (type: string, tabIndex = -1) => (
    <button title={labelOf(type)} tabIndex={tabIndex} onClick={() => onSelect({ type })}>
      {labelOf(type)}
    </button>
  );

  function cell(from: string | null, to: string | null): ReactNode {
    const key = linkKey({ from, to });
    const link = links.get(key);
    const reading = link && readingOf(link, measure);
    if (!link || !reading?.text) return <td key={key} />;
    const shade = `${Math.round(isRelation(link) ? 5 + 45 * weightOf(link) : 0)}%`;
    return (
      <td key={key} data-trend={reading.trend} style={{ '--shade': shade } as CSSProperties}>
        <button
          tabIndex={-1}
          title={nameOf(link)}
          aria-label={`${nameOf(link)} ${reading.text}`}
          aria-pressed={!!selected && 'from' in selected && linkKey(selected) === key}
          onClick={() => onSelect(targetOf(link))}
        >
          {reading.text}
        </button>
      </td>
    );
  }

  return (
    <table aria-label="Matrix of paths" data-durations={isDuration(measure)} onKeyDown={onArrow}>
      <thead>
        <tr>
          <td>From ↓ to →</td>
          {columns.map((type) => (
            <th key={type} scope="col">
              {heading(type)}
            </th>
          ))}
          <th scope="col">
            <span>End</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">
            <span>Start</span>
          </th>
          {[...columns, null].map((to) => cell(null, to))}
        </tr>
        {rows.map((from, at) => (
          <tr key={from}>
            <th scope="row">{heading(from, at === 0 ? 0 : -1)}</th>
            {[...columns, null].map((to) => cell(from, to))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
