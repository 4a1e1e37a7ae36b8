import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { syntaxErrorIn } from '../dataset/query-text';
import type { DatasetSummary } from '../../shared/replies';
import { Checkbox } from '../ui/Checkbox';
import { IconButton } from '../ui/IconButton';
import { Select } from '../ui/Select';
import { latestComparison, PERIODS, periodsIn, type Comparison, type Period } from './comparison';

const FILTERS = 'two filters';

interface Props {
  dataset: DatasetSummary;
  /** Cases may run from one period into the next, and can be kept whole. */
  spansPeriods: boolean;
  comparison: Comparison;
  onChange: (comparison: Comparison) => void;
}

export function CompareBar({ dataset, spansPeriods, comparison, onChange }: Props): ReactNode {
  const periods = periodsIn(comparison);
  const side = (label: string, name: keyof Comparison) => (
    <Side
      label={label}
      query={comparison[name]}
      fields={dataset.fields}
      onApply={(query) => onChange({ ...comparison, [name]: query })}
    />
  );
  return (
    <div className="toolbar chart-tools compare-bar" role="group" aria-label="Comparison">
      <Select
        inline
        label="Compare"
        value={periods?.period ?? FILTERS}
        options={[...PERIODS.map((period): [string, string] => [period, `${period}s`]), FILTERS]}
        onChange={(next) =>
          onChange(
            next === FILTERS
              ? { before: '', now: '' }
              : latestComparison(next as Period, dataset, periods?.wholeCases),
          )
        }
      />
      {periods && (
        <div className="row tight">
          <IconButton
            icon={ChevronLeft}
            label={`One ${periods.period} earlier`}
            onClick={() => onChange(periods.shifted(-1, periods.wholeCases))}
          />
          <IconButton
            icon={ChevronRight}
            label={`One ${periods.period} later`}
            onClick={() => onChange(periods.shifted(1, periods.wholeCases))}
          />
        </div>
      )}
      {side('Before', 'before')}
      {side('Now', 'now')}
      {periods && spansPeriods && (
        <span title="Compare the cases that start in each period, and do not cut them at its ends">
          <Checkbox checked={periods.wholeCases} onChange={(whole) => onChange(periods.shifted(0, whole))}>
            Whole cases
          </Checkbox>
        </span>
      )}
    </div>
  );
}

interface SideProps {
  label: string;
  query: string;
  fields: string[];
  onApply: (query: string) => void;
}

function Side({ label, query, fields, onApply }: SideProps): ReactNode {
  const id = useId();
  const [draft, setDraft] = useState<{ of: string; text: string; error?: Error }>();
  const { text, error } = draft?.of === query ? draft : { text: query, error: undefined };

  function apply(): void {
    const found = syntaxErrorIn(text, fields);
    setDraft(found && { of: query, text, error: found });
    if (!found && text !== query) onApply(text);
  }

  return (
    <div className="row side">
      <label htmlFor={id}>{label}</label>
      <div className="input-box">
        <input
          id={id}
          value={text}
          placeholder="all selected events"
          autoComplete="off"
          spellCheck={false}
          aria-invalid={!!error}
          onChange={({ target }) => setDraft({ of: query, text: target.value })}
          onKeyDown={({ key }) => key === 'Enter' && apply()}
          onBlur={apply}
        />
      </div>
      {error && (
        <p className="notice error" role="alert">
          {error.message}
        </p>
      )}
    </div>
  );
}
