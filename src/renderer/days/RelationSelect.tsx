import { useState, type ReactNode } from 'react';
import { linkKey } from '../../shared/map';
import { useSelected } from '../api/use-reply';
import type { Selection } from '../dataset/selection';
import { relationNames, type Relation } from '../graph/node-labels';
import { Select } from '../ui/Select';

const OFFERED = 50;
const EVENTS = 'events';

interface Props {
  selection: Selection;
  relation: Relation | undefined;
  name: string;
  onChange: (key: string | undefined) => void;
}

export function RelationSelect({ selection, relation, name, onChange }: Props): ReactNode {
  // Relations cost far more than the chart, so they are asked for once someone reaches for the list.
  const [wanted, setWanted] = useState(false);
  const { data } = useSelected('relations', selection, { limit: OFFERED }, wanted);
  const nameOf = relationNames(data?.nodes ?? []);
  const options = new Map([[EVENTS, 'Events by type']]);
  for (const link of data?.links ?? []) options.set(linkKey(link), nameOf(link));
  if (relation) options.set(linkKey(relation), name);
  return (
    <Select
      inline
      label="Show"
      value={relation ? linkKey(relation) : EVENTS}
      options={[...options]}
      onPointerEnter={() => setWanted(true)}
      onFocus={() => setWanted(true)}
      onChange={(key) => onChange(key === EVENTS ? undefined : key)}
    />
  );
}
