// The real supervisor over the macOS surface. The system under the surface is a stand-in, and so is the tree reader.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { ARM_MS } from '../../src-shared/events.ts';
import {
  compileMac,
  listed,
  LOCKED,
  NOTE,
  rect,
  signal,
  withMenuBar,
  WRITE_BMP,
} from '../../test-support/macos/mac.ts';
import { systemClock } from './clock.ts';
import { createWorld, treeOf } from '../../test-support/supervisor/world.ts';

const openMac = compileMac();
const WORKS = `${WRITE_BMP}; bmp 1512 982 255`;
const HANGS = 'exec sleep 60';
const TYPE = [{ action: 'type', text: 'abc' }];

const [APPLE, FILE] = [rect(10, 0, 30, 24), rect(100, 0, 40, 24)];
const MENU_BAR = {
  windows: [listed(5, 88, 'Window Server', 24, rect(0, 0, 1512, 24)), NOTE],
  apps: { 7: withMenuBar(APPLE, FILE) },
};
/** As large as the area after `-R`. */
const FITS = `${WRITE_BMP}; bmp $(echo "$*" | sed -E 's/.*-R ?[0-9]+,[0-9]+,([0-9]+),([0-9]+).*/\\1 \\2/') 255`;

const titles = [
  { role: 'menu', text: 'Apple', box: APPLE },
  { role: 'menu', text: 'File', box: FILE },
  { role: 'text', text: 'Buy milk', box: rect(120, 140, 80, 20) },
];
const tree = {
  ...treeOf({}),
  read: async () => ({ elements: titles.map((title) => ({ ...title, visible: title.box })) }),
  focused: async () => undefined,
  at: async () => undefined,
};

/** A client whose every prompt is answered with yes. */
async function start(scene, screencapture = WORKS) {
  const pictures = { thumbnail: () => Promise.reject('Failed to get sources.') };
  const stand = await openMac(scene, { pictures, times: screencapture === HANGS ? { timeoutMs: 100 } : {} });
  stand.script('screencapture', screencapture);
  const { door, controls } = createWorld({ surface: stand.desktop, readers: [tree], clock: systemClock });
  onTestFinished(() => controls.stop());
  controls.subscribe(({ status }) => {
    if (status?.prompt) void sleep(ARM_MS + 20).then(() => controls.answer(status.prompt.id, true));
  });
  const session = door.connect({ kind: 'mcp', name: 'agent' });
  return {
    ...stand,
    look: (more = {}) => session.look({ task: 'Read the note', ...more }, signal),
    click: async ({ result }, text) =>
      (await session.do({ frameId: result.frameId, steps: [{ action: 'click', at: { text } }] }, signal)).result,
    do: async ({ result }, ...steps) => (await session.do({ frameId: result.frameId, steps }, signal)).result,
    type: async ({ result }) => (await session.do({ frameId: result.frameId, steps: TYPE }, signal)).result,
  };
}

test.each([
  ['lacks permission', { mayRecord: false }, WORKS, 'Screen Recording'],
  ['has lost its permission', { windows: [{ ...NOTE, title: undefined }] }, WORKS, 'Screen Recording'],
  ['fails', {}, 'echo "could not create image" >&2; exit 1', 'could not create image'],
  ['is empty', {}, ': > "$last"', 'no picture'],
  ['hangs', {}, HANGS, 'could not be captured'],
])('when capture %s, a limit says so, there is no picture, and text still answers', async (_, scene, code, words) => {
  const { result, picture } = await (await start(scene, code)).look();
  expect(picture).toBeUndefined();
  expect(result).toMatchObject({ status: 'ok', text: expect.stringContaining('Buy milk') });
  expect(result.limits).toContainEqual(expect.stringMatching(`^No picture: .*${words}`));
});

test('a lock between look and do blocks the call, and nothing is sent', async () => {
  const { look, type, mac, events, mouse } = await start({});
  const seen = await look();
  expect(seen.picture).toBeDefined();
  mac.set({ session: LOCKED });
  expect(await type(seen)).toMatchObject({ block: { reason: 'screen-locked' }, steps: [{ state: 'not-run' }] });
  expect([events(), mouse.setPosition.mock.calls]).toEqual([[], []]);
});

test('a fill of what no reader names is one paste, after which the pasteboard is as it was', async () => {
  const stand = await start({}, FITS);
  const result = await stand.do(await stand.look(), { action: 'fill', text: 'one\ntwo' });
  expect(result).toMatchObject({ status: 'ok', steps: [{ state: 'sent' }] });
  expect(stand.clipboard).toMatchObject({ borrowed: ['one\ntwo'], text: 'old secret' });
  // Type 10 is a key that goes down, and the codes are those of A and V.
  expect(stand.events().flatMap(({ type, code }) => (type === 10 ? [code] : []))).toEqual([0, 9]);
});

test('a lock from before the launch gives no frame and no text', async () => {
  const { look, calls } = await start({ session: LOCKED });
  const { result, picture } = await look();
  expect(result.block.reason).toBe('screen-locked');
  expect([picture, result.frameId, result.text, calls('screencapture')]).toEqual([undefined, undefined, undefined, []]);
});

test('without Accessibility the call says how to mend it, and nothing is sent', async () => {
  const { look, type, events } = await start({ trusted: false });
  const { block } = await type(await look());
  expect(block).toMatchObject({ reason: 'no-permission', next: expect.stringContaining('Accessibility') });
  expect(events()).toEqual([]);
});

test.each([
  ['File', undefined, [{ x: 120, y: 12 }]],
  ['File', ['메모'], [{ x: 120, y: 12 }]],
  ['Apple', undefined, [{ x: 25, y: 12 }]],
  ['Apple', ['메모'], [], 'off-limits'],
])('a click on %s in the menu bar, above the window, with apps %j', async (text, apps, presses, reason) => {
  const { look, click, events } = await start(MENU_BAR, FITS);
  const { block } = await click(await look({ apps }), text);
  expect(block?.reason, block?.message).toBe(reason);
  expect(events().filter(({ type }) => type === 1)).toMatchObject(presses);
});
