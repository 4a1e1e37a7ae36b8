import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { call } from '../api/client';
import { refreshDatasets } from '../api/datasets';
import { plural } from '../format';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { ZoneSelect } from '../values/ZoneSelect';
import { ConfirmDialog } from './ConfirmDialog';

export function SettingsDialog({
  dataset,
  onClose,
}: {
  dataset: DatasetSummary;
  onClose: () => void;
}): ReactNode {
  const [zone, setZone] = useState(dataset.zone);
  const [switchingOff, setSwitchingOff] = useState(false);
  const saving = useMutation({
    mutationFn: () => call('configure', { dataset: dataset.name, zone }).then(refreshDatasets),
    onSuccess: onClose,
  });
  const unsaved = zone !== dataset.zone;

  return (
    <Dialog title={`Settings of ${dataset.name}`} onClose={onClose}>
      <div>
        <ZoneSelect label="Time zone" value={zone} disabled={!dataset.keepsEvents} onChange={setZone} />
        <small>
          {dataset.keepsEvents
            ? 'Times are shown and days are counted in this zone. No event moves.'
            : 'The zone is fixed, since only counters per day are kept.'}
        </small>
      </div>
      {dataset.kind === 'log' && (
        <div className="row">
          <div>
            <strong>The raw log is {dataset.keepsEvents ? 'on' : 'off'}</strong>
            <small>
              Without it only counters are kept: enough for the map and the charts, but not for events,
              variants or cases. {unsaved && 'Save the zone before you switch it off.'}
            </small>
          </div>
          {dataset.keepsEvents && (
            <button className="button end" disabled={unsaved} onClick={() => setSwitchingOff(true)}>
              Switch off…
            </button>
          )}
        </div>
      )}
      {saving.error && <Notice tone="error">{saving.error.message}</Notice>}
      <footer>
        <button className="button" onClick={onClose}>
          Close
        </button>
        <button
          className="button primary"
          disabled={!unsaved || saving.isPending}
          onClick={() => saving.mutate()}
        >
          Save
        </button>
      </footer>
      {switchingOff && (
        <ConfirmDialog
          title="Switch the raw log off for good?"
          verb="Delete the events"
          change={() => call('configure', { dataset: dataset.name, keepEvents: false })}
          onClose={() => setSwitchingOff(false)}
        >
          This deletes {plural(dataset.events, 'event')} and keeps only their counters. The zone (
          {dataset.zone}) and the case are then fixed. It cannot be undone.
        </ConfirmDialog>
      )}
    </Dialog>
  );
}
