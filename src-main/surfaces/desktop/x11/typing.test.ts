import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openChromium, openMousepad } from '../../../../test-support/desktop/apps.ts';
import { Connection } from './connection.ts';
import { Keymap } from './keymap.ts';
import { keyboardState } from './locks.ts';
import { signal, setUpRig } from '../../../../test-support/x11/rig.ts';
import { findXtestDevices } from './xtest.ts';

const rig = setUpRig();
const MIXED = 'a@한글_: É 😀\nHi yzqa 12 #"<>{|}~^` é ß Яя\tEND';
const syllables = (count) => Array.from({ length: count }, (_, i) => String.fromCodePoint(0xac00 + i * 29));
const LONG = syllables(200)
  .map((syllable, i) => `${syllable}${'aB@é'[i % 4]}${i % 10} `)
  .join('');

const keymap = () => rig.desktop.run('xkbcomp', '-w', '0', rig.desktop.env.DISPLAY, '-');
const layout = (name) => rig.desktop.run('setxkbmap', '-layout', name, '-option', '', '-option', 'grp:sclk_toggle');

function state() {
  const x = new Connection();
  const found = keyboardState(x);
  x.close();
  return found;
}

afterEach(async () => {
  expect(rig.person.held().keys).toEqual([]);
  if (state().locked) rig.person.press('Caps_Lock');
  if (state().group) rig.person.press('ISO_Next_Group');
  await layout('us');
});

const SETUPS = [
  ['us', [], { group: 0, locked: 0 }],
  ['us', ['Caps_Lock'], { group: 0, locked: 2 }],
  ['de', [], { group: 0, locked: 0 }],
  ['fr', ['Caps_Lock'], { group: 0, locked: 2 }],
  ['us,ru', ['ISO_Next_Group'], { group: 1, locked: 0 }],
];

async function setUp(name, keys) {
  await layout(name);
  for (const key of keys) rig.person.press(key);
}

describe('in mousepad', () => {
  let editor;
  beforeAll(async () => {
    editor = await openMousepad(rig.desktop);
    return editor.close;
  });

  test.each(SETUPS)('text and shortcuts are exact under %s %j, which stays as it was', async (name, keys, locks) => {
    await setUp(name, keys);
    await rig.chord('ctrl+a');
    const before = await keymap();
    const text = `${name}${keys} ${MIXED}`;
    expect(await rig.type(text)).toEqual({ chars: [...text].length, error: undefined });
    await rig.expectSaved(editor, text);
    expect(await keymap()).toBe(before);
    expect(state()).toMatchObject(locks);
  });

  test("text is exact when the person's keyboard has a layout of its own", async () => {
    const device = await rig.desktop.run('xinput', 'list', '--id-only', 'Xvfb keyboard');
    await rig.chord('ctrl+a');
    await rig.desktop.run('setxkbmap', '-device', device, '-layout', 'de');
    rig.person.press('Shift_L');
    await rig.type(MIXED);
    await rig.expectSaved(editor, MIXED);
  });

  test('keys that a killed process left on loan are taken back', async () => {
    await rig.chord('ctrl+a');
    const before = await keymap();
    const x = new Connection();
    const abandoned = new Keymap(x, findXtestDevices(x).keyboard);
    abandoned.lend(Array.from({ length: abandoned.room }, (_, i) => 0x100b000 + i));
    x.close();
    expect(await keymap()).not.toBe(before);
    await rig.type('되찾기');
    await rig.expectSaved(editor, '되찾기');
    expect(await keymap()).toBe(before);
  });

  test('the clipboard is neither pasted nor changed', async () => {
    const owner = rig.desktop.spawn('xclip', ['-quiet', '-selection', 'clipboard']);
    owner.stdin.end('old secret');
    const clipboard = () => rig.desktop.run('xclip', '-o', '-selection', 'clipboard');
    await expect.poll(clipboard, { timeout: 15_000 }).toBe('old secret');
    await rig.chord('ctrl+a');
    await rig.type(LONG);
    await rig.expectSaved(editor, LONG);
    expect(await clipboard()).toBe('old secret');
  });

  test('a failed check stops the text at that character', async () => {
    await rig.chord('ctrl+a');
    const before = await keymap();
    const stop = new Error('stop');
    let checks = 0;
    const check = async () => {
      if (++checks > 101) throw stop;
    };
    expect(await rig.type(LONG, { check })).toEqual({ chars: 101, error: stop });
    await rig.expectSaved(editor, LONG.slice(0, 101));
    await expect.poll(keymap).toBe(before);
  });

  test('an abort returns while the app is frozen, and what went out is still exact', async () => {
    await rig.chord('ctrl+a');
    await rig.surface.drain(signal);
    const before = await keymap();
    const abort = new AbortController();
    const text = syllables(150).join('');
    let chars = 0;
    const sent = () => {
      if (++chars === 1) rig.desktop.freeze(editor.process);
      if (chars === 20) abort.abort(new Error('stopped'));
    };
    const { error } = await rig.type(text, { signal: abort.signal, sent });
    editor.process.kill('SIGCONT');
    expect(error.message).toBe('stopped');
    await rig.expectSaved(editor, text.slice(0, 20));
    await expect.poll(keymap).toBe(before);
  });

  test.each(['a\u0007', 'a\ud800'])('%j is refused before anything goes out', async (text) => {
    const { chars, error } = await rig.type(text);
    expect([chars, error.message]).toEqual([0, expect.stringContaining('not a character')]);
  });

  test('nothing is typed while a modifier is held', async () => {
    await rig.surface.key('ctrl', true);
    const { chars, error } = await rig.type('q');
    await rig.surface.key('ctrl', false);
    expect([chars, error.message]).toEqual([0, expect.stringContaining('modifier')]);
  });
});

describe('in Chromium', () => {
  let page;
  const value = () => expect.poll(() => page.inputValue('textarea'), { timeout: 30_000 });
  beforeAll(async () => {
    const browser = await openChromium(rig.desktop, '<textarea autofocus></textarea>');
    page = browser.page;
    await page.waitForFunction(() => document.hasFocus() && document.activeElement.matches('textarea'));
  });
  afterEach(() => page.fill('textarea', ''));

  test.each(SETUPS)('text and chords are exact under %s %j', async (name, keys) => {
    await setUp(name, keys);
    const text = MIXED.replace('\t', '');
    await rig.type(text);
    await value().toBe(text);

    await page.evaluate(() => {
      window.seen = [];
      onkeydown = (event) => {
        event.preventDefault();
        if (event.key.length === 1) seen.push(`${event.ctrlKey ? 'ctrl+' : ''}${event.key}`);
      };
    });
    const chords = ['ctrl+s', 'ctrl+z', 'ctrl++', 'ctrl+1', 'ctrl+/', 'a', '@'];
    for (const chord of chords) await rig.chord(chord);
    await expect.poll(() => page.evaluate(() => seen), { timeout: 15_000 }).toEqual(chords);
    await page.evaluate(() => (onkeydown = null));
  });

  test('800 mixed characters reach a slow field exactly', async () => {
    await page.evaluate(() => {
      oninput = () => {
        for (const end = performance.now() + 3; performance.now() < end;);
      };
    });
    expect(await rig.type(LONG)).toEqual({ chars: 800, error: undefined });
    await value().toBe(LONG);
  });

  test('long text does not run far ahead of a slow page, so little of it is left to appear after a stop', async () => {
    await page.evaluate(() => {
      window.times = [];
      oninput = () => {
        for (const end = times[times.push(Date.now()) - 1] + 5; Date.now() < end;);
      };
    });
    await rig.type('a'.repeat(1_000));
    const sentAt = Date.now();
    await value().toHaveLength(1_000);
    expect((await page.evaluate('times')).filter((at) => at > sentAt).length).toBeLessThan(400);
  });
});
