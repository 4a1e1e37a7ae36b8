import {
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type ReactNode,
  type RefObject,
} from 'react';
import { fieldText, termText } from '../../shared/query/filter';
import { CASE_TEST_NAMES } from '../../shared/query/tokens';
import type { Selection } from '../dataset/selection';
import { Completing, type Suggestion } from '../ui/Completing';
import { matching, typingAt } from './completion';
import { useFields } from './use-fields';
import { MAX_SUGGESTIONS, useValues } from './use-values';

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  ref: RefObject<HTMLInputElement | null>;
  selection: Selection;
  value: string;
  onChange: (text: string) => void;
  /** A suggestion has made the whole text one finished term. */
  onTerm: (term: string) => void;
}

/** Query text, with completion of field names and values at the caret. */
export function QueryInput({ ref, selection, value: text, onChange, onTerm, ...input }: Props): ReactNode {
  const [caret, setCaret] = useState(0);
  const end = Math.min(caret, text.length);
  const { start, field, prefix } = typingAt(text, end, selection.dataset.fields);
  const fields = useFields(selection);

  // A bare word may be the start of an event's name.
  const valued = field ?? (prefix ? 'type' : '');
  const choice = fields.find((one) => one.field === (valued === 'activity' ? 'type' : valued));
  const values = useValues(selection, choice, prefix).map((one): Suggestion => ({
    ...one,
    value: termText(valued, one.value),
    hint: field ? one.hint : choice?.name,
  }));
  const names = matching(fields, prefix, (one) => `${one.field} ${one.name}`).map((one): Suggestion => ({
    value: field ? `has:${fieldText(one.field)}` : `${fieldText(one.field)}:`,
    title: one.field,
    hint: one.name === one.field ? undefined : one.name,
  }));
  const tests = CASE_TEST_NAMES.filter((test) => prefix && test.startsWith(prefix)).map(
    (test): Suggestion => ({ value: `${test}(`, title: `${test}(…)`, hint: 'whole cases' }),
  );
  const offered =
    field === 'has'
      ? names
      : field
        ? values
        : [...names.slice(0, prefix ? 6 : undefined), ...tests, ...values];

  const caretToSet = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (caretToSet.current !== undefined)
      ref.current?.setSelectionRange(caretToSet.current, caretToSet.current);
    caretToSet.current = undefined;
  });

  function pick({ value }: Suggestion): void {
    const next = text.slice(0, start) + value + text.slice(end);
    if (next === value && !/[:(]$/.test(value)) return onTerm(value);
    caretToSet.current = start + value.length;
    setCaret(caretToSet.current);
    onChange(next);
  }

  return (
    <Completing
      {...input}
      ref={ref}
      value={text}
      suggestions={offered.slice(0, MAX_SUGGESTIONS)}
      onChange={(next) => {
        setCaret(ref.current?.selectionStart ?? next.length);
        onChange(next);
      }}
      onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart ?? 0)}
      onPick={pick}
    />
  );
}
