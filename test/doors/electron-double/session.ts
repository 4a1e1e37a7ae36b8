import { strict } from './boundaries';

type Guard = (details: { url: string }, answer: (verdict: { cancel?: boolean }) => void) => void;

/** Starts with Electron's defaults: every permission granted, and a dictionary to download. */
export class SessionDouble {
  requestPermission = (_page: unknown, _name: string, answer: (granted: boolean) => void) => answer(true);
  checkPermission = (_page: unknown, _name: string) => true;
  spelling = { isEnabled: true, languages: ['en-US'] };
  private guarded: { urls: string[]; guard: Guard } | undefined;

  setPermissionRequestHandler = (handler: never) => (this.requestPermission = handler);
  setPermissionCheckHandler = (handler: never) => (this.checkPermission = handler);
  setSpellCheckerEnabled = (isEnabled: boolean) => (this.spelling.isEnabled = isEnabled);
  setSpellCheckerLanguages = (languages: string[]) => (this.spelling.languages = languages);
  webRequest = strict('webRequest', {
    onBeforeRequest: ({ urls }: { urls: string[] }, guard: Guard) => (this.guarded = { urls, guard }),
  });

  /** Whether Chromium would go on with a request. None is made. */
  allows(url: string): Promise<boolean> {
    const { urls = [], guard } = this.guarded ?? {};
    if (!guard || !urls.includes(`${new URL(url).protocol}//*/*`)) return Promise.resolve(true);
    return new Promise((resolve) => guard({ url }, ({ cancel }) => resolve(!cancel)));
  }
}
