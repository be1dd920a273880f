// A person who follows a page of docs/walks. Whatever they press, type or expect to read must stand on that page.
import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rect } from '../../src-shared/geometry.ts';
import type { WindowKind } from '../../src-shared/ipc.ts';
import { createMessages, type Language } from '../../src-shared/messages/index.ts';
import { painted } from '../desktop/apps.ts';
import type { TestDesktop } from '../desktop/desktop.ts';
import type { Person } from '../desktop/person.ts';
import { ROOT, type App } from './app.ts';
import { keepPicture } from './keep-picture.ts';
import { Teacher } from './teacher.ts';

/** `npm run screenshots` sets this. */
export const WANTS_PICTURES = process.env.WALK_PICTURES === '1';

/** How often Down is pressed to reach an item of the tray's menu. */
const MENU = { 'runs.newTask': 1, 'history.title': 8 };

export class Walk {
  /** Real keys and clicks, at a person's pace. */
  readonly hands: Teacher;
  /** The app's words, whether the page has them or not. */
  readonly t;
  readonly #desktop: TestDesktop;
  readonly #app: App;
  readonly #language: Language;
  readonly #page: string;

  constructor(desktop: TestDesktop, person: Person, app: App, name: string, language: Language) {
    this.hands = new Teacher(person, undefined);
    this.t = createMessages().getFixedT(language);
    this.#desktop = desktop;
    this.#app = app;
    this.#language = language;
    const file = join(ROOT, 'docs/walks', language === 'en' ? `${name}.md` : `${name}.${language}.md`);
    this.#page = readFileSync(file, 'utf8').replaceAll(/\s+/g, ' ');
  }

  /** Gives the words back, once it has found them on the page. */
  written(words: string) {
    const isThere = this.#page.includes(words.replaceAll(/\s+/g, ' ').replace(/\.$/, ''));
    expect.soft(isThere, `The walk says “${words}”`).toBe(true);
    return words;
  }

  press(kind: WindowKind, key: string) {
    return this.#app.press(kind, this.written(this.t(key)));
  }

  answer(key: string) {
    return this.#app.answer(this.written(this.t(key)));
  }

  async sees(kind: WindowKind, key: string) {
    await expect((await this.#app.window(kind)).locator('body')).toContainText(this.written(this.t(key)));
  }

  /** The tray is at the top left. */
  async chooseInMenu(key: keyof typeof MENU) {
    this.written(this.t(key));
    await this.hands.click({ x: 15, y: 16 }, undefined, { button: 3 });
    for (const name of [...Array(MENU[key]).fill('Down'), 'Return']) await this.hands.press(name);
  }

  /** The words go into the composer's focused field at once, as from an input method. */
  async compose(words: string) {
    const composer = await this.#app.focused('compose');
    await expect(composer.getByRole('textbox')).toBeFocused();
    await composer.keyboard.insertText(this.written(words));
    await expect(composer.getByRole('textbox')).toHaveValue(words);
    return composer;
  }

  /** Of one of the app's windows, or of a `part` of the screen, once that window has come to rest. */
  async picture(name: string, kind: WindowKind, part?: Rect) {
    if (!WANTS_PICTURES) return;
    const page = await this.#app.window(kind);
    await page.screenshot({ animations: 'disabled' });
    await painted(page);
    const raw = join(this.#desktop.folder, 'raw.png');
    await this.#desktop.screenshot(raw);
    const area = part ?? (await this.#app.bounds(kind));
    await keepPicture(this.#desktop, raw, `${name}.${this.#language}`, area);
  }
}
