// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { expect, test, vi } from 'vitest';
import { FRENCH } from '../../../../../test-support/macos/layouts.ts';
import { compileMac } from '../../../../../test-support/macos/mac.ts';
import { element } from '../../../../../test-support/macos/stand-in.ts';

const openMac = compileMac();
const TEXT = 'a@한글_: É 😀';

const field = (attributes) => ({ apps: { 7: element({ AXFocusedUIElement: element(attributes) }) } });
const HUNG = { apps: { 7: element({ hung: 1 }) } };
const korean = (value) => ({ inputMethod: true, ...field({ AXValue: value }) });
const presses = (events) => events().filter(({ type }) => type === 10);
const pasted = (events, count) => vi.waitFor(() => expect(presses(events)).toHaveLength(count), 20_000);

function typing(check = async () => {}) {
  const stop = new AbortController();
  const counts = [];
  return { signal: stop.signal, stop, check, counts, sent: (chars) => counts.push(chars) };
}

/** Resolves once the surface has asked about the field `times` more times, so it has had its chance to restore. */
async function polls(mac, times) {
  const asked = () => mac.call('int StandInMessages()');
  const start = asked();
  await vi.waitFor(() => expect(asked()).toBeGreaterThanOrEqual(start + times), 20_000);
}

test.each([{}, { layout: FRENCH }])(
  'under a plain layout, keys carry the exact text without Caps Lock',
  async (scene) => {
    const { desktop, events, clipboard } = await openMac(scene);
    const progress = typing();
    await desktop.type(TEXT, progress);
    expect(presses(events).map(({ text }) => text)).toEqual(Array.from(TEXT));
    expect(presses(events).filter(({ flags }) => flags & 0x1_0000)).toEqual([]);
    expect([progress.counts, clipboard.borrowed]).toEqual([Array(10).fill(1), []]);
  },
);

test('a new line is Return, a tab is Tab, and a held Command makes no shortcut of text', async () => {
  const { desktop, events } = await openMac();
  await desktop.key('cmd', true);
  await desktop.type('q\n\t', typing());
  expect(presses(events)).toMatchObject([
    { code: 0x0c, text: 'q', flags: 0 },
    { code: 0x24, text: '', flags: 0 },
    { code: 0x30, text: '', flags: 0 },
  ]);
});

test('stops at the character whose check throws', async () => {
  const { desktop, events } = await openMac();
  const progress = typing(async () => {
    if (progress.counts.length === 3) throw new Error('front-changed');
  });
  await expect(desktop.type('abcdef', progress)).rejects.toThrow('front-changed');
  expect(events()).toHaveLength(6);
});

test('under 2-Set Korean each line is pasted, and stays on the clipboard until the field shows it', async () => {
  const { desktop, mac, events, clipboard } = await openMac(korean('<>'));
  const progress = typing();
  const typed = desktop.type(`${TEXT}\n둘`, progress);
  await pasted(events, 1);
  mac.set(field({ AXValue: `another field with ${TEXT} in it` }));
  await polls(mac, 9);
  expect(clipboard.text).toBe(TEXT);

  mac.set(field({ AXValue: `<${TEXT}>` }));
  await pasted(events, 3);
  expect(clipboard.text).toBe('둘');
  mac.set(field({ AXValue: `<${TEXT}둘>` }));
  await typed;
  expect(presses(events).map(({ code, flags }) => [code, flags])).toEqual([
    [9, 0x10_0008],
    [0x24, 0],
    [9, 0x10_0008],
  ]);
  expect([clipboard.text, progress.counts, events().at(-1).flags]).toEqual(['old secret', [10, 1, 1], 0]);
});

test('a field that never changes gets one paste, and the clipboard comes back after the grace', async () => {
  const { desktop, events, clipboard } = await openMac(korean('read-only'), { times: { graceMs: 50 } });
  await desktop.type('한글', typing());
  expect([presses(events).length, clipboard.text]).toEqual([1, 'old secret']);
});

test('a hung app is reported, and the old content stays away until the app answers again', async () => {
  const { desktop, mac, clipboard } = await openMac(korean(''), { times: { graceMs: 100, patienceMs: 400 } });
  const hangsAtPaste = typing(async () => mac.set(HUNG));
  await expect(desktop.type('한글', hangsAtPaste)).rejects.toThrow('has not taken the pasted text');
  expect(clipboard.text).toBe('한글');
  mac.set(field({}));
  await vi.waitFor(() => expect(clipboard.text).toBe('old secret'), 20_000);
});

test('Stop ends typing at once, but the clipboard still waits for the paste', async () => {
  const { desktop, mac, events, clipboard } = await openMac(korean(''));
  const progress = typing();
  const typed = desktop.type('한글', progress);
  await pasted(events, 1);
  progress.stop.abort(new Error('stopped'));
  await expect(typed).rejects.toThrow('stopped');
  await polls(mac, 9);
  expect(clipboard.text).toBe('한글');
  mac.set(field({ AXValue: '한글' }));
  await vi.waitFor(() => expect(clipboard.text).toBe('old secret'), 20_000);
});

test('a failed check before a paste sends nothing and gives the clipboard back', async () => {
  const { desktop, events, clipboard } = await openMac(korean(''));
  const refusing = typing(() => Promise.reject(new Error('user-active')));
  await expect(desktop.type('한글', refusing)).rejects.toThrow('user-active');
  expect([events(), clipboard.text]).toEqual([[], 'old secret']);
});

test('under an input method, spaces alone go as the Space key, which can press a button', async () => {
  const { desktop, events, clipboard } = await openMac(korean(''), { times: { graceMs: 50 } });
  await desktop.type(' \t  \n 가', typing());
  expect(presses(events).map(({ code }) => code)).toEqual([0x31, 0x30, 0x31, 0x31, 0x24, 9]);
  expect(clipboard.borrowed).toEqual([' 가']);
});

test('a password never goes on the clipboard', async () => {
  const scene = { inputMethod: true, secureInput: true, ...field({ AXSubrole: 'AXSecureTextField' }) };
  const { desktop, events, clipboard } = await openMac(scene);
  await desktop.type('pw1', typing());
  expect([presses(events).map(({ text }) => text), clipboard.borrowed]).toEqual([['p', 'w', '1'], []]);
});
