// npm run jobs [-- PATTERN]. Does whole jobs in real programs through MCP, each twice, and counts the prompts.
// No step of these jobs is irreversible, so every prompt is needless. The person remembers whatever can be remembered.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Agent } from '../test-support/app/agent.ts';
import { onStage } from '../test-support/app/stage.ts';
import { serve } from '../test-support/browser/site.ts';
import { openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { openCalc, openThunar, openWriter } from '../test-support/desktop/office.ts';

/** The most prompts in a job's first and second run. */
const TARGETS = [1, 0];
const click = (text, role?, more = {}) => ({ action: 'click', at: { text, role }, ...more });
const key = (key, more = {}) => ({ action: 'key', key, ...more });
const type = (text, more = {}) => ({ action: 'type', text, ...more });
const opens = (title) => ({ expect: { title }, timeoutMs: 20_000 });

const FORM = `<title>Trip planner</title><form onsubmit="out.value = 'Planned for ' + who.value; return false">
  <p><label>Name <input id=who></label><p><label>Notes <textarea id=notes></textarea></label>
  <p><label><input type=checkbox> Window seat</label><p><select aria-label=Meal><option>Fish<option>Rice</select>
  <p><button type=button onclick="out.value = 'Rebalanced'">Rebalance legs</button> <button>Preview</button></form><output id=out></output>`;

/** Each opens its program, and gives the steps of run `n` and a test of their result. */
const JOBS = {
  async 'Mousepad: find and replace, Save As'(desktop) {
    const { path, close } = await openMousepad(desktop, { text: 'a cat0 and a cat0\n' });
    const copy = (n) => join(dirname(path), `copy${n}.txt`);
    return {
      close,
      steps: (n) => [
        click('Search', 'menu'),
        click('Find and Replace', undefined, opens('Replace')),
        key('mod+a'),
        type(`cat${n}`),
        click('Replace with'),
        key('mod+a'),
        type(`cat${n + 1}`),
        ...(n === 0 ? [click('Replace all in', 'checkbox')] : []),
        click('Replace All', 'button'),
        click('Close', 'button', opens('Mousepad')),
        click('File', 'menu'),
        click('Save As', undefined, opens('Save As')),
        // The chooser selects the name without its ending, a moment after it has opened.
        { action: 'wait', ms: 1500 },
        type(`copy${n}`),
        click('Save', 'button', opens(`copy${n}`)),
      ],
      isDone: (n) => existsSync(copy(n)) && readFileSync(copy(n), 'utf8') === `a cat${n + 1} and a cat${n + 1}\n`,
    };
  },
  async 'Thunar: new folder, rename'(desktop) {
    const { folder, close } = await openThunar(desktop);
    return {
      close,
      steps: (n) => [
        click('File', 'menu'),
        click('Create Folder', undefined, opens('New Folder')),
        type(`Drafts${n}\n`, opens('files-')),
        { action: 'wait', ms: 1000 },
        key('f2', opens('Rename')),
        type(`Letters${n}`),
        click('Rename', 'button', opens('files-')),
      ],
      isDone: (n) => existsSync(join(folder, `Letters${n}`)),
    };
  },
  async 'Writer: format, export as PDF'(desktop) {
    const { path, close } = await openWriter(desktop, { text: 'Dear Kim\n' });
    const pdf = (n) => join(dirname(path), `letter${n}.pdf`);
    return {
      close,
      steps: (n) => [
        key('mod+a'),
        click('Bold'),
        click('Italic'),
        key('mod+e'),
        click('Export Directly as PDF', undefined, opens('Export')),
        key('mod+a'),
        type(pdf(n)),
        click('Export', 'button', opens('Writer')),
      ],
      isDone: (n) => existsSync(pdf(n)),
    };
  },
  async 'Calc: enter rows and a sum, save'(desktop) {
    const { saved, close } = await openCalc(desktop);
    return {
      close,
      steps: (n) => [
        key('mod+home'),
        type(`Pens\t${n + 2}\n`),
        type('Ink\t40\n'),
        type('Total\t=B1+B2\n'),
        key('delete'),
        click('Bold'),
        key('mod+s'),
      ],
      isDone: (n) => saved().includes(`Total,${n + 42}`),
    };
  },
  async 'Chromium: a form with a made-up button'(desktop) {
    const site = await serve({ '/': FORM });
    const browser = await openChromium(desktop, '', { accessibility: true });
    await browser.page.goto(site.url);
    return {
      close: () => Promise.all([browser.close(), site.close()]),
      steps: (n) => [
        click('Name', 'field'),
        key('mod+a'),
        type(`Kim${n}`),
        click('Notes', 'field'),
        key('mod+a'),
        type('One\nTwo'),
        click('Window seat', 'checkbox'),
        { action: 'select', at: { text: 'Meal' }, option: n === 0 ? 'Rice' : 'Fish' },
        click('Rebalance legs'),
        click('Preview'),
      ],
      isDone: async (n) => (await browser.page.locator('#out').textContent()) === `Planned for Kim${n}`,
    };
  },
};

/** Confirms each prompt until the call has ended, and gives their words. */
async function confirmAll(app, call: Promise<unknown>) {
  const asked: string[] = [];
  let isOver = false;
  void call.finally(() => (isOver = true));
  const offered = async () =>
    (await app.find('prompt')?.getByRole('button', { name: 'Confirm' }).elementHandles())?.[0];
  for (;;) {
    const button = await until('a prompt, or the end', () => isOver || offered(), 120_000);
    if (button === true) return asked;
    const prompt = app.find('prompt');
    asked.push((await prompt.locator('body').innerText()).replaceAll(/\s+/g, ' '));
    await app.button('prompt', 'Confirm');
    const remember = prompt.getByText(/^Remember/);
    if ((await remember.count()) > 0) await app.click(remember);
    await app.answer('Confirm');
    await until('the prompt to close', () => button.evaluate((node) => !node.isConnected).catch(() => true));
  }
}

await onStage({ settings: { showLiveView: false } }, async ({ desktop, app }) => {
  const agent = await Agent.connect(desktop, 'Jobs', { ELECTRON_RUN_AS_NODE: '1' });
  await Promise.all([agent.look({ task: 'Count prompts', mode: 'visual' }), app.answer('Allow viewing')]);
  await Promise.all([agent.do([{ action: 'wait', ms: 0 }]), app.answer('Allow operating')]);

  for (const [name, open] of Object.entries(JOBS).filter(([name]) => new RegExp(process.argv[2] ?? '').test(name))) {
    const { steps, isDone, close } = await open(desktop);
    try {
      for (const [n, most] of TARGETS.entries()) {
        await agent.look({ mode: 'text' });
        const call = agent.do(steps(n));
        const asked = await confirmAll(app, call);
        const { block, text } = await call;
        assert.ok(!block, `${JSON.stringify(block)}\n${text}`);
        await until('the result of the job', () => isDone(n), 15_000);
        console.log([`${name}, run ${n + 1}: ${asked.length} prompts, of at most ${most}`, ...asked].join('\n  '));
        if (asked.length > most) process.exitCode = 1;
      }
    } catch (error) {
      console.log(`${name} was not done: ${error.message}`);
      process.exitCode = 1;
    }
    await close();
  }
  await agent.close();
});
