import { ListFilter, Plus, TextCursorInput, X } from 'lucide-react';
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Filter } from '../../shared/query/filter';
import { CaseFilterMenu } from '../case-filter/CaseFilterMenu';
import { useFilter } from '../dataset/filter-context';
import { conditionsOf, queryOf, syntaxErrorIn, withScopeSwitched, withTerm } from '../dataset/query-text';
import type { Selection } from '../dataset/selection';
import { useCommand } from '../desktop/use-command';
import { IconButton } from '../ui/IconButton';
import { Menu } from '../ui/Menu';
import { Notice } from '../ui/Notice';
import { useShortcut } from '../ui/use-shortcut';
import { Chip } from './Chip';
import { ConditionForm } from './ConditionForm';
import { withAlternative } from './draft';
import { QueryInput } from './QueryInput';
import { SyntaxHelp } from './SyntaxHelp';
import './filter.css';

interface Draft {
  /** The query that it was typed beside. */
  of: string;
  text: string;
  /** The text is the whole query, rather than terms to add to the chips. */
  isWhole: boolean;
  error?: Error;
}

/** `error` is what is wrong with the query that is in force. */
export function FilterBar({ error, ...selection }: Selection & { error: Error | null }): ReactNode {
  const { dataset, query } = selection;
  const filter = useFilter();
  const errorId = useId();
  const input = useRef<HTMLInputElement>(null);
  const conditions = conditionsOf(query, dataset.fields);

  const unreadable = query !== '' && conditions.length === 0;
  const blank: Draft = { of: query, text: unreadable ? query : '', isWhole: unreadable };
  const [draft, setDraft] = useState(blank);
  // A click on a value, or Back, replaces the query that was being edited.
  if (draft.of !== query) setDraft(draft.isWhole || unreadable ? blank : { ...draft, of: query });
  const shownError = draft.error ?? error;

  const focus = () => input.current?.focus();
  useShortcut('f', focus);
  useCommand('filter', focus);

  function apply(text: string): void {
    const syntaxError = syntaxErrorIn(text, dataset.fields);
    if (syntaxError) return setDraft({ ...draft, text, error: syntaxError });
    setDraft({ of: query, text: '', isWhole: false });
    filter.set(draft.isWhole ? text.trim() : withTerm(query, text, dataset.fields));
  }

  function editAsText(isWhole: boolean): void {
    setDraft(isWhole ? { of: query, text: `${query} ${draft.text}`.trim(), isWhole } : blank);
    focus();
  }

  function change(index: number, ...replacement: Filter[]): void {
    filter.set(queryOf(conditions.toSpliced(index, 1, ...replacement)));
    if (replacement.length === 0) focus();
  }

  function switchScope(index: number, switched: Filter): void {
    const next = withScopeSwitched(conditions, index, switched);
    filter.set(queryOf(next));
    // Another chip has taken its place, and would take the next key too.
    if (next[index] !== switched) focus();
  }

  function onKeyDown({ key, repeat }: KeyboardEvent): void {
    if (key === 'Enter') apply(draft.text);
    else if (key === 'Escape' && (draft.text || draft.isWhole)) setDraft(blank);
    else if (key === 'Escape') input.current?.blur();
    else if (key === 'Backspace' && !repeat && !draft.text && !draft.isWhole && conditions.length > 0)
      change(conditions.length - 1);
  }

  return (
    <>
      <div className="filter-bar">
        <div className="input-box filter-box">
          <ListFilter />
          <div className="filter-terms">
            {!draft.isWhole && conditions.length > 0 && (
              <ul aria-label="Conditions of the filter">
                {conditions.map((condition, index) => (
                  <Chip
                    key={index}
                    selection={selection}
                    condition={condition}
                    error={error}
                    onChange={(...replacement) => change(index, ...replacement)}
                    onSwitchScope={(switched) => switchScope(index, switched)}
                    onEditText={() => editAsText(true)}
                  />
                ))}
              </ul>
            )}
            <QueryInput
              ref={input}
              selection={selection}
              aria-label="Filter"
              aria-keyshortcuts="f"
              aria-invalid={shownError !== null}
              aria-describedby={shownError ? errorId : undefined}
              placeholder={query ? '' : 'Type to filter, or click any value below'}
              value={draft.text}
              onChange={(text) => setDraft({ ...draft, text, error: undefined })}
              onTerm={apply}
              onKeyDown={onKeyDown}
            />
          </div>
          <span className="row tight">
            {(query || draft.text) && (
              <IconButton
                icon={X}
                label="Clear the filter"
                onClick={() => {
                  setDraft({ of: query, text: '', isWhole: false });
                  filter.set('');
                  focus();
                }}
              />
            )}
            <IconButton
              icon={TextCursorInput}
              label="Edit as text"
              aria-pressed={draft.isWhole}
              onClick={() => editAsText(!draft.isWhole)}
            />
            <SyntaxHelp dataset={dataset} />
          </span>
        </div>
        <Menu
          label="Add filter"
          className="form-menu condition-menu"
          shortcut="a"
          face={
            <>
              <Plus /> Add filter
            </>
          }
        >
          {(close) => (
            <ConditionForm
              selection={selection}
              onSubmit={(condition, goesFirst) => {
                close();
                filter.set(
                  queryOf(goesFirst ? [condition, ...conditions] : withAlternative(conditions, condition)),
                );
              }}
            />
          )}
        </Menu>
        {dataset.keepsEvents && <CaseFilterMenu {...selection} query={error ? '' : query} />}
      </div>
      {shownError && (
        <Notice tone="error" id={errorId}>
          {shownError.message}
        </Notice>
      )}
    </>
  );
}
