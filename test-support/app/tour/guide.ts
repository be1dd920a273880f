import type { Page } from '@playwright/test';
import type { Section, WindowKind } from '../../../src-shared/ipc.ts';
import { createMessages, type Language } from '../../../src-shared/messages/index.ts';
import type { Settings } from '../../../src-shared/settings.ts';
import type { TestDesktop } from '../../desktop/desktop.ts';
import type { App } from '../app.ts';
import { WORDS } from './samples.ts';

/** Called once a screen shows what its name says. The tour waits for it. */
export type Visit = (name: string, page: Page) => Promise<void>;

/** Moves through the app, and shows each stop to the visitor. */
export class Guide {
  readonly desktop: TestDesktop;
  readonly app: App;
  readonly main: Page;
  readonly languages: Language[];
  readonly t;
  readonly words;
  readonly show: Visit;

  constructor(desktop: TestDesktop, app: App, main: Page, languages: Language[], show: Visit) {
    this.desktop = desktop;
    this.app = app;
    this.main = main;
    this.languages = languages;
    this.t = createMessages().getFixedT(languages[0]);
    this.words = WORDS[languages[0]];
    this.show = show;
  }

  /** The first language comes last, since the walk goes on in it. */
  async visit(name: string, page: Page, check?: (language: Language) => Promise<void>) {
    for (const language of this.languages.toReversed()) {
      await this.set({ language });
      await page.locator(`html[lang=${language}]`).waitFor({ state: 'attached' });
      await check?.(language);
      await this.show(name, page);
    }
  }

  async set(changes: Partial<Settings>) {
    await this.main.evaluate((given) => chaperone.request('settings:change', given), changes);
  }

  async go(section: Section) {
    const button = this.main
      .getByRole('navigation')
      .getByRole('button', { name: this.t(`${section}.title`), exact: true });
    await button.click();
    await button.and(this.main.locator('[aria-current=page]')).waitFor();
  }

  /** As a screen reader presses it. The window may close on that before Playwright has its answer. */
  async press(kind: WindowKind, key: string) {
    const button = await this.app.button(kind, this.t(key));
    await button.dispatchEvent('click').catch((error) => {
      if (!error.message.includes('closed')) throw error;
    });
  }

  click(key: string) {
    return this.main
      .getByRole('main')
      .getByRole('button', { name: this.t(key) })
      .last()
      .click();
  }

  async at(name: string, key: string, page = this.main) {
    await page.getByText(this.t(key)).first().waitFor();
    await this.visit(name, page);
  }

  async prompt(name: string, answer: string) {
    await this.app.button('prompt', this.t(answer));
    await this.visit(name, await this.app.window('prompt'));
    await this.press('prompt', answer);
  }
}
