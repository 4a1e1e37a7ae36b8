import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type {
  BrowserWindowConstructorOptions,
  CustomScheme,
  MenuItemConstructorOptions,
  OpenDialogOptions,
  Rectangle,
  SaveDialogOptions,
} from 'electron';
import { overIpc, strict } from './boundaries';
import { MenuDouble } from './menu';
import { SessionDouble } from './session';
import { emitPreventable, WindowDouble } from './window';

/** The running apps, by the `userData` folder whose lock each holds. */
const instances = new Map<string, ElectronDouble>();

/** Electron's main process, with the rules that a lenient mock would hide. */
export class ElectronDouble {
  readonly windows: WindowDouble[] = [];
  readonly errorBoxes: string[] = [];
  readonly openDialogs: OpenDialogOptions[] = [];
  readonly saveDialogs: SaveDialogOptions[] = [];
  /** What the user picks in the next dialog. None: they close it. */
  chosenPaths: string[] = [];
  menu: MenuDouble | undefined;
  readonly popups: MenuDouble[] = [];
  readonly session = new SessionDouble();
  readonly switches: string[] = [];
  /** The first is the primary one. */
  workAreas: Rectangle[] = [{ x: 0, y: 24, width: 1920, height: 1056 }];
  readonly nativeTheme = Object.assign(new EventEmitter(), { shouldUseDarkColors: false });

  private readonly lifecycle = new EventEmitter();
  private readonly ready = new Promise((resolve) => this.lifecycle.once('ready', resolve));
  readonly exited = new Promise<number>((resolve) => this.lifecycle.once('exit', resolve));
  private isReady = false;
  private isQuitting = false;
  private lockedFolder: string | undefined;
  private schemes: CustomScheme[] | undefined;
  private readonly paths: Record<string, string>;
  private readonly protocols = new Map<string, (request: { url: string }) => Promise<Response>>();
  private readonly handlers = new Map<string, (event: object, ...args: unknown[]) => unknown>();

  constructor(appData: string) {
    this.paths = { appData, userData: appData };
  }

  readonly app = Object.assign(new EventEmitter(), {
    isPackaged: false,
    commandLine: strict('commandLine', {
      appendSwitch: (name: string) => {
        if (this.isReady) throw new Error('Chromium has read its switches before ready');
        this.switches.push(name);
      },
    }),
    whenReady: () => this.ready,
    getPath: (name: string) => this.paths[name],
    setPath: (name: string, path: string) => {
      if (this.lockedFolder) throw new Error('The lock was taken in the old userData folder');
      if (!existsSync(path)) throw new Error('setPath needs a folder that exists');
      this.paths[name] = path;
    },
    requestSingleInstanceLock: (data: unknown = null) => {
      const first = instances.get(this.paths.userData);
      if (first) first.app.emit('second-instance', {}, [], '/', JSON.parse(JSON.stringify(data)));
      else instances.set((this.lockedFolder = this.paths.userData), this);
      return !first;
    },
    quit: () => {
      if (this.isQuitting) return;
      this.isQuitting = true;
      for (const window of this.windows) if (!window.isDestroyed()) window.close();
      if (emitPreventable(this.app, 'will-quit')) this.app.exit();
      // Promise callbacks run before Electron has noticed that the event was prevented.
      else setImmediate(() => (this.isQuitting = false));
    },
    exit: (status = 0) => {
      if (this.lockedFolder) instances.delete(this.lockedFolder);
      this.lifecycle.emit('exit', status);
    },
  });

  /** What `import 'electron'` gives. */
  get module() {
    const defaultSession = strict('session', this.session);
    const requireReady = (what: string) => this.requireReady(what);
    return {
      app: strict('app', this.app),
      BrowserWindow: WindowDouble.bind(null, this) as new (
        options: BrowserWindowConstructorOptions,
      ) => WindowDouble,
      session: {
        get defaultSession() {
          requireReady('session');
          return defaultSession;
        },
      },
      nativeTheme: strict('nativeTheme', this.nativeTheme),
      screen: strict('screen', {
        getAllDisplays: () => this.displays(),
        getPrimaryDisplay: () => this.displays()[0],
      }),
      protocol: strict('protocol', {
        registerSchemesAsPrivileged: (schemes: CustomScheme[]) => {
          if (this.isReady || this.schemes) throw new Error('Schemes are registered once, before ready');
          this.schemes = schemes;
        },
        handle: (scheme: string, handler: (request: { url: string }) => Promise<Response>) => {
          requireReady('protocol.handle');
          this.protocols.set(scheme, handler);
        },
      }),
      ipcMain: strict('ipcMain', {
        handle: (channel: string, handler: (event: object, ...args: unknown[]) => unknown) => {
          if (this.handlers.has(channel)) throw new Error(`A second handler for '${channel}'`);
          this.handlers.set(channel, handler);
        },
      }),
      dialog: strict('dialog', {
        showErrorBox: (title: string, content: string) => {
          requireReady('On Linux, showErrorBox');
          this.errorBoxes.push(`${title}\n${content}`);
        },
        showOpenDialog: async (_window: unknown, options: OpenDialogOptions) => {
          const { properties = [] } = options;
          if (properties.includes('openFile') && properties.includes('openDirectory')) {
            throw new Error('A dialog picks files or folders, never both');
          }
          this.openDialogs.push(options);
          return { canceled: this.chosenPaths.length === 0, filePaths: this.chosenPaths };
        },
        showSaveDialog: async (_window: unknown, options: SaveDialogOptions) => {
          this.saveDialogs.push(options);
          return { canceled: this.chosenPaths.length === 0, filePath: this.chosenPaths[0] ?? '' };
        },
      }),
      Menu: strict('Menu', {
        buildFromTemplate: (template: MenuItemConstructorOptions[]) => new MenuDouble(template, this.popups),
        setApplicationMenu: (menu: MenuDouble) => (this.menu = menu),
      }),
    };
  }

  /** `ready` fires only once the entry has finished evaluating. */
  async start(entry: (electron: ElectronDouble['module']) => unknown, patienceMs = 60_000) {
    const hung = sleep(patienceMs, 'hung', { ref: false });
    if ((await Promise.race([entry(this.module), hung])) === 'hung') {
      throw new Error('The entry never finished, so ready never fires');
    }
    await nextTurn();
    this.isReady = true;
    this.app.emit('session-created', strict('session', this.session));
    this.lifecycle.emit('ready');
  }

  private displays() {
    this.requireReady('screen');
    return this.workAreas.map((workArea) => strict('Display', { workArea }));
  }

  requireReady(what: string) {
    if (!this.isReady) throw new Error(`${what} cannot be used before the app is ready`);
  }

  async fetch(url: string): Promise<Response> {
    const name = new URL(url).protocol.slice(0, -1);
    const { standard, secure, supportFetchAPI } =
      this.schemes?.find(({ scheme }) => scheme === name)?.privileges ?? {};
    const handler = this.protocols.get(name);
    if (!handler || !standard || !secure || !supportFetchAPI) {
      throw new Error(`A page cannot load its modules from ${name}:`);
    }
    return handler({ url });
  }

  /** `ipcRenderer.invoke`, which turns a handler's error into a string. */
  async invoke(event: object, channel: string, ...args: unknown[]): Promise<unknown> {
    const sent = overIpc(args);
    await nextTurn();
    try {
      const handler = this.handlers.get(channel);
      if (!handler) throw new Error(`No handler registered for '${channel}'`);
      return overIpc(await handler(event, ...sent));
    } catch (error) {
      throw new Error(`Error invoking remote method '${channel}': ${String(error)}`);
    }
  }
}
