// A stand-in for a simulated iPhone: a real page of 402x874 points at 3x in Chromium, which gets real touches.
import { chromium } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { PHONE } from '../simulator/stand-in-mac.ts';
import { openChromium } from '../desktop/apps.ts';
import { CHROMIUM_FLAGS, NO_SUGGESTIONS, type TestDesktop } from '../desktop/desktop.ts';

const PORTRAIT = { width: 402, height: 874 };
const LANDSCAPE = { width: 874, height: 402 };
const STATUS_BAR = `<meta name="viewport" content="width=device-width">
  <body style="-webkit-tap-highlight-color: transparent">
  <header style="display: flex; justify-content: space-between; margin-bottom: 12px"><b>9:41</b><b>100%</b></header>`;

export class StandInPhone {
  orientation = 'Portrait';
  /** The hardware buttons that were pressed. */
  readonly buttons: string[] = [];
  readonly links: string[] = [];
  page;
  #browser;
  #devtools;
  #window;
  /** In degrees: how the screenshot lies. */
  #lie = 0;
  #last = { key: '', bmp: undefined };

  static async start() {
    const phone = new StandInPhone();
    const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
    phone.#browser = await chromium.launch({ executablePath, args: [...CHROMIUM_FLAGS, NO_SUGGESTIONS] });
    const device = { viewport: PORTRAIT, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
    phone.page = await phone.#browser.newPage(device);
    phone.#devtools = await phone.page.context().newCDPSession(phone.page);
    return phone;
  }

  /** Upright, and without the window of an earlier test's desktop. */
  async reset() {
    this.#window = undefined;
    await this.rotate('Portrait');
  }

  async show(html: string) {
    await this.page.goto('about:blank');
    await this.page.setContent(`<!doctype html>${STATUS_BAR}${html}`);
  }

  /** `lie` is how far simctl's screenshot is then turned from upright. */
  async rotate(orientation: string, lie = 0) {
    await this.page.setViewportSize(orientation.startsWith('Landscape') ? LANDSCAPE : PORTRAIT);
    [this.orientation, this.#lie] = [orientation, lie];
  }

  async open(url: string) {
    this.links.push(url);
    if (url.startsWith('http://127.0.0.1:')) await this.page.goto(url);
  }

  /** Drawing three million pixels is slow, so they are kept for as long as nothing that shows has changed. */
  async screenshot() {
    const { x, y, state } = await this.page.evaluate(() => ({
      x: scrollX,
      y: scrollY,
      state: [...document.querySelectorAll('*')].map((one) => [
        one.outerHTML,
        one.value,
        one.checked,
        one.scrollTop,
        one.selectionStart,
        one === document.activeElement,
      ]),
    }));
    const clip = { x, y, ...this.page.viewportSize(), scale: 3 };
    const key = JSON.stringify([this.#lie, clip, state]);
    if (key === this.#last.key) return this.#last.bmp;
    const { data } = await this.#devtools.send('Page.captureScreenshot', { clip, optimizeForSpeed: true });
    const bmp = execFileSync('convert', ['png:-', '-rotate', String(this.#lie), '-alpha', 'set', 'bmp:-'], {
      input: Buffer.from(data, 'base64'),
      maxBuffer: 2 ** 25,
    });
    await this.#window?.evaluate((png) => globalThis.show(png), data);
    this.#last = { key, bmp };
    return bmp;
  }

  describe() {
    return this.page.evaluate(() => {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const children = [];
      for (const range = new Range(); walker.nextNode();) {
        range.selectNode(walker.currentNode);
        const { x, y, width, height } = range.getBoundingClientRect();
        if (width > 0) children.push({ type: 'StaticText', frame: { x, y, width, height }, children: [] });
      }
      return { type: 'Application', frame: { x: 0, y: 0, width: innerWidth, height: innerHeight }, children };
    });
  }

  async stroke([first, ...rest], restMs = 0) {
    await this.#touch('touchStart', first);
    for (const point of rest) await this.#touch('touchMove', point);
    await sleep(restMs);
    await this.#touch('touchEnd');
  }

  press(chord: string, pasteboard: string) {
    const { keyboard } = this.page;
    return chord === 'Meta+v' ? keyboard.insertText(pasteboard) : keyboard.press(chord.replace('Meta', 'Control'));
  }

  /** A stand-in for the Simulator's window: the screen, shrunk and in a bezel, where the mouse is a finger. */
  async openWindow(desktop: TestDesktop, mac) {
    const file = join(desktop.folder, 'window.html');
    writeFileSync(file, WINDOW);
    const bounds = { x: 60, y: 20, width: 720, height: 720 };
    const args = ['--class=Simulator', '--wm-class=Simulator', NO_SUGGESTIONS];
    const window = await openChromium(desktop, pathToFileURL(file).href, { bounds, args });
    await desktop.run(
      'xdotool',
      'set_window',
      '--name',
      `${PHONE.name} – iOS 26.0`,
      '--classname',
      'simulator',
      '--class',
      'Simulator',
      window.id,
    );
    let queue = Promise.resolve();
    const act = async ({ type, x, y, chord }) => {
      const { width, height } = this.page.viewportSize();
      if (chord === 'Shift+Meta+h') this.buttons.push('home');
      else if (chord) await this.press(chord, mac.pasteboard);
      else await this.#touch(type, type === 'touchEnd' ? undefined : { x: x * width, y: y * height });
    };
    await window.page.exposeFunction('send', (event) => (queue = queue.then(() => act(event))));
    [this.#window, this.#last.key] = [window.page, ''];
    return window;
  }

  close() {
    return this.#browser.close();
  }

  #touch(type: string, point?) {
    return this.#devtools.send('Input.dispatchTouchEvent', { type, touchPoints: point ? [point] : [] });
  }
}

const WINDOW = `<!doctype html><meta charset="utf-8"><title>${PHONE.name}</title>
  <body style="margin: 0; height: 100vh; display: grid; place-items: center; background: #444">
  <img id="glass" draggable="false" style="max-width: 590px; max-height: 530px; border-radius: 30px; outline: 12px solid black">
  <script>
    async function show(png) {
      glass.src = 'data:image/png;base64,' + png;
      await glass.decode();
      for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
    }
    const touch = (type) => ({ clientX, clientY, buttons }) => {
      const { x, y, width, height } = glass.getBoundingClientRect();
      if (type !== 'touchMove' || buttons) send({ type, x: (clientX - x) / width, y: (clientY - y) / height });
    };
    Object.assign(glass, { onmousedown: touch('touchStart'), onmousemove: touch('touchMove'), onmouseup: touch('touchEnd') });
    onkeydown = (event) => {
      event.preventDefault();
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (!['Shift', 'Meta'].includes(key)) send({ chord: [event.shiftKey && 'Shift', event.metaKey && 'Meta', key].filter(Boolean).join('+') });
    };
  </script>`;
