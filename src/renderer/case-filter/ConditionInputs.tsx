import type { ReactNode } from 'react';
import { useSelected } from '../api/use-reply';
import type { Selection } from '../dataset/selection';
import { clip, plural } from '../format';
import { nodeLabels } from '../graph/node-labels';
import { Input } from '../ui/Input';
import { Select, type Option } from '../ui/Select';
import type { Condition, Draft } from './conditions';

const OFFERED_VARIANTS = 50;
const UNITS: Option[] = Object.entries({ s: 'seconds', m: 'minutes', h: 'hours', d: 'days', w: 'weeks' });

interface Props {
  selection: Selection;
  inputs: Condition['inputs'];
  draft: Draft;
  onChange: (draft: Draft) => void;
}

export function ConditionInputs({ selection, inputs, draft, onChange }: Props): ReactNode {
  const nodes = useSelected('dfg', selection).data?.nodes ?? [];
  const variants = useSelected('variants', selection, { limit: OFFERED_VARIANTS }, inputs === 'variant').data
    ?.variants;
  const labelOf = nodeLabels(nodes);
  const activities = nodes.map(({ type }): Option => [type, labelOf(type)]);
  const bind = (name: keyof Draft) => ({
    required: true,
    value: draft[name],
    onChange: (value: string) => onChange({ ...draft, [name]: value }),
  });
  // Either end may stay open, but not both.
  const range = (labels: [string, string], input: { type: string; step?: string; min?: string }) => (
    <>
      <Input label={labels[0]} {...input} {...bind('from')} required={!draft.to} />
      <Input label={labels[1]} {...input} {...bind('to')} required={false} min={draft.from || input.min} />
    </>
  );

  switch (inputs) {
    case 'activity':
      return (
        <div className="wide">
          <Select label="Activity" options={activities} {...bind('first')} />
        </div>
      );
    case 'pair':
      return (
        <>
          <Select label="Activity A" options={activities} {...bind('first')} />
          <Select label="Activity B" options={activities} {...bind('second')} />
        </>
      );
    case 'value':
      return (
        <>
          <Select label="Field" options={valueFields(selection)} {...bind('field')} />
          <Input label="Value" {...bind('value')} />
        </>
      );
    case 'variant': {
      const options = (variants ?? []).map(({ types, cases }): Option => [
        JSON.stringify(types),
        clip(`${plural(cases, 'case')}: ${types.map(labelOf).join(' → ')}`, 140),
      ]);
      return (
        <div className="wide">
          <Select label="Variant" options={options} {...bind('variant')} />
        </div>
      );
    }
    case 'duration':
      return (
        <>
          {range(['At least', 'At most'], { type: 'number', step: 'any', min: '0' })}
          <Select label="Unit" options={UNITS} {...bind('unit')} />
        </>
      );
    case 'count':
      return range(['At least', 'At most'], { type: 'number', min: '1' });
    case 'days':
      return range(['First day', 'Last day'], { type: 'date' });
  }
}

function valueFields({ dataset }: Selection): Option[] {
  if (dataset.kind === 'log') return dataset.attributes.map(({ field, name }) => [field, name]);
  return dataset.fields.filter((field) => !field.startsWith('case.'));
}
