import { useState, type ReactNode } from 'react';
import { spellTime } from '../time';
import { Select } from '../ui/Select';
import { ZoneSelect } from '../values/ZoneSelect';
import type { ChoicesProps } from './log-choices';

const OTHER = 'Other…';

export function TimeFields({ preview, choices, zone, onChange }: ChoicesProps & { zone: string }): ReactNode {
  const { time, timeFormat = '' } = choices;
  const [typing, setTyping] = useState(false);

  function choose(format: string): void {
    setTyping(format === OTHER);
    if (format !== OTHER) onChange({ timeFormat: format });
  }

  return (
    <>
      <div>
        <Select
          label="Time format"
          options={[
            ['', 'Find it from the column'],
            ...preview.timeFormats.map(({ format }) => format),
            OTHER,
          ]}
          value={typing ? OTHER : timeFormat}
          onChange={choose}
        />
        {typing && (
          <label className="labelled">
            <input
              aria-label="Time pattern"
              placeholder="dd.MM.yyyy HH:mm"
              defaultValue={timeFormat}
              onChange={({ target }) => onChange({ timeFormat: target.value })}
            />
          </label>
        )}
      </div>
      <ZoneSelect label="Time zone" value={zone} onChange={(chosen) => onChange({ zone: chosen })} />
      <small className="time-reading" role="status">
        {time && readingOf({ preview, choices }, zone)}
      </small>
    </>
  );
}

function readingOf({ preview, choices }: Omit<ChoicesProps, 'onChange'>, zone: string): string {
  const value = preview.rows[0]?.[preview.columns.indexOf(choices.time ?? '')] ?? '';
  const fitting = preview.timeFormats.filter(
    ({ format }) => !choices.timeFormat || format === choices.timeFormat,
  );
  const readings = [...new Set(fitting.map(({ example }) => spellTime(example, zone)))];
  if (readings.length === 0)
    return `“${value}” does not fit ${choices.timeFormat ? 'this' : 'a known'} format.`;
  const undecided = readings.length > 1 ? ' If later rows do not settle it, you are asked.' : '';
  return `“${value}” reads as ${readings.join(' or ')}.${undecided}`;
}
