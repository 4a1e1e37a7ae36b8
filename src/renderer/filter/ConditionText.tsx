import { Fragment, type ReactNode } from 'react';
import { grouped } from '../../shared/amounts';
import { termText, type CaseTest, type Filter, type Term } from '../../shared/query/filter';
import { useReply } from '../api/use-reply';
import type { Selection } from '../dataset/selection';
import { shortHex } from '../format';
import { fieldName } from '../perspective/field-names';
import { spellDay } from '../time';
import { useAddressLabels } from '../values/DatasetScope';

const CASE_PHRASES: Record<CaseTest, [holds: string, fails: string, between: string]> = {
  with: ['Cases with', 'Cases without', ''],
  starts: ['Starts with', 'Does not start with', ''],
  ends: ['Ends with', 'Does not end with', ''],
  follows: ['Cases with', 'Cases without', '→'],
  eventually: ['Cases with', 'Cases without', '→ … →'],
  variant: ['Variant', 'Not the variant', '→'],
};

interface Props {
  selection: Selection;
  condition: Filter;
  /** The field that the words before it have named. */
  implied?: string;
}

const quiet = (words: string) => <span className="muted">{words} </span>;

/** A condition in words, with names in place of hashes. */
export function ConditionText({ selection, condition, implied }: Props): ReactNode {
  const negated = condition.op === 'not';
  const inner = negated ? condition.operand : condition;
  const joined = (parts: Filter[], word: string, impliedIn: (index: number) => string | undefined) =>
    parts.map((part, index) => (
      <Fragment key={index}>
        {index > 0 && quiet(` ${word}`)}
        {'operands' in part && parts.length > 1 && '('}
        <ConditionText selection={selection} condition={part} implied={impliedIn(index)} />
        {'operands' in part && parts.length > 1 && ')'}
      </Fragment>
    ));

  if ('field' in inner)
    return <TermText selection={selection} term={inner} negated={negated} implied={implied} />;
  if (inner.op === 'case') {
    const [holds, fails, between] = CASE_PHRASES[inner.test];
    const steps = inner.steps.map((step): Filter =>
      inner.test === 'variant' && step.op === 'words'
        ? { op: 'equals', field: 'activity', value: step.text }
        : step,
    );
    return (
      <>
        {quiet(negated ? fails : holds)}
        {joined(steps, between, () => 'activity')}
      </>
    );
  }
  if (inner.op === 'words') {
    return (
      <>
        {quiet(negated ? 'Does not mention' : 'Mentions')}
        <Value selection={selection} field="" value={inner.text} />
      </>
    );
  }
  if (negated || inner.op === 'not') {
    return (
      <>
        {quiet('Not')}(<ConditionText selection={selection} condition={inner} />)
      </>
    );
  }
  return joined(inner.operands, inner.op, (index) => {
    const previous = inner.operands[index - 1];
    return previous?.op === 'equals' ? previous.field : undefined;
  });
}

function TermText(props: Omit<Props, 'condition'> & { term: Term; negated: boolean }): ReactNode {
  const { selection, term, negated, implied } = props;
  const name = fieldName(selection.dataset, term.field);
  const value = (text: string) => <Value selection={selection} field={term.field} value={text} />;
  if (term.op === 'has') {
    return (
      <>
        {quiet(negated ? 'Has no' : 'Has')}
        {name}
      </>
    );
  }
  if (term.op === 'equals' && term.field === implied && !negated) return value(term.value);
  const lead = quiet(negated ? `${name} not` : name);
  if (term.op !== 'range') {
    return (
      <>
        {lead}
        {term.op === 'prefix' && quiet('starting')}
        {value(term.value)}
      </>
    );
  }
  const { from, to } = term;
  return (
    <>
      {lead}
      {from && !to && (from.inclusive ? '≥ ' : '> ')}
      {from && value(from.value)}
      {to && (from ? ' – ' : to.inclusive ? '≤ ' : '< ')}
      {to && value(to.value)}
    </>
  );
}

function Value({
  selection,
  field,
  value,
}: {
  selection: Selection;
  field: string;
  value: string;
}): ReactNode {
  const { dataset, perspective } = selection;
  const labels = useAddressLabels();
  const isType = field === 'type' || (field === 'activity' && perspective.activity !== 'address');
  const [typeId] = (dataset.kind !== 'log' && isType && /^0x[\da-f]{50,64}\b/i.exec(value)) || [];
  const params = { query: termText('type', typeId ?? ''), limit: 1 };
  const label = useReply('events', dataset, params, typeId !== undefined).data?.events.find(
    ({ type }) => type === typeId?.toLowerCase(),
  )?.label;

  const named = (hex: string) =>
    (hex === typeId && label) || (labels.get(hex.toLowerCase())?.name ?? shortHex(hex));
  const isNumber =
    dataset.kind !== 'log' && /^(block$|arg\.)/.test(field) && /^\d[\d.]*(?![\d.xe])/i.test(value);
  const text = isNumber
    ? grouped(value).replace(/^([\d,.]+)(?=[^\d,._\s])/, '$1 ')
    : (spellDay(value) ?? value);
  return <strong>{text.replace(/\b0x[\da-f]+\b/gi, named)}</strong>;
}
