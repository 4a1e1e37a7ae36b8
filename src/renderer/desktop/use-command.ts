import { useEffect, useEffectEvent } from 'react';
import type { DesktopCommand } from '../../shared/bridge';
import { desktop } from '../api/client';

/** Runs `handle` when the native menu asks for it, with the paths that come with `open`. Never in a browser. */
export function useCommand(name: DesktopCommand['name'], handle: (paths: string[]) => void): void {
  const run = useEffectEvent(handle);
  useEffect(
    () =>
      desktop?.onCommand((command) => {
        if (command.name === name) run(command.name === 'open' ? command.paths : []);
      }),
    [name],
  );
}
