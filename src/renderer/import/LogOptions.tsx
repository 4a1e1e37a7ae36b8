import type { ReactNode } from 'react';
import { Checkbox } from '../ui/Checkbox';
import { Input } from '../ui/Input';
import { Select } from '../ui/Select';
import { EncodingSelect } from './EncodingSelect';
import { NO_COLUMNS, type ChoicesProps } from './log-choices';
import { MappingFields } from './MappingFields';
import { PreviewTable } from './PreviewTable';
import { TimeFields } from './TimeFields';

export function LogOptions({ zone, ...props }: ChoicesProps & { zone: string }): ReactNode {
  const { preview, choices, onChange } = props;
  return (
    <>
      <PreviewTable preview={preview} choices={choices} />
      <div className="form-grid log-options">
        <MappingFields {...props} />
        <TimeFields {...props} zone={zone} />
        {preview.sheets && (
          <Select
            label="Sheet"
            options={preview.sheets}
            value={choices.sheet ?? preview.sheet ?? ''}
            onChange={(sheet) => onChange({ ...NO_COLUMNS, sheet })}
          />
        )}
      </div>
      <details>
        <summary>Options</summary>
        <div className="form-grid log-options">
          {preview.encoding && (
            <EncodingSelect value={choices.encoding ?? preview.encoding} onChange={onChange} />
          )}
          <Input
            label="Activity prefix"
            value={choices.activityPrefix ?? ''}
            onChange={(activityPrefix) => onChange({ activityPrefix })}
          />
          <div className="double">
            <Input
              label="Rows to ignore, as a query"
              placeholder="Such as type:Test OR time:<2020"
              value={choices.ignore ?? ''}
              onChange={(ignore) => onChange({ ignore })}
            />
          </div>
          <Checkbox
            checked={choices.skipBadRows ?? false}
            onChange={(skipBadRows) => onChange({ skipBadRows })}
          >
            Skip bad rows instead of refusing the import
          </Checkbox>
          <Checkbox
            checked={choices.keepEvents === false}
            onChange={(only) => onChange({ keepEvents: only ? false : undefined })}
          >
            Keep only counters, for good: the dataset has a map and charts, but no events, variants or cases
          </Checkbox>
        </div>
      </details>
    </>
  );
}
