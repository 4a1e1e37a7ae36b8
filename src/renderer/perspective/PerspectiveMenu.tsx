import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Perspective, Selection } from '../dataset/selection';
import { Checkbox } from '../ui/Checkbox';
import { Menu } from '../ui/Menu';
import { Select, type Option } from '../ui/Select';
import { CaseByType } from './CaseByType';
import { fieldName, fieldOptions } from './field-names';

interface Props extends Selection {
  onChange: (perspective: Perspective) => void;
}

export function PerspectiveMenu({ dataset, perspective, onChange }: Props): ReactNode {
  const { caseFields, activityFields } = dataset;
  const { caseByType, activity = activityFields[0], foldCase = false } = perspective;
  // Beside fields per type, no case field means that the other types are left out.
  const defaultCase = caseByType ? '' : caseFields[0];
  const caseField = perspective.case ?? defaultCase;
  const leaveOut: Option[] = caseByType ? [['', 'None: leave them out']] : [];
  const change = (changed: Perspective) => onChange({ ...perspective, ...changed });
  const unless = (usual: string, field: string) => (field === usual ? undefined : field);

  const face = (
    <>
      <span className="muted when-wide">Perspective</span>
      <span className="ellipsis perspective-name">
        {caseByType ? 'By type' : fieldName(dataset, caseField)}
        {foldCase && ' (folded)'} · {fieldName(dataset, activity)}
      </span>
      <ChevronDown />
    </>
  );
  return (
    <Menu label="Perspective" className="form-menu" shortcut="p" face={face}>
      {() => (
        <>
          <Select
            label={caseByType ? 'Case of other types' : 'Case'}
            value={caseField}
            options={[...leaveOut, ...fieldOptions(dataset, caseFields)]}
            onChange={(field) => change({ case: unless(defaultCase, field) })}
          />
          <Select
            label="Activity"
            value={activity}
            options={fieldOptions(dataset, activityFields)}
            onChange={(field) => change({ activity: unless(activityFields[0], field) })}
          />
          <small className="wide">
            Events with the same case form one trace. The activity names a box in the map.
          </small>
          {dataset.kind !== 'log' ? (
            <CaseByType
              dataset={dataset}
              fields={caseByType}
              onChange={(fields) => change({ caseByType: fields })}
            />
          ) : (
            <Checkbox checked={foldCase} onChange={(fold) => change({ foldCase: fold || undefined })}>
              Ignore letter case in case ids
            </Checkbox>
          )}
        </>
      )}
    </Menu>
  );
}
