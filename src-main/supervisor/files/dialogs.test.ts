// Every way of answering an open or save dialog passes the guard on files. The dialog is simulated, and the files are real.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { doAnswering } from '../../../test-support/supervisor/answering.ts';
import { createWorld, elementOf, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'dialogs-')));
afterAll(() => rmSync(root, { recursive: true }));
const at = (name: string) => join(root, name);
for (const folder of ['own', '.ssh', 'Letters']) mkdirSync(at(folder));
for (const name of ['own/settings.json', '.ssh/id', 'notes.txt']) writeFileSync(at(name), 'x');

const RETURN = { action: 'key', key: 'return' };
const choose = (name) => ({ action: 'choose', file: at(name) });
const type = (text) => ({ action: 'type', text });
const click = (text) => ({ action: 'click', at: { text } });

/** `taken` lists the paths that the dialog was answered with. */
async function start({ app = 'Mousepad', title = 'Open', hasTree = true, picksFile = 'dialog' } = {}) {
  const field = elementOf('field', 'Name', { value: '', focused: true });
  const button = (text, y) =>
    elementOf('button', text, { isDefault: text === title, box: { x: 5, y, width: 30, height: 10 } });
  const entry = elementOf('cell', 'keys', { box: { x: 5, y: 17, width: 30, height: 6 } });
  const readers = hasTree ? [treeOf({ e: [field, entry, button('Cancel', 25), button(title, 45)] })] : [];
  const world = createWorld({ readers, ownFolder: at('own') });
  const { screen } = world;
  Object.assign(screen.windows[0], { app, title, kind: 'dialog', picksFile });
  const taken = [];
  screen.hook = (what) => {
    if (what === 'down a' && screen.held.has('ctrl')) field.value = '';
    if (/^type [^\n]/.test(what)) field.value += what.slice(5);
    if (['down return', 'type \n'].includes(what) || (what === 'down left' && screen.pointer.y > 40))
      taken.push(field.value);
  };
  const agent = await world.operator();
  return { world, field, taken, run: (steps, yes?) => doAnswering(world, agent, steps, yes) };
}

describe.each([
  ['choose', (name) => [{ ...choose(name), timeoutMs: 100 }]],
  ['a typed path and its Return', (name) => [type(`${at(name)}\n`)]],
  ['a filled path and the Return key', (name) => [{ action: 'fill', text: at(name) }, RETURN]],
  ['a typed path and the button', (name, button) => [type(at(name)), click(button)]],
])('%s', (_, steps) => {
  test('cannot reach Chaperone’s own folder', async () => {
    const { run, taken } = await start({ title: 'Save' });
    expect([(await run(steps('own/settings.json', 'Save'))).block?.reason, taken]).toEqual(['off-limits', []]);
  });

  test.each([
    ['notes.txt', 'Open', 'Mousepad', []],
    ['new.txt', 'Save', 'Mousepad', []],
    ['.ssh/id', 'Open', 'Mousepad', ['other']],
    ['.bashrc', 'Save', 'Mousepad', ['other']],
    ['notes.txt', 'Save', 'Mousepad', ['overwrite']],
    ['notes.txt', 'Open', 'Slack', ['send']],
    ['notes.txt', 'Open', 'Xdg-desktop-portal-gtk', ['other']],
  ])('with %s, to %s in %s, asks %j', async (name, title, app, expected) => {
    const { run, taken } = await start({ title, app });
    const { risks, asked } = await run(steps(name, title));
    expect([risks, taken]).toEqual([expected, [at(name)]]);
    for (const { evidence } of asked) expect(evidence.file.path).toBe(at(name));
  });
});

describe('a dialog that holds no full path', () => {
  const twice = { ...click('keys'), count: 2 };

  test.each([
    ['Open', [click('keys'), click('Open')]],
    ['Open', [twice]],
    ['Open', [type('id\n')]],
    ['Save', [twice]],
    ['Save', [click('keys'), { action: 'fill', text: 'new.txt' }, RETURN]],
    ['Save', [{ action: 'key', key: 'alt+up' }, type('new.txt'), click('Save')]],
    ['Save', [type('.bashrc\n')]],
    ['Save', [type('../bin/tool\n')]],
  ])('asks before %s takes a file by %j', async (title, steps) => {
    const { run, taken } = await start({ title });
    const { asked, block } = await run(steps, false);
    expect([asked.map(({ evidence }) => evidence.file?.why), block?.reason, taken]).toEqual([
      ['unknown-folder'],
      'denied',
      [],
    ]);
  });

  test('takes a double click with one Confirm', async () => {
    const { run, world } = await start();
    const { risks, block } = await run([twice]);
    expect([risks, block, world.input().filter((what) => what === 'down left').length]).toEqual([
      ['other'],
      undefined,
      2,
    ]);
  });

  test('saves unasked under a plain name, in the folder that the app chose', async () => {
    const { run, taken } = await start({ title: 'Save' });
    expect([(await run([click('Name'), type('new.txt\n')])).risks, taken]).toEqual([[], ['new.txt']]);
  });
});

test('with no tree, the typed path is the one that is judged', async () => {
  const { run, taken } = await start({ hasTree: false });
  expect([(await run([type(`${at('own/settings.json')}\n`)])).block?.reason, taken]).toEqual(['off-limits', []]);
});

test('the background browser’s own panel takes no file from Chaperone’s folder either', async () => {
  const { run } = await start({ app: 'Chromium', title: 'Next', picksFile: 'upload' });
  expect((await run([type(at('own/settings.json')), click('Next')])).block?.reason).toBe('off-limits');
});

test('going to a folder, and cancelling, ask nothing', async () => {
  const { run } = await start({ app: 'Firefox' });
  const { risks, block } = await run([type(`${at('Letters')}\n`), type('/../.ssh/id'), click('Cancel')]);
  expect([risks, block]).toEqual([[], undefined]);
});

test.each([[RETURN], [click('Open')]])('a file that was refused is not then taken by %j', async (step) => {
  const { run, taken, field } = await start();
  expect((await run([choose('.ssh/id')], false)).block.reason).toBe('denied');
  // A Mac's dialog keeps the file selected, and shows no path.
  for (field.value of [at('.ssh/id'), '']) expect((await run([step])).block?.reason).toBe('denied');
  expect(taken).toEqual([]);
});

test('after a refusal, another file can still be chosen', async () => {
  const { run, taken } = await start();
  await run([choose('.ssh/id')], false);
  await run([{ ...choose('notes.txt'), timeoutMs: 100 }]);
  expect(taken).toEqual([at('notes.txt')]);
});

test('a dialog that asks for an output file may write it', async () => {
  const { run } = await start({ title: 'Select output file' });
  expect((await run([choose('notes.txt')], false)).risks).toEqual(['overwrite']);
});

test.each(['file://127.0.0.1/etc/passwd', 'file:///tmp/a%0Ab.txt'])(
  'the address %s names no file to open',
  async (url) => {
    const { run, world } = await start();
    expect([(await run([{ action: 'open', url }])).block?.reason, world.input()]).toEqual(['invalid', []]);
  },
);

describe('on a Mac', () => {
  /** A stand-in for the system's panel. One that another toolkit draws has no "Go to Folder". */
  async function startPanel(answer, hasGoTo = true) {
    const below = (y) => ({ box: { x: 5, y, width: 30, height: 5 } });
    const [name, goTo] = ['Save As:', ''].map((text) => elementOf('field', text, { value: '', focused: true }));
    const places = [elementOf('heading', 'Favorites', below(20)), elementOf('cell', 'Desktop', below(30))];
    const button = elementOf('button', answer, { ...below(50), isDefault: true });
    const world = createWorld({ readers: [treeOf({ e: [name, ...places, button], g: [goTo] })], ownFolder: at('own') });
    const { screen } = world;
    world.surface.mod = 'cmd';
    Object.assign(screen.windows[0], { app: 'TextEdit', title: '', kind: 'dialog' });
    const taken = [];
    screen.hook = (what) => {
      const field = screen.front === 'g' ? goTo : name;
      if (what === 'down g' && hasGoTo) {
        screen.windows.unshift(windowOf('g', 'TextEdit', 0, 10, 'dialog'));
        screen.front = 'g';
      }
      if (what === 'down a') field.value = '';
      if (what.startsWith('type ')) field.value += what.slice(5);
      if (what !== 'down return') return;
      if (field === name) taken.push(join(goTo.value, name.value));
      screen.windows.shift();
      screen.front = screen.windows[0].id;
    };
    const agent = await world.operator();
    return { taken, run: (steps, yes?) => doAnswering(world, agent, steps, yes) };
  }

  test.each([
    ['Open', 'notes.txt', []],
    ['Open', '.ssh/id', ['other']],
    ['Save', 'Letters/new.txt', []],
    ['Save', 'notes.txt', ['overwrite']],
  ])('%s takes %s by way of Go to Folder, and asks %j', async (answer, name, expected) => {
    const { run, taken } = await startPanel(answer);
    const { risks, steps } = await run([choose(name)]);
    expect([risks, steps[0].state, taken]).toEqual([expected, 'verified', [at(name)]]);
  });

  test('a dialog without Go to Folder is not answered before its file is judged', async () => {
    const { run, taken } = await startPanel('Open', false);
    expect([(await run([choose('.ssh/id')], false)).block.reason, taken]).toEqual(['no-effect', []]);
  });
});
