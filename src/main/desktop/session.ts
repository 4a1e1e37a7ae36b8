import { app, session } from 'electron';

/** Copy buttons need this one. */
const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';

/** Must come before `ready`. Sources use Node's network, so Chromium needs none. */
export function keepChromiumOffline(): void {
  // Otherwise it may search the local network for a proxy.
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', (created) => {
    // A session fetches dictionaries for its languages even if no window checks spelling.
    created.setSpellCheckerEnabled(false);
    created.setSpellCheckerLanguages([]);
    const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'];
    created.webRequest.onBeforeRequest({ urls }, (_details, answer) => answer({ cancel: true }));
  });
}

export function denyPermissions(): void {
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer) =>
    answer(isAllowed(permission)),
  );
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
}
