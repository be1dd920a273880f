// A walk through every screen and prompt, for the accessibility test and the screenshots.
import type { Page } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chatStandIn } from '../brains/chat-stand-in.ts';
import { setUpBrain } from '../brains/installed.ts';
import { messagesStandIn } from '../brains/messages-stand-in.ts';
import { report } from '../brains/stand-in.ts';
import type { Section, WindowKind } from '../../src-shared/ipc.ts';
import { createMessages, type Language } from '../../src-shared/messages/index.ts';
import type { Settings } from '../../src-shared/settings.ts';
import { Agent } from './agent.ts';
import { App, CLI } from './app.ts';
import { CONFIRMS, RECIPES, REMEMBERED } from './tour-samples.ts';
import { until, type TestDesktop } from '../desktop/desktop.ts';
import type { Person } from '../desktop/person.ts';

/** Called once a screen shows what its name says. The tour waits for it. */
export type Visit = (name: string, page: Page) => Promise<void>;

const WORDS = {
  en: { goal: 'Find this shop’s hours', question: 'Which shop?', reply: 'Moonlight Books', answer: 'From 11 to 20.' },
  ko: {
    goal: '이 가게 영업시간 찾아 줘',
    question: '어느 가게인가요?',
    reply: '달빛 서점',
    answer: '11시부터 20시까지입니다.',
  },
};

/** It is walked in the first of `languages`, and each stop is visited in all of them. */
export async function tour(desktop: TestDesktop, person: Person, languages: Language[], visit: Visit) {
  const [language] = languages;
  const words = WORDS[language];
  const server = await messagesStandIn([
    { calls: [['screenshot']] },
    report('needs-you', words.question),
    report('done', words.answer, { verified: [words.reply] }),
  ]);
  Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, server.url));
  const app = await App.start(desktop, person, { settings: { language, brain: 'anthropic' } });
  try {
    const stops = new Stops(desktop, app, await app.openMain(), languages, visit);
    await stops.firstLaunch();
    await stops.modelServer();
    await stops.tryIt();
    await stops.history();
    await stops.recipes();
    await stops.rows();
    await stops.oneRecipe();
    await stops.recording();
    await stops.schedules();
    await stops.goal();
    await stops.confirmsAndHandsOff();
    await stops.ownPages();
    await stops.remembered();
    await stops.macPermissions();
    await stops.loadingAndFailed();
  } finally {
    await app.close();
    server.close();
  }
}

class Stops {
  readonly #desktop: TestDesktop;
  readonly #app: App;
  readonly #main: Page;
  readonly #languages: Language[];
  readonly #t;
  readonly #words;
  readonly #show: Visit;

  constructor(desktop: TestDesktop, app: App, main: Page, languages: Language[], show: Visit) {
    this.#desktop = desktop;
    this.#app = app;
    this.#main = main;
    this.#languages = languages;
    this.#t = createMessages().getFixedT(languages[0]);
    this.#words = WORDS[languages[0]];
    this.#show = show;
  }

  async firstLaunch() {
    await this.#at('setup', 'setup.connect.command');
    for (const section of ['history', 'recipes', 'schedules'] as const) {
      await this.#go(section);
      await this.#at(`${section}-empty`, `${section}.empty`);
    }
    await this.#go('settings');
    await this.#at('settings', 'runs.brain.states.ready');
    await this.#main.getByRole('button', { name: 'Ctrl+Alt+Esc' }).click();
    await this.#main.keyboard.press('x');
    await this.#at('settings-refused', 'settings.errors.shortcut-unfit');
    const file = join(this.#app.home, 'settings.json');
    const whole = readFileSync(file, 'utf8');
    writeFileSync(file, whole.replace('{', '{"privateapps": ["Signal"],'));
    await this.#at('settings-broken', 'settings.fault.replace');
    writeFileSync(file, whole);
    await this.#main.getByText(this.#t('settings.fault.replace')).waitFor({ state: 'detached' });
    await this.#go('home');
    await this.#at('home', 'home.tryIt.title');
  }

  async modelServer() {
    const server = await chatStandIn([], { vision: false });
    try {
      await this.#set({ brain: 'openai-compatible', serverAddress: server.url });
      await this.#go('settings');
      await this.#at('settings-server', 'runs.server.noVision');
    } finally {
      server.close();
    }
    await this.#set({ brain: 'anthropic', serverAddress: '' });
    await this.#go('home');
  }

  async tryIt() {
    await this.#click('common.tryIt');
    await this.#prompt('view', 'prompts.view.yes');
    await this.#prompt('operate', 'prompts.operate.yes');
    await this.#app.button('prompt', this.#t('prompts.confirm.yes'));
    await this.#at('live', 'steps.state.running', await this.#app.window('live'));
    await this.#prompt('confirm', 'prompts.confirm.yes');
    await this.#main.getByText(this.#t('home.tryIt.done')).waitFor();
    await this.#app.window('main');
    await this.#main.getByRole('listitem').getByRole('button').waitFor();
    await this.#visit('home-runs', this.#main);
  }

  async history() {
    const rows = this.#main.getByRole('listbox').getByRole('option');
    await this.#go('history');
    await rows.first().waitFor();
    await this.#visit('history', this.#main);
    await rows.first().click();
    await rows
      .filter({ hasText: this.#t('steps.state.verified') })
      .last()
      .click();
    await this.#main.getByTestId('frame').nth(1).waitFor();
    await this.#visit('run', this.#main);
    await this.#main.getByRole('radio', { name: this.#t('history.receipt.title') }).check();
    await this.#main.locator('pre').waitFor();
    await this.#visit('receipt', this.#main);
    await this.#click('history.delete.button');
    await this.#at('delete', 'history.delete.ask');
    await this.#click('common.cancel');
  }

  async recipes() {
    writeFileSync(join(this.#app.home, 'recipes/typo.yaml'), 'name: Typo\nsteps:\n  - { action: clik }\n');
    await this.#click('history.recipe.button');
    await this.#click('recipes.open');
    await this.#at('recipes', 'common.cancel');
  }

  /** The recipe only waits, so that it needs no window. */
  async rows() {
    const recipe = 'name: Greet\ninputs: { name: , note: Hello }\nsteps: [{ action: wait, ms: 0 }]';
    await this.#go('home');
    writeFileSync(join(this.#app.home, 'recipes/a-greet.yaml'), recipe);
    await this.#go('recipes');
    const choose = (buffer: Buffer) =>
      this.#main
        .getByLabel(this.#t('rows.file'))
        .and(this.#main.locator('form:has-text("Greet") input'))
        .setInputFiles({ name: 'guests.csv', mimeType: 'text/csv', buffer });
    await choose(Buffer.from('b1e8b9cebcf6', 'hex'));
    await this.#at('rows-refused', 'mistakes.rowsEncoding');
    await choose(Buffer.from('Name\n김민아\nLee <b>J</b>\n007'));
    await this.#at('rows-chosen', 'rows.play');
    await this.#click('rows.play');
    await this.#app.button('prompt', this.#t('prompts.operate.yes'));
    await this.#app.openMain();
    await this.#go('recipes');
    await this.#main.getByRole('progressbar').waitFor();
    await this.#visit('rows-progress', this.#main);
    await this.#press('prompt', 'prompts.operate.yes');
    await this.#at('rows-results', 'rows.save');
  }

  /** The mend is a sample, which main's page is told of beside the real state. */
  async oneRecipe() {
    const { name, source, mend } = RECIPES[this.#languages[0]];
    writeFileSync(join(this.#app.home, 'recipes/expenses.yaml'), source);
    await this.#go('home');
    await this.#go('recipes');
    await this.#main.getByRole('button', { name }).click();
    await this.#main.getByRole('button', { name: this.#t('recipes.edit.makeInput', { number: 3 }) }).click();
    await this.#visit('recipe', this.#main);
    await this.#click('recipes.edit.rename');
    await this.#click('recipes.edit.delete');
    await this.#at('recipe-delete', 'recipes.edit.deleteAsk');
    await this.#click('common.cancel');
    await this.#tellMain({ mend });
    await this.#go('recipes');
    await this.#app.button('main', this.#t('recipes.mend.yes'));
    await this.#visit('recipe-mend', this.#main);
    await this.#tellMain({});
  }

  async recording() {
    await this.#click('recording.open');
    await this.#prompt('record', 'recording.start');
    await this.#visit('recording', await this.#app.window('recording'));
    await this.#press('recording', 'recording.stop');
    await this.#app.window('main');
    await this.#at('recording-empty', 'recording.empty');
  }

  async schedules() {
    await this.#go('schedules');
    await this.#click('schedules.add');
    await this.#main.getByRole('textbox', { name: this.#t('schedules.goal') }).fill(this.#words.goal);
    await this.#visit('schedule-new', this.#main);
    await this.#click('schedules.continue');
    await this.#app.button('main', this.#t('schedules.approve'));
    await this.#visit('schedule-approval', this.#main);
    await this.#click('schedules.later');
    await this.#at('schedules', 'schedules.states.proposed');
  }

  async goal() {
    const { goal, question, reply, answer } = this.#words;
    const compose = async (name: string, shows: string) => {
      const page = await this.#app.window('compose');
      await page.getByText(shows).waitFor();
      await this.#visit(name, page);
      return page.getByRole('textbox');
    };
    const send = async (field, text: string, button: string) => {
      await field.fill(text);
      await this.#press('compose', button);
    };
    await this.#go('home');
    await this.#click('runs.newTask');
    const field = await compose('compose', this.#t('runs.compose.asks'));
    await field.fill(RECIPES[this.#languages[0]].name);
    await compose('compose-recipe', this.#t('recipes.offer.text'));
    await send(field, goal, 'runs.compose.start');
    await this.#at('live-question', 'runs.reply', await this.#app.window('live'));
    await this.#press('live', 'runs.reply');
    await send(await compose('compose-reply', question), reply, 'runs.compose.send');
    await until('the composer to close', () => !this.#app.find('compose'));
    await this.#app.openMain();
    await this.#click('runs.newTask');
    await compose('compose-result', answer);
    await this.#set({ brain: 'codex' });
    await compose('compose-problem', this.#t('runs.problems.not-installed'));
    await this.#press('compose', 'runs.compose.close');
  }

  async confirmsAndHandsOff() {
    const agent = await Agent.connect(this.#desktop, 'Claude Code');
    const look = agent.look({ task: `${this.#words.goal}. `.repeat(30), mode: 'visual' });
    await this.#prompt('view-long', 'prompts.view.yes');
    await look;
    await this.#dressPrompt({ app: 'Ledger', background: true });
    await Promise.all([agent.do([{ action: 'wait', ms: 0 }]), this.#prompt('operate-behind', 'prompts.operate.yes')]);
    await this.#pauseForNote();
    for (const [name, looks] of Object.entries(CONFIRMS)) await this.#confirm(agent, name, looks);
    for (let block = 0; block < 3; block++)
      await agent.do([{ action: 'focus', window: 'No such window', timeoutMs: 1 }]);
    const live = await this.#app.window('live');
    await live.getByTestId('live-frame').waitFor();
    await this.#at('live-blocked', 'blocks.not-found', live);
    await live.getByRole('button', { name: this.#t('live.saw') }).dispatchEvent('click');
    await live.getByTestId('frame').waitFor();
    await this.#visit('live-seen', live);
    await this.#at('home-at-work', 'home.atWork.states.asking');
    await this.#prompt('hands-off', 'common.stop');
    await agent.close();
  }

  /** The practice window belongs to another process and an export to a browser, so each is shown in a window here. */
  async ownPages() {
    const run = (...args: string[]) => this.#desktop.run('node', CLI, 'history', ...args);
    const { id } = JSON.parse(await run('--json')).at(-1);
    await this.#app.inMain(({ BrowserWindow }) => (globalThis.viewer ??= new BrowserWindow()).loadURL('about:blank'));
    const page = await until('the window', () =>
      this.#app.electron.windows().find((each) => each.url() === 'about:blank'),
    );
    for (const language of this.#languages.toReversed()) {
      const file = join(this.#desktop.folder, `${language}.html`);
      await this.#set({ language });
      await run('export', id, '--output', file);
      const urls = { export: pathToFileURL(file).href, practice: `chaperone://app/practice.html#${language}` };
      for (const [name, url] of Object.entries(urls)) {
        await page.goto(url);
        await page.locator('h1').waitFor();
        await this.#show(name, page);
      }
    }
    await page.close();
  }

  /** Main answers with a sample list, as if part of its file had been edited. */
  async remembered() {
    await this.#app.inMain(({ ipcMain }, answer) => {
      ipcMain.removeHandler('remembered:list');
      ipcMain.handle('remembered:list', () => answer);
      ipcMain.removeHandler('remembered:revoke');
    }, REMEMBERED);
    await this.#go('settings');
    await this.#click('settings.remembered.revoke');
    await this.#at('settings-remembered', 'settings.remembered.notRevoked');
  }

  /** A stand-in for a Mac: main answers with the needs of one that has yet to be given a permission. */
  async macPermissions() {
    const needs = [
      { name: 'screen', state: 'unmet' },
      { name: 'accessibility', state: 'met' },
      { name: 'automation', state: 'unknown' },
    ];
    const selfCheck = { passed: false, report: 'not-run Drag' };
    const state = { ...(await this.#main.evaluate(() => chaperone.request('setup:read'))), needs, selfCheck };
    await this.#app.inMain(({ ipcMain }, answer) => {
      ipcMain.removeHandler('setup:read');
      ipcMain.handle('setup:read', () => answer);
    }, state);
    await this.#go('setup');
    await this.#main.getByText(this.#t('setup.stale.title')).click();
    await this.#at('setup-permissions', 'setup.stale.text');
  }

  /** Last, since main is made to answer a screen's request never, or with an error. */
  async loadingAndFailed() {
    const reads = {
      home: 'history:list',
      history: 'history:list',
      recipes: 'recipes:list',
      schedules: 'schedules:list',
      setup: 'setup:read',
      settings: 'remembered:list',
    };
    for (const state of ['loading', 'failed']) {
      await this.#app.inMain(
        ({ ipcMain }, [channels, fails]) => {
          // Electron answers with an error once it has collected a promise that nobody holds.
          globalThis.never ??= new Promise(() => {});
          for (const channel of channels) {
            ipcMain.removeHandler(channel);
            ipcMain.handle(channel, () => (fails ? Promise.reject(new Error('As arranged')) : globalThis.never));
          }
        },
        [Object.values(reads), state === 'failed'],
      );
      for (const section of Object.keys(reads) as Section[]) {
        await this.#go(section);
        await this.#at(`${section}-${state}`, `common.${state}`);
      }
    }
  }

  /** The first language comes last, since the walk goes on in it. */
  async #visit(name: string, page: Page) {
    for (const language of this.#languages.toReversed()) {
      await this.#set({ language });
      await page.locator(`html[lang=${language}]`).waitFor({ state: 'attached' });
      await this.#show(name, page);
    }
  }

  async #set(changes: Partial<Settings>) {
    await this.#main.evaluate((given) => chaperone.request('settings:change', given), changes);
  }

  async #go(section: Section) {
    const button = this.#main
      .getByRole('navigation')
      .getByRole('button', { name: this.#t(`${section}.title`), exact: true });
    await button.click();
    await button.and(this.#main.locator('[aria-current=page]')).waitFor();
  }

  /** As a screen reader presses it. The window may close on that before Playwright has its answer. */
  async #press(kind: WindowKind, key: string) {
    const button = await this.#app.button(kind, this.#t(key));
    await button.dispatchEvent('click').catch((error) => {
      if (!error.message.includes('closed')) throw error;
    });
  }

  #click(key: string) {
    return this.#main
      .getByRole('main')
      .getByRole('button', { name: this.#t(key) })
      .last()
      .click();
  }

  async #at(name: string, key: string, page = this.#main) {
    await page.getByText(this.#t(key)).first().waitFor();
    await this.#visit(name, page);
  }

  async #pauseForNote() {
    await this.#press('live', 'common.pause');
    await this.#at('live-paused', 'live.withNote', await this.#app.window('live'));
    await this.#press('live', 'live.withNote');
    await this.#at('compose-note', 'runs.compose.note', await this.#app.window('compose'));
    await this.#press('compose', 'runs.compose.close');
    await this.#press('live', 'common.resume');
  }

  /** A real prompt, whose page is told that it is about the sample. */
  async #confirm(agent: Agent, name: string, looks: object) {
    await this.#dressPrompt(looks);
    const call = agent.do([{ action: 'wait', ms: 0, risk: 'other' }]);
    await this.#prompt(name, 'table' in looks ? 'rows.unsure.yes' : 'prompts.confirm.yes');
    await call;
  }

  #tellMain(more: object) {
    return this.#app.inMain(({ BrowserWindow }, given) => {
      const { webContents } = BrowserWindow.getAllWindows().find((each) => each.webContents.getURL().endsWith('#main'));
      webContents.send = (channel, update) =>
        Object.getPrototypeOf(webContents).send.call(webContents, channel, {
          ...update,
          state: { ...update.state, ...given },
        });
    }, more);
  }

  #dressPrompt(looks: object) {
    return this.#app.inMain(({ BrowserWindow }, given) => {
      const { webContents } = BrowserWindow.getAllWindows().find((each) =>
        each.webContents.getURL().endsWith('#prompt'),
      );
      webContents.send = (channel, update) => {
        const dressed = structuredClone(update);
        const { prompt } = dressed.state.status;
        if (prompt?.kind === 'operate') Object.assign(prompt, given);
        if (prompt?.kind === 'confirm')
          Object.assign(prompt, given, { evidence: { ...prompt.evidence, ...given.evidence } });
        Object.getPrototypeOf(webContents).send.call(webContents, channel, dressed);
      };
    }, looks);
  }

  async #prompt(name: string, answer: string) {
    await this.#app.button('prompt', this.#t(answer));
    await this.#visit(name, await this.#app.window('prompt'));
    await this.#press('prompt', answer);
  }
}
