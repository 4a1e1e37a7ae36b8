import { useState, type CSSProperties, type ReactNode } from 'react';
import { colourOf } from '../days/series';
import { formatCount } from '../format';

const SHOWN_AT_FIRST = 24;
/** A variant may have a million steps. */
const ADDED_AT_ONCE = 1000;

interface Props {
  types: string[];
  labelOf: (type: string) => string;
  /** The most frequent types first. */
  ranked: string[];
}

export function Steps({ types, labelOf, ranked }: Props): ReactNode {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const runs: { type: string; times: number }[] = [];
  for (const type of types) {
    const last = runs.at(-1);
    if (last?.type === type) last.times++;
    else runs.push({ type, times: 1 });
  }

  return (
    <ol className="steps">
      {runs.slice(0, limit).map(({ type, times }, index) => (
        <li
          key={index}
          className="chip"
          style={{ '--tint': colourOf(ranked.indexOf(type)) } as CSSProperties}
        >
          {labelOf(type)} {times > 1 && <strong>×{formatCount(times)}</strong>}
        </li>
      ))}
      {runs.length > limit && (
        <li>
          <button
            className="link"
            onClick={(event) => {
              event.stopPropagation();
              setLimit(limit + ADDED_AT_ONCE);
            }}
          >
            {formatCount(runs.length - limit)} more
          </button>
        </li>
      )}
    </ol>
  );
}
