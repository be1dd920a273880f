import { _electron, type ElectronApplication, type Locator, type Page } from '@playwright/test';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { WindowKind } from '../../src-shared/ipc.ts';
import { centreOf } from '../desktop/apps.ts';
import { CHROMIUM_FLAGS, until, type TestDesktop } from '../desktop/desktop.ts';
import type { Person } from '../desktop/person.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'out/cli/chaperone.js');

const electronPackage = join(ROOT, 'node_modules/electron');
export const ELECTRON = join(electronPackage, 'dist', readFileSync(join(electronPackage, 'path.txt'), 'utf8'));

/** The built app on a test desktop. Its pages are only read: every click on them is the person's real one. */
export class App {
  readonly electron: ElectronApplication;
  readonly home: string;
  readonly #person: Person;

  static async start(desktop: TestDesktop, person: Person, { settings = {}, openMain = false, args = [] } = {}) {
    const home = (desktop.env.CHAPERONE_HOME ??= join(desktop.folder, 'chaperone'));
    mkdirSync(home, { recursive: true });
    if (Object.keys(settings).length > 0) {
      writeFileSync(join(home, 'settings.json'), JSON.stringify({ version: 1, ...settings }));
    }
    const electron = await _electron.launch({
      executablePath: ELECTRON,
      args: [ROOT, ...CHROMIUM_FLAGS, '--background', ...args],
      env: desktop.env,
      colorScheme: null,
    });
    // The system accepts a connection while the app is still in its start-up code, which the inspector would interrupt.
    await until('the app to hang up on its socket', () =>
      once(createConnection(join(home, 'socket')).end().resume(), 'end'),
    );
    const app = new App(electron, home, person);
    if (openMain) await app.openMain();
    return app;
  }

  private constructor(electron: ElectronApplication, home: string, person: Person) {
    this.electron = electron;
    this.home = home;
    this.#person = person;
  }

  find(kind: WindowKind): Page | undefined {
    return this.electron.windows().find((page) => !page.isClosed() && page.url().endsWith(`#${kind}`));
  }

  /** Waits until the window is on the screen. */
  window(kind: WindowKind) {
    return until(`the ${kind} window`, async () => (await this.bounds(kind)) && this.find(kind)) as Promise<Page>;
  }

  /** As the Dock would. Playwright can hang if it attaches while a window is loading, so the app starts with none. */
  async openMain() {
    // A second activation would go from Setup on to Home.
    await this.inMain(({ app }, once) => (app[once] ??= app.emit('activate')), crypto.randomUUID());
    return this.window('main');
  }

  /** Runs a function in the main process. V8's inspector now and then drops its promise, so it must be safe to run twice. */
  inMain: ElectronApplication['evaluate'] = (...args) =>
    this.electron.evaluate(...args).catch((error) => {
      if (!error.message.includes('garbage collected')) throw error;
      return this.inMain(...args);
    });

  /** The test desktop has no notification server to read them from. Gives a function that lists them. */
  async catchNotifications() {
    await this.inMain(({ Notification }) => {
      globalThis.notified = [];
      Notification.prototype.show = function () {
        globalThis.notified.push(`${this.title}: ${this.body}`);
      };
    });
    return () => this.inMain(() => globalThis.notified);
  }

  /** Undefined while the window does not show. */
  bounds(kind: WindowKind) {
    return this.inMain(
      ({ BrowserWindow }, hash) =>
        BrowserWindow.getAllWindows()
          .find((window) => window.isVisible() && window.webContents.getURL().endsWith(hash))
          ?.getBounds(),
      `#${kind}`,
    );
  }

  /** Waits until a window has a button of this name that can be pressed. */
  button(kind: WindowKind, name: string) {
    return until(`the ${name} button`, async () => {
      const button = (await this.bounds(kind)) && this.find(kind)?.getByRole('button', { name, exact: true }).first();
      return button && (await button.isEnabled({ timeout: 500 })) && button;
    }) as Promise<Locator>;
  }

  /** Waits until the window manager has given a window the keyboard. */
  async focused(kind: WindowKind) {
    await until(`the ${kind} window to have the keyboard`, () =>
      this.inMain(
        ({ BrowserWindow }, hash) => BrowserWindow.getFocusedWindow()?.webContents.getURL().endsWith(hash),
        `#${kind}`,
      ),
    );
    return this.window(kind);
  }

  /** Clicks once the page feels the pointer on the element: a window may be yet to map, on the move, or covered. */
  async click(element: Locator, fidgetMs = 0) {
    let side = 0;
    await until(`the pointer to be on ${element}`, async () => {
      await element.scrollIntoViewIfNeeded();
      const { x, y } = await centreOf(element);
      // A move to the same point would tell the page nothing.
      this.#person.moveTo({ x: x + (side = 1 - side), y });
      return element.evaluate((node) => node.matches(':hover'));
    });
    await this.#person.clickAndFidget(fidgetMs);
  }

  async press(kind: WindowKind, name: string) {
    await this.click(await this.button(kind, name));
  }

  /** Answers the open prompt with the mouse. As with a real person, the hand goes on moving afterwards. */
  async answer(name: string) {
    await this.click(await this.button('prompt', name), 250);
  }

  close() {
    return this.electron.close();
  }
}
