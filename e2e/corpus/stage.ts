// Puts screens on a real display.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { centre, rounded, type Point } from '../../src-shared/geometry.ts';
import { centreOf, frontWindowOf, GTK_APP, openChromium, openMousepad } from '../../test-support/desktop/apps.ts';
import { end, until, type TestDesktop } from '../../test-support/desktop/desktop.ts';
import { htmlOf } from './markup.ts';
import type { Screen } from './screen.ts';

export interface Shown {
  /** `edge` is a point on the control that is far from its middle. */
  pointOf(name: string, edge?: boolean): Promise<Point>;
  focus?(name: string): Promise<void>;
  close(): Promise<void>;
}

export class Stage {
  readonly #desktop: TestDesktop;
  readonly #surface;
  /** Reads the front window's tree. It finds the targets in real programs, whichever eye is on trial. */
  readonly #tree;
  #browser;

  constructor(desktop: TestDesktop, surface, tree) {
    this.#desktop = desktop;
    this.#surface = surface;
    this.#tree = async () => tree.read(await surface.front(), AbortSignal.timeout(20_000));
  }

  show(screen: Screen, theme: 'light' | 'dark', eye: string): Promise<Shown> {
    return screen.page ? this.#page(screen, theme, eye) : this.#program(screen.app!, theme);
  }

  async #page({ title, page: markup }: Screen, theme, eye): Promise<Shown> {
    const file = join(mkdtempSync(join(this.#desktop.folder, 'page-')), 'page.html');
    const url = pathToFileURL(file).href;
    writeFileSync(file, htmlOf(title, markup!, theme));
    const bounds = { x: 0, y: 0, width: 680, height: 560 };
    const { page } = (this.#browser ??= await openChromium(this.#desktop, url, { accessibility: true, bounds }));
    await page.goto(url);
    await until('the title', async () => (await this.#surface.front())?.title.startsWith(title));
    if (eye === 'tree') await until('the tree', async () => (await this.#tree())?.url === url);
    const find = (name: string) => page.locator(`[data-name=${JSON.stringify(name)}]`).last();
    return {
      async pointOf(name, edge) {
        const { x, y } = await centreOf(find(name));
        return { x: edge ? Math.round(x + (await find(name).boundingBox()).width / 2 - 10) : x, y };
      },
      focus: (name) => find(name).focus(),
      close: async () => {},
    };
  }

  async #program(app: string, theme): Promise<Shown> {
    const desktop = this.#desktop;
    const env = { GTK_THEME: `Adwaita:${theme}`, LANG: 'C.UTF-8' };
    const [command, ...args] = app.startsWith('gtk:') ? ['/usr/bin/python3', GTK_APP, app.slice(4)] : [app];
    if (app === 'lxterminal') args.push('--no-remote');
    const child =
      app === 'mousepad' ? (await openMousepad(desktop, { env })).process : desktop.spawn(command, args, env);
    await frontWindowOf(desktop, child.pid!);
    await until('the tree', this.#tree);
    const plain = (text: string) => text.replaceAll('’', "'").trim();
    return {
      pointOf: async (name) => {
        if (name === '.') return rounded(centre((await this.#surface.front()).bounds));
        const isIt = ({ text, visible }) => visible && plain(text) === name;
        return rounded(centre((await until(name, async () => (await this.#tree()).elements.find(isIt))).box));
      },
      close: () => end(child),
    };
  }
}
