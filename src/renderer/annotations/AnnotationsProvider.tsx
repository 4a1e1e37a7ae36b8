import { createContext, use, useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useCommand } from '../desktop/use-command';
import type { Source } from '../import/sources';
import { sourcesAreAbis } from './abi-sources';
import { AbiDialog } from './AbiDialog';
import { DatasetChoice } from './DatasetChoice';
import { LabelsDialog } from './LabelsDialog';
import './annotations.css';

export interface Annotations {
  openAbis: () => void;
  /** With an address, to edit its label alone. */
  openLabels: (address?: string) => void;
  /** If these are ABIs or build folders, adds them and gives true. Otherwise they are data to import. */
  takeAbis: (sources: Source[]) => Promise<boolean>;
}

type Shown = { what: 'ABIs'; dropped?: Source[] } | { what: 'Labels'; address?: string };

const AnnotationsContext = createContext<Annotations | null>(null);

export function useAnnotations(): Annotations {
  return use(AnnotationsContext)!;
}

interface Props {
  /** The one on show. */
  dataset: DatasetSummary | undefined;
  children: ReactNode;
}

/** Owns the dialogs for ABIs and labels, which a button, the menu or a drop opens from any view. */
export function AnnotationsProvider({ dataset, children }: Props): ReactNode {
  const [shown, setShown] = useState<Shown>();
  const [annotations] = useState<Annotations>({
    openAbis: () => setShown({ what: 'ABIs' }),
    openLabels: (address) => setShown({ what: 'Labels', address }),
    async takeAbis(sources) {
      // What cannot be read is left to the import, which says why.
      const areAbis = await sourcesAreAbis(sources).catch(() => false);
      if (areAbis) setShown({ what: 'ABIs', dropped: sources });
      return areAbis;
    },
  });
  useCommand('abis', annotations.openAbis);
  useCommand('labels', () => annotations.openLabels());
  const close = (): void => setShown(undefined);

  return (
    <AnnotationsContext value={annotations}>
      {children}
      {shown && (
        <DatasetChoice key={shown.what} what={shown.what} current={dataset} onClose={close}>
          {(chosen) =>
            shown.what === 'ABIs' ? (
              <AbiDialog dataset={chosen} dropped={shown.dropped} onClose={close} />
            ) : (
              <LabelsDialog dataset={chosen} address={shown.address} onClose={close} />
            )
          }
        </DatasetChoice>
      )}
    </AnnotationsContext>
  );
}
