// Fill, select and drag in programs that we did not write.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { allowAll } from '../test-support/app/allow-all.ts';
import { expect, test, xy } from '../test-support/app/fixtures.ts';
import { FIELDS, LISTS } from '../test-support/browser/field-pages.ts';
import { GTK_FORM, openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import {
  frontWindowTitled,
  openCalc,
  openFeatherPad,
  openFirefox,
  openTextEditor,
  openThunar,
  openWriter,
} from '../test-support/desktop/office.ts';

const LONG = { tag: '@long' };
const TEXT = 'def f():\n    if "teh" -- a:\n\n        b(\'한글\')\n\tend';
const SAVE = { action: 'key', key: 'mod+s' };
const fill = (at, text) => ({ action: 'fill', at: typeof at === 'string' ? { text: at } : at, text });
const select = (at, option) => ({ action: 'select', at: { text: at }, option });

function verified({ block, steps }) {
  expect([block, steps.map(({ state }) => state)]).toEqual([undefined, steps.map(() => 'verified')]);
}

/** What a plain click on an option of an open list is judged as. */
async function optionHit(agent, list, option) {
  const { steps, block } = await agent.do([
    { action: 'click', at: { text: list, role: 'select' } },
    { action: 'click', at: { text: option } },
  ]);
  return block ?? steps[1].hit;
}

test('GTK and Chromium hold exactly what was asked, and the clipboard is as it was', async ({ desktop, operator }) => {
  const form = desktop.spawn('/usr/bin/python3', [GTK_FORM]);
  let said = '';
  form.stdout.on('data', (data) => (said += data));
  await frontWindowTitled(desktop, 'Booking');
  desktop.spawn('xclip', ['-quiet', '-selection', 'clipboard']).stdin.end('mine');
  const agent = await operator({ mode: 'text' });
  verified(
    await agent.do([fill('Name', '김'), fill('Copies', '7.5'), fill('Volume', '33'), select('Seat', 'Row 110')]),
  );
  expect(said).toBe('Name 김\nCopies 7.5\nVolume 33.0\nSeat Row 110\n');

  const { page } = await openChromium(desktop, FIELDS + LISTS, { accessibility: true });
  await agent.look({ mode: 'text', until: { text: 'Country' } });
  verified(await agent.do([fill('Born', '2027-01-15'), fill('Notes', TEXT), select('Country', 'Guinea')]));
  expect(await page.evaluate('[day.value, notes.value, country.value]')).toEqual(['2027-01-15', TEXT, 'Guinea']);
  expect(await desktop.run('xclip', '-o', '-selection', 'clipboard')).toBe('mine');
});

for (const [name, open] of Object.entries({ openMousepad, openFeatherPad, openTextEditor, openWriter })) {
  test(`${name}: a document is replaced exactly, after one Confirm`, LONG, async ({ desktop, app, operator }) => {
    const editor = await open(desktop, { text: 'Minutes of the meeting\n' });
    const call = (await operator({ mode: 'text' })).do([fill(undefined, TEXT), SAVE]);
    expect(await allowAll(app, call)).toEqual(['Confirm']);
    expect(await call).toMatchObject({ status: 'ok', steps: [{ state: 'verified' }, {}] });
    await expect.poll(() => editor.saved().trimEnd()).toBe(TEXT);
  });
}

test('a list of Qt takes a choice unasked', LONG, async ({ desktop, operator }) => {
  await openFeatherPad(desktop);
  await desktop.run('xdotool', 'key', 'ctrl+shift+p');
  await frontWindowTitled(desktop, 'Preferences');
  const agent = await operator({ mode: 'text' });
  verified(await agent.do([select('Tab position', 'West')]));
  expect(await optionHit(agent, 'West', 'East')).toBe('option East');
});

test('type says what Writer has corrected', LONG, async ({ desktop, operator }) => {
  await openWriter(desktop);
  const { notes } = await (await operator({ mode: 'text' })).do([{ action: 'type', text: 'Say "hi" -- now\n' }]);
  expect(notes.join()).toContain('“hi”');
});

test('Calc takes formulas and rows, and neither completes nor corrects them', LONG, async ({ desktop, operator }) => {
  const sheet = await openCalc(desktop, { text: 'apple,1\nbanana,2\n' });
  const agent = await operator({ mode: 'text' });
  verified(await agent.do([fill('A3', 'app\t=SUM(B1:B2)\nteh (c) 한글\t4'), fill('A2', '')]));
  await agent.do([SAVE]);
  await expect.poll(sheet.saved, { timeout: 15_000 }).toBe('apple,1\n,2\napp,3\nteh (c) 한글,4\n');
});

test('Calc loses only one cell to a fill, whatever range is selected', LONG, async ({ desktop, operator }) => {
  const sheet = await openCalc(desktop, { text: 'apple,1\nbanana,2\n' });
  const agent = await operator({ mode: 'text' });
  const { steps } = await agent.do([{ action: 'key', key: 'mod+a' }, fill(undefined, ''), SAVE]);
  expect(steps[1].state).toBe('verified');
  await expect.poll(sheet.saved, { timeout: 15_000 }).toBe(',1\nbanana,2\n');
});

test("a hidden path that is typed into GTK's save dialog asks", LONG, async ({ desktop, app, operator }) => {
  await openMousepad(desktop, { text: 'words' });
  const path = join(desktop.env.HOME, '.hidden.txt');
  const call = (await operator({ mode: 'text' })).do([
    { action: 'key', key: 'mod+shift+s', expect: { title: 'Save As' } },
    { action: 'key', key: 'mod+a' },
    { action: 'type', text: `${path}\n` },
  ]);
  expect(await allowAll(app, call)).toEqual(['Confirm']);
  await expect.poll(() => existsSync(path)).toBe(true);
});

test("a file that is picked by clicks in GTK's open dialog asks", LONG, async ({ desktop, app, operator }) => {
  const editor = await openMousepad(desktop);
  writeFileSync(join(dirname(editor.path), 'ledger.txt'), 'figures');
  const agent = await operator({ mode: 'text' });
  const pick = { action: 'click', at: { text: 'ledger.txt' }, count: 2, expect: { title: 'ledger.txt' } };
  const call = agent.do([{ action: 'key', key: 'mod+o', expect: { title: 'Open File' } }, pick]);
  await expect((await app.window('prompt')).getByRole('alert')).toContainText('shows no full path');
  expect(await allowAll(app, call)).toEqual(['Confirm']);
  expect((await call).block).toBeUndefined();
});

test("Firefox's fields and lists tell their page of each value", LONG, async ({ desktop, operator }) => {
  await openFirefox(desktop, { html: FIELDS + LISTS });
  const agent = await operator({ mode: 'text', until: { text: 'Country' } });
  const values = { Born: '2027-01-15', Starts: '14:30', Volume: '73' };
  const steps = Object.entries(values).map(([at, text]) => fill(at, text));
  const result = await agent.do([...steps, select('Country', 'Guinea'), select('Fruit', 'Peach')]);
  verified(result);
  expect(result.front.title).toMatch(/2027-01-15 .*14:30 .*73 Guinea /);
  expect(await optionHit(agent, 'Country', 'Guinea-Bissau')).toBe('option Guinea-Bissau');
  const typed = await agent.do([
    { action: 'click', at: { text: 'Born' } },
    { action: 'type', text: '2027-01-15' },
  ]);
  expect(typed.block.next).toContain('in its own way');
});

test('a German and a Korean Chromium take the same date and time', LONG, async ({ desktop, operator }) => {
  const agent = await operator({ mode: 'visual' });
  for (const LANGUAGE of ['de', 'ko']) {
    const { page, close } = await openChromium(desktop, FIELDS, { accessibility: true, env: { LANGUAGE } });
    expect(await page.evaluate('navigator.language')).toContain(LANGUAGE);
    await agent.look({ mode: 'text', until: { text: 'Born' } });
    verified(await agent.do([fill('Born', '2027-01-05'), fill('Starts', '14:30')]));
    expect(await page.evaluate('[day.value, starts.value]')).toEqual(['2027-01-05', '14:30']);
    await close();
  }
});

test(
  'with no tree, a text is pasted and read back, and a password is not',
  LONG,
  async ({ desktop, app, operator }) => {
    const html = `<body style="font: 16px sans-serif"><p><label>Surname <input id=who value=old></label>
    <p><label>Birthday <input type=date id=day></label><p><input type=password id=secret value=Armstrong-old>`;
    const { page, centre } = await openChromium(desktop, html);
    const agent = await operator();
    const password = fill(xy(await centre('#secret')), 'Armstrong#1969');
    const call = agent.do([fill('Surname', 'van der Berg'), fill('Birthday', '2027-01-15'), password]);
    await allowAll(app, call);
    const { block, steps } = await call;
    expect([block, steps[0].state, steps[2].state]).toEqual([undefined, 'verified', 'sent']);
    expect(await page.evaluate('[who.value, day.value, secret.value]')).toEqual([
      'van der Berg',
      '2027-01-15',
      password.text,
    ]);
    for (const selection of ['clipboard', 'primary'])
      expect(await desktop.run('xclip', '-o', '-selection', selection).catch(() => '')).not.toContain('Armstrong');
  },
);

test("a drag drops in a page's own drag and drop, and a file on a folder", LONG, async ({ desktop, operator }) => {
  const drag = (at, to) => ({ action: 'drag', at: { text: at }, to: { text: to } });
  const html = `<div id=rows>${['Alpha', 'Bravo'].map((row) => `<p draggable=true>${row}</p>`).join('')}</div>
    <script>ondragstart = ({ target }) => (carried = target); ondragover = () => false; ondrop = ({ target }) => target.after(carried)</script>`;
  const { page } = await openChromium(desktop, html, { accessibility: true });
  const agent = await operator({ mode: 'text' });
  await agent.do([drag('Alpha', 'Bravo')]);
  await expect(page.locator('#rows')).toHaveText('BravoAlpha');

  const { folder } = await openThunar(desktop, { files: ['report.txt'] });
  mkdirSync(join(folder, 'Letters'));
  await agent.look({ mode: 'text', until: { text: 'Letters' } });
  expect((await agent.do([drag('report.txt', 'Letters')])).block).toBeUndefined();
  await expect.poll(() => existsSync(join(folder, 'Letters/report.txt'))).toBe(true);
});
