import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { filterText, quoted, type Filter } from '../../shared/query/filter';
import { forSingleEvents, forWholeCases, testsCases } from '../dataset/query-text';
import { caseNoun, type Selection } from '../dataset/selection';
import { IconButton } from '../ui/IconButton';
import { Menu } from '../ui/Menu';
import { ConditionForm } from './ConditionForm';
import { ConditionText } from './ConditionText';
import { draftOf } from './draft';

interface Props {
  selection: Selection;
  condition: Filter;
  /** Of the whole filter. */
  error: Error | null;
  /** With nothing, it removes the condition. */
  onChange: (...replacement: Filter[]) => void;
  onSwitchScope: (switched: Filter) => void;
  onEditText: () => void;
}

export function Chip({ selection, condition, error, onChange, onSwitchScope, onEditText }: Props): ReactNode {
  const text = filterText(condition);
  const draft = draftOf(condition);
  const ofCases = testsCases(condition);
  const otherScope = ofCases ? forSingleEvents(condition) : forWholeCases(condition);
  const cases = `whole ${caseNoun(selection)}s`;
  const face = (
    <ConditionText selection={selection} condition={(condition.op === 'case' && otherScope) || condition} />
  );
  const isBlamed = draft && error?.message.includes(quoted(draft.field));

  return (
    <li
      className="filter-chip"
      data-scope={ofCases ? 'cases' : 'events'}
      data-invalid={isBlamed || undefined}
    >
      {draft ? (
        <Menu
          label={`Change ${text}`}
          face={face}
          className="form-menu condition-menu"
          buttonClassName="ellipsis"
        >
          {(close) => (
            <ConditionForm
              selection={selection}
              initial={draft}
              onSubmit={(changed) => {
                close();
                onChange(changed);
              }}
            />
          )}
        </Menu>
      ) : (
        <button className="ellipsis" title={`Change ${text}`} onClick={onEditText}>
          {face}
        </button>
      )}
      {otherScope && selection.dataset.keepsEvents && (
        <button
          className="scope"
          title={`Applies to ${ofCases ? cases : 'these events'}. Switch to ${ofCases ? 'these events' : cases}.`}
          onClick={() => onSwitchScope(otherScope)}
        >
          {ofCases ? cases : 'events'}
        </button>
      )}
      <IconButton icon={X} label={`Remove ${text}`} onClick={() => onChange()} />
    </li>
  );
}
