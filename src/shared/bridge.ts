import type { Outcome } from './errors';

/** What the native menu asks of the page. */
export type MenuCommand =
  'follow' | 'export' | 'abis' | 'labels' | 'sharing' | 'search' | 'filter' | 'datasets' | 'back' | 'forward';

/** `open` brings paths that were chosen in the menu or dropped on the app's icon. They count as a drop. */
export type DesktopCommand = { name: MenuCommand } | { name: 'open'; paths: string[] };

/** What the preload puts on `window.wakeline`. Where it is absent, the page uses the HTTP door. */
export interface DesktopBridge<File> {
  /** `id` is the page's name for the request, by which it can `abort` it. */
  request(id: number, method: string, params: unknown): Promise<Outcome<unknown>>;
  abort(id: number): void;
  /** A native dialog. No paths: the user closed it. */
  choosePaths(what: 'files' | 'folder'): Promise<string[]>;
  /** A native dialog that asks where to save. Null: the user closed it. */
  chooseSavePath(suggestedName: string): Promise<string | null>;
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string;
  /** Returns how to stop listening. */
  onCommand(listener: (command: DesktopCommand) => void): () => void;
  /** The base URL of the HTTP door. Null while sharing is off, as it is at launch. */
  sharedUrl(): Promise<string | null>;
  /** Opens or closes the HTTP door, and returns `sharedUrl`. */
  share(isOn: boolean): Promise<Outcome<string | null>>;
}

/** Sent with the page by the desktop scheme and the HTTP door alike. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
