import { Funnel } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAddTerm } from '../dataset/filter-context';
import type { Selection } from '../dataset/selection';
import { Menu } from '../ui/Menu';
import { Select } from '../ui/Select';
import { ConditionInputs } from './ConditionInputs';
import { CONDITIONS, type Draft } from './conditions';

const BLANK: Draft = {
  first: '',
  second: '',
  field: '',
  value: '',
  variant: '',
  from: '',
  to: '',
  unit: 'd',
};

export function CaseFilterMenu(selection: Selection): ReactNode {
  return (
    <Menu
      label="Filter cases"
      className="form-menu"
      shortcut="c"
      face={
        <>
          <Funnel /> Filter cases
        </>
      }
    >
      {(close) => <CaseFilterForm selection={selection} onDone={close} />}
    </Menu>
  );
}

function CaseFilterForm({ selection, onDone }: { selection: Selection; onDone: () => void }): ReactNode {
  const addTerm = useAddTerm();
  const [sign, setSign] = useState('');
  const [condition, setCondition] = useState(CONDITIONS[0]);
  const [draft, setDraft] = useState(BLANK);

  function choose(title: string): void {
    const next = CONDITIONS.find((one) => one.title === title)!;
    if (next.inputs !== condition.inputs) setDraft({ ...draft, from: '', to: '' });
    setCondition(next);
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        addTerm(sign + condition.term(draft));
        onDone();
      }}
    >
      <Select
        label="Action"
        value={sign}
        options={[
          ['', 'Keep'],
          ['-', 'Remove'],
        ]}
        onChange={setSign}
      />
      <Select
        label="Cases that"
        value={condition.title}
        options={CONDITIONS.map(({ title }) => title)}
        onChange={choose}
      />
      <ConditionInputs selection={selection} inputs={condition.inputs} draft={draft} onChange={setDraft} />
      <footer className="row wide">
        <small>Whole cases are kept or removed, among those shown now.</small>
        <button className="button primary end">Add to filter</button>
      </footer>
    </form>
  );
}
