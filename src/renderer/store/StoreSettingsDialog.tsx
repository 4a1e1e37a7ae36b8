import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Params } from '../../shared/requests';
import { describeSize, GIB, MEMORY_PRESETS, MIB } from '../../shared/sizes';
import type { StoreSettings } from '../../shared/store';
import { call } from '../api/client';
import { formatCount } from '../format';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { Select } from '../ui/Select';

const AUTOMATIC = 'automatic';
const sizes = (unit: number, amounts: number[]): number[] => amounts.map((amount) => amount * unit);

const CHOICES: Record<
  keyof StoreSettings,
  { label: string; values: number[]; show: (value: number) => string }
> = {
  memoryBytes: { label: 'Memory', values: MEMORY_PRESETS, show: describeSize },
  cacheBytes: { label: 'Cache in memory', values: sizes(MIB, [16, 64, 256, 1024, 4096]), show: describeSize },
  segmentBytes: { label: 'Segment size', values: sizes(MIB, [2, 4, 8, 16, 32]), show: describeSize },
  segmentRows: { label: 'Segment rows', values: [25_000, 50_000, 100_000, 200_000], show: formatCount },
  diskCacheBytes: {
    label: 'Disk for copies of offloaded segments',
    values: sizes(GIB, [0, 1, 4, 16, 64, 256]),
    show: describeSize,
  },
};

export function StoreSettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const current = useQuery({ queryKey: ['settings'], queryFn: () => call('settings', {}), staleTime: 0 });
  const saving = useMutation({
    mutationFn: (change: Params<'settings'>) => call('settings', change).then(() => current.refetch()),
  });
  const error = saving.error ?? current.error;
  const { settings, chosen } = current.data ?? {};

  return (
    <Dialog title="Store settings" onClose={onClose}>
      {settings &&
        chosen &&
        (Object.keys(CHOICES) as (keyof StoreSettings)[]).map((name) => {
          const { label, values, show } = CHOICES[name];
          const value = chosen[name];
          const offered = [...new Set(value === undefined ? values : [...values, value])].sort(
            (a, b) => a - b,
          );
          return (
            <Select
              key={name}
              label={label}
              value={String(value ?? AUTOMATIC)}
              options={[
                [AUTOMATIC, value === undefined ? `Default (${show(settings[name])})` : 'Default'],
                ...offered.map((each): [string, string] => [String(each), show(each)]),
              ]}
              onChange={(text) => saving.mutate({ [name]: text === AUTOMATIC ? null : Number(text) })}
            />
          );
        })}
      <small>
        The memory preset sizes every buffer and cache. Changes hold at once; the number of worker threads
        follows at the next start.
      </small>
      {error && <Notice tone="error">{error.message}</Notice>}
      <footer>
        <button className="button" onClick={onClose}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}
