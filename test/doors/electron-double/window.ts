import { EventEmitter } from 'node:events';
import type { BrowserWindowConstructorOptions } from 'electron';
import type { ElectronDouble } from './main';
import { runPreload } from './preload';

/** Emits an event that a listener may prevent, and says whether it goes ahead. */
export function emitPreventable(emitter: EventEmitter, name: string, details = {}): boolean {
  let goesAhead = true;
  emitter.emit(name, { ...details, preventDefault: () => (goesAhead = false) });
  return goesAhead;
}

class WebContents extends EventEmitter {
  onWindowOpen = (_details: { url: string }) => ({ action: 'allow' });

  setWindowOpenHandler(handler: WebContents['onWindowOpen']) {
    this.onWindowOpen = handler;
  }
}

export class WindowDouble extends EventEmitter {
  readonly webContents = new WebContents();
  /** What the preload has exposed to the page. */
  pageGlobals: Record<string, any> = {};
  url = '';
  minimized = false;
  focused = false;
  visible: boolean;
  private destroyed = false;

  constructor(
    private readonly electron: ElectronDouble,
    private readonly options: BrowserWindowConstructorOptions,
  ) {
    super();
    electron.requireReady('BrowserWindow');
    const { sandbox, contextIsolation, nodeIntegration, webSecurity } = options.webPreferences ?? {};
    if (!sandbox || !contextIsolation || nodeIntegration || webSecurity === false) {
      throw new Error('The window must be sandboxed and isolated');
    }
    this.visible = options.show ?? true;
    electron.windows.push(this);
  }

  async loadURL(url: string) {
    const response = await this.electron.fetch(url);
    if (!response.ok) throw new Error(`ERR_FAILED loading '${url}'`);
    this.url = url;
    this.webContents.emit('did-navigate');
    const sender = { sender: this.webContents, senderFrame: { url, parent: null } };
    this.pageGlobals = runPreload(this.options.webPreferences?.preload ?? '', (channel, ...args) =>
      this.electron.invoke(sender, channel, ...args),
    );
    this.emit('ready-to-show');
    this.webContents.emit('did-stop-loading');
  }

  close() {
    this.destroyed = true;
    if (!this.electron.app.emit('window-all-closed')) this.electron.app.quit();
  }

  isDestroyed = () => this.destroyed;
  isVisible = () => this.alive().visible;
  isMinimized = () => this.alive().minimized;
  show = () => void (this.alive().visible = true);
  restore = () => void (this.alive().minimized = false);
  focus = () => void (this.alive().focused = true);

  private alive() {
    if (this.destroyed) throw new Error('Object has been destroyed');
    return this;
  }
}
