import type { ReactNode } from 'react';
import { useSelected } from '../api/use-reply';
import type { Selection } from '../dataset/selection';
import { plural } from '../format';
import { Notice } from '../ui/Notice';

export function OmittedNotice(selection: Selection): ReactNode {
  const omitted = useSelected('dfg', selection).data?.omitted;
  if (!omitted) return null;
  return (
    <Notice tone="info">
      Left out of this view: {plural(omitted, 'event')} with no value in the case field.
    </Notice>
  );
}
