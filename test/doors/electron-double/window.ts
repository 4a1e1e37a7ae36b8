import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import type { BrowserWindowConstructorOptions, Rectangle } from 'electron';
import { overIpc } from './boundaries';
import type { ElectronDouble } from './main';
import { runPreload } from './preload';

/** Emits an event that a listener may prevent, and says whether it goes ahead. */
export function emitPreventable(
  emitter: EventEmitter,
  name: string,
  details = {},
  ...more: unknown[]
): boolean {
  let goesAhead = true;
  emitter.emit(name, { ...details, preventDefault: () => (goesAhead = false) }, ...more);
  return goesAhead;
}

class WebContents extends EventEmitter {
  onWindowOpen = (_details: { url: string }) => ({ action: 'allow' });

  /** The loaded page's `ipcRenderer`. What is sent before it listens is lost. */
  renderer = new EventEmitter();

  constructor(private readonly window: WindowDouble) {
    super();
  }

  send(channel: string, ...args: unknown[]) {
    if (this.window.isDestroyed()) throw new Error('Object has been destroyed');
    const [renderer, sent] = [this.renderer, overIpc(args)];
    setImmediate(() => renderer.emit(channel, { sender: renderer }, ...sent));
  }

  reload() {
    void this.window.loadURL(this.window.url);
  }

  setWindowOpenHandler(handler: WebContents['onWindowOpen']) {
    this.onWindowOpen = handler;
  }
}

export class WindowDouble extends EventEmitter {
  readonly webContents = new WebContents(this);
  /** What the preload has exposed to the page. */
  pageGlobals: Record<string, any> = {};
  url = '';
  minimized = false;
  focused = false;
  maximized = false;
  visible: boolean;
  bounds: Rectangle;
  background: string | undefined;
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
    const { x = 0, y = 0, width = 800, height = 600, icon } = options;
    if (![x, y, width, height].every(Number.isInteger)) throw new TypeError('Bounds are whole numbers');
    if (typeof icon === 'string' && !existsSync(icon)) throw new Error(`Failed to load image ${icon}`);
    this.bounds = { x, y, width, height };
    this.background = options.backgroundColor;
    this.visible = options.show ?? true;
    electron.windows.push(this);
  }

  async loadURL(url: string) {
    const response = await this.electron.fetch(url);
    if (!response.ok) throw new Error(`ERR_FAILED loading '${url}'`);
    this.url = url;
    this.webContents.emit('did-navigate');
    const sender = { sender: this.webContents, senderFrame: { url, parent: null } };
    this.pageGlobals = runPreload(
      this.options.webPreferences?.preload ?? '',
      (channel, ...args) => this.electron.invoke(sender, channel, ...args),
      (this.webContents.renderer = new EventEmitter()),
    );
    this.emit('ready-to-show');
    this.webContents.emit('did-stop-loading');
  }

  close() {
    if (!emitPreventable(this, 'close')) return;
    this.destroyed = true;
    this.emit('closed');
    if (!this.electron.app.emit('window-all-closed')) this.electron.app.quit();
  }

  isDestroyed = () => this.destroyed;
  isVisible = () => this.alive().visible;
  isMinimized = () => this.alive().minimized;
  isMaximized = () => this.alive().maximized;
  getNormalBounds = () => ({ ...this.alive().bounds });
  setBackgroundColor = (colour: string) => void (this.alive().background = colour);
  /** Like Electron's, it also shows the window. */
  maximize = () => void Object.assign(this.alive(), { maximized: true, visible: true });
  show = () => void (this.alive().visible = true);
  restore = () => void (this.alive().minimized = false);
  focus = () => void (this.alive().focused = true);

  private alive() {
    if (this.destroyed) throw new Error('Object has been destroyed');
    return this;
  }
}
