import { createContext, use, useCallback, useState, type ReactNode } from 'react';
import { useCommand } from '../desktop/use-command';
import { FollowDialog } from './FollowDialog';
import './sources.css';

type OpenFollow = (dataset?: string) => void;

const FollowContext = createContext<OpenFollow>(() => {});

export function useOpenFollow(): OpenFollow {
  return use(FollowContext);
}

/** The dialog outlives the page that opened it, which a first dataset replaces. */
export function FollowProvider({ children }: { children: ReactNode }): ReactNode {
  const [opened, setOpened] = useState<{ dataset?: string }>();
  const open = useCallback((dataset?: string) => setOpened({ dataset }), []);
  const close = useCallback(() => setOpened(undefined), []);
  useCommand('follow', () => open());
  return (
    <FollowContext value={open}>
      {children}
      {opened && <FollowDialog dataset={opened.dataset} onClose={close} />}
    </FollowContext>
  );
}
