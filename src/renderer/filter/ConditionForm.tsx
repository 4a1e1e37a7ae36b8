import { useState, type ReactNode } from 'react';
import type { Filter } from '../../shared/query/filter';
import { useFilter } from '../dataset/filter-context';
import { conditionsOf } from '../dataset/query-text';
import { caseNoun, type Selection } from '../dataset/selection';
import { fieldName, fieldOptions } from '../perspective/field-names';
import { formatDay } from '../time';
import { Checkbox } from '../ui/Checkbox';
import { Select } from '../ui/Select';
import { useAddressLabels } from '../values/DatasetScope';
import { conditionOf, TESTS, type Draft, type Test } from './draft';
import { requiredValues, useFields, type FieldChoice } from './use-fields';
import { ValueInput } from './ValueInput';

interface Props {
  selection: Selection;
  /** The condition to change. Without one, the form makes a new one. */
  initial?: Draft;
  /** One that `goesFirst` is about whole cases, whichever of their events the rest of the filter keeps. */
  onSubmit: (condition: Filter, goesFirst: boolean) => void;
}

/** Writes a condition for those who do not know the query language. */
export function ConditionForm({ selection, initial, onSubmit }: Props): ReactNode {
  const { dataset, query } = selection;
  const { caseLevelFields } = useFilter();
  const fields = useFields(selection);
  const choiceOf = (field: string): FieldChoice =>
    fields.find((one) => one.field === field) ?? { field, name: fieldName(dataset, field), holds: 'text' };

  function blank(field: string): Draft {
    const { holds } = choiceOf(field);
    const day = holds === 'time' && dataset.lastTime ? formatDay(dataset.lastTime, dataset.zone) : '';
    const [test] = Object.keys(TESTS[holds]) as Test[];
    return { field, test, value: day, to: day, wholeCases: caseLevelFields.includes(field) };
  }

  const [draft, setDraft] = useState(initial ?? blank('type'));
  const choice = choiceOf(draft.field);
  const change = (changed: Partial<Draft>) => setDraft({ ...draft, ...changed });

  // An amount is in the units of the token that the filter names. One that is being changed carries its own.
  const labels = useAddressLabels();
  const [contract = ''] = requiredValues(conditionsOf(query, dataset.fields), 'address');
  const symbols = [...new Set([...labels.values()].flatMap(({ symbol }) => symbol ?? []))];
  const [unit, setUnit] = useState(initial ? '' : (labels.get(contract.toLowerCase())?.symbol ?? ''));
  const offersUnit = choice.holds === 'amount' && !/\D$/.test(initial?.value ?? '');
  const finished = (value: string) => {
    const text = choice.holds === 'text' ? value : value.trim();
    return offersUnit && unit ? `${text} ${unit}` : text;
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const condition = conditionOf({ ...draft, value: finished(draft.value), to: finished(draft.to) });
        onSubmit(condition, draft.wholeCases);
      }}
    >
      <Select
        label="Field"
        value={draft.field}
        options={fieldOptions(
          dataset,
          fields.map(({ field }) => field),
        )}
        onChange={(field) => setDraft(blank(field))}
      />
      <Select
        label="Test"
        value={draft.test}
        options={Object.entries(TESTS[choice.holds])}
        onChange={(test) => change({ test: test as Test })}
      />
      {draft.test !== 'has' && draft.test !== 'lacks' && (
        <div className="wide value-inputs">
          <ValueInput
            selection={selection}
            key={draft.field}
            label={draft.test === 'between' ? 'From' : 'Value'}
            choice={choice}
            value={draft.value}
            onChange={(value) => change({ value })}
          />
          {draft.test === 'between' && (
            <ValueInput
              selection={selection}
              label="To"
              choice={choice}
              value={draft.to}
              onChange={(to) => change({ to })}
            />
          )}
          {offersUnit && (
            <Select label="Unit" value={unit} options={[['', 'raw'], ...symbols]} onChange={setUnit} />
          )}
        </div>
      )}
      {offersUnit && !unit && (
        <small className="wide">
          With 18 decimals, one token is 1e18 raw. Label a token on its address’s page to use its own units.
        </small>
      )}
      <footer className="row wide">
        {dataset.keepsEvents && !draft.field.startsWith('case.') && (
          <Checkbox checked={draft.wholeCases} onChange={(wholeCases) => change({ wholeCases })}>
            Apply to whole {caseNoun(selection)}s
          </Checkbox>
        )}
        <button className="button primary end">{initial ? 'Change' : 'Add to filter'}</button>
      </footer>
    </form>
  );
}
