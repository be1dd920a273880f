import { BrowserWindow, nativeTheme, screen, type BrowserWindowConstructorOptions, type WebFrameMain } from 'electron';
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { contains } from '../../src-shared/geometry.ts';
import type { Update, WindowKind } from '../../src-shared/ipc.ts';
import { PAGE_URL } from '../page-sandbox.ts';

/** A renderer that dies as it starts is not restarted in a tight loop. */
const REOPEN_MS = 300;

/**
 * One of our windows, which exists only while it is needed. It opens hidden, and says `ready` once its page listens.
 * If the renderer dies it says `lost` and opens a new window. It says `dismissed` when the person closes it.
 */
export class Page extends EventEmitter<{ ready: []; lost: []; dismissed: []; clicked: [] }> {
  readonly kind: WindowKind;
  readonly #root: string;
  readonly #options: BrowserWindowConstructorOptions;
  #window?: BrowserWindow;
  #ready = false;
  #reopening?: NodeJS.Timeout;
  #retired = false;

  constructor(kind: WindowKind, root: string, options: BrowserWindowConstructorOptions) {
    super();
    this.kind = kind;
    this.#root = root;
    this.#options = options;
  }

  /** The window, once its page is ready. */
  get window(): BrowserWindow | undefined {
    return this.#ready ? this.#window : undefined;
  }

  /** `instead` holds for this one window. */
  open(instead: BrowserWindowConstructorOptions = {}): void {
    if (this.#window || this.#reopening || this.#retired) return;
    const window = new BrowserWindow({
      title: 'Chaperone',
      show: false,
      icon: join(this.#root, 'assets/icon-256.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#242427' : '#f7f7f9',
      fullscreenable: false,
      ...this.#options,
      ...instead,
      webPreferences: {
        preload: join(this.#root, 'out/preload/preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        devTools: false,
        spellcheck: false,
      },
    });
    this.#window = window;
    if (this.#options.alwaysOnTop) {
      // On a Mac this is above the Dock and under the menus, so our tray menu's Stop is never covered. At the menus'
      // own level, the surface would take the window for that menu.
      window.setAlwaysOnTop(true, 'status');
      window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    }
    window.on('close', () => {
      this.#forget();
      this.emit('dismissed');
    });
    window.webContents.on('input-event', (_event, { type }) => type === 'mouseUp' && this.emit('clicked'));
    window.on('unresponsive', () => this.#replace(window));
    window.webContents.on('render-process-gone', () => this.#replace(window));
    window.loadURL(`${PAGE_URL}#${this.kind}`).catch(() => this.#replace(window));
  }

  close(): void {
    const window = this.#window;
    this.#forget();
    window?.destroy();
  }

  /** Closes it for good: whatever is still under way cannot open it again. */
  retire(): void {
    this.#retired = true;
    this.close();
  }

  isUnderPointer(): boolean {
    return Boolean(this.window?.isVisible() && contains(this.window.getBounds(), screen.getCursorScreenPoint()));
  }

  owns(frame: WebFrameMain | null): boolean {
    return frame !== null && frame === this.#window?.webContents.mainFrame && frame.url === `${PAGE_URL}#${this.kind}`;
  }

  /** The page has begun to listen, and `first` is what it starts from. */
  welcome(first: Update): void {
    this.#ready = true;
    this.send(first);
    this.emit('ready');
  }

  send(update: Update): void {
    this.window?.webContents.send('update', update);
  }

  #replace(window: BrowserWindow): void {
    if (window !== this.#window) return;
    this.close();
    this.#reopening = setTimeout(() => {
      this.#reopening = undefined;
      this.open();
    }, REOPEN_MS);
    this.emit('lost');
  }

  #forget(): void {
    clearTimeout(this.#reopening);
    this.#reopening = undefined;
    this.#window = undefined;
    this.#ready = false;
  }
}

/** A window that floats above all others and never takes the keyboard. Show it with `showInactive` only. */
export const FLOATING: BrowserWindowConstructorOptions = {
  frame: false,
  focusable: false,
  alwaysOnTop: true,
  skipTaskbar: true,
  resizable: false,
  minimizable: false,
  maximizable: false,
  acceptFirstMouse: true,
  ...(process.platform === 'darwin' && { type: 'panel', hiddenInMissionControl: true }),
};
