import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../ui/IconButton';
import { Select } from '../ui/Select';
import type { ChoicesProps } from './log-choices';

export function MappingFields({ preview: { columns }, choices, onChange }: ChoicesProps): ReactNode {
  const { activity = [] } = choices;
  const [first = '', ...joined] = activity;
  const [joining, setJoining] = useState(false);
  const unused = columns.filter((column) => !activity.includes(column));

  return (
    <>
      <Select
        label="Case"
        required
        options={columns}
        value={choices.case ?? ''}
        onChange={(column) => onChange({ case: column })}
      />
      <div>
        <Select
          label="Activity"
          required
          options={columns.filter((column) => !joined.includes(column))}
          value={first}
          onChange={(column) => onChange({ activity: [column, ...joined] })}
        />
        <div className="joined-columns">
          {joined.map((column) => (
            <span key={column} className="chip">
              <span className="ellipsis">+ {column}</span>
              <IconButton
                icon={X}
                label={`Remove ${column} from the activity`}
                onClick={() => onChange({ activity: activity.filter((other) => other !== column) })}
              />
            </span>
          ))}
          {first && !joining && (
            <button type="button" className="link" onClick={() => setJoining(true)}>
              Join a column
            </button>
          )}
          {joining && (
            <Select
              inline
              autoFocus
              label="and"
              options={unused}
              value=""
              onChange={(column) => {
                onChange({ activity: [...activity, column] });
                setJoining(false);
              }}
            />
          )}
        </div>
      </div>
      <Select
        label="Time"
        required
        options={columns}
        value={choices.time ?? ''}
        onChange={(column) => onChange({ time: column, timeFormat: undefined })}
      />
      <Select
        label="Start time (optional)"
        options={[['', 'None'], ...columns]}
        value={choices.start ?? ''}
        onChange={(column) => onChange({ start: column })}
      />
    </>
  );
}
