import { afterAll, expect, test } from 'vitest';
import { openMousepad } from '../../../../test-support/desktop/apps.ts';
import { setUpRig } from '../../../../test-support/x11/rig.ts';
import { x11Clipboard } from './clipboard.ts';

const rig = setUpRig();
const clipboard = x11Clipboard();
afterAll(() => clipboard.close());
const xclip = (selection, target = 'UTF8_STRING') =>
  rig.desktop.run('xclip', '-o', '-selection', selection, '-t', target).catch(() => undefined);

async function copy(text, target = 'UTF8_STRING') {
  rig.desktop.spawn('xclip', ['-quiet', '-selection', 'clipboard', '-t', target]).stdin.end(text);
  await expect.poll(() => xclip('clipboard', target).then((now) => now === text), { timeout: 15_000 }).toBe(true);
}

test('an empty clipboard is empty again, and what the person copies meanwhile stays', async () => {
  await clipboard.offer('lent');
  await clipboard.giveBack();
  expect(await xclip('clipboard', 'TARGETS')).toBeUndefined();
  await clipboard.offer('lent');
  await copy('newer');
  await clipboard.giveBack();
  expect(await xclip('clipboard')).toBe('newer');
});

test('a large content in a format of its own comes back whole', async () => {
  const large = '0123456789'.repeat(100_000);
  await copy(large, 'application/x-drawing');
  await clipboard.offer('lent');
  await clipboard.giveBack();
  expect((await xclip('clipboard', 'application/x-drawing')) === large).toBe(true);
});

test("an app pastes the marked text and tells what it selects, and all of the person's formats come back", async () => {
  const editor = await openMousepad(rig.desktop, { text: 'my words' });
  const formats = async () =>
    (await xclip('clipboard', 'TARGETS'))?.split('\n').filter((name) => !/TARGETS|MULTIPLE|TIMESTAMP/.test(name));
  for (const chord of ['ctrl+a', 'ctrl+c']) await rig.chord(chord);
  await expect.poll(() => xclip('clipboard'), { timeout: 15_000 }).toBe('my words');
  const before = await formats();
  const window = await rig.surface.front();

  await clipboard.offer('one\n둘');
  expect(await xclip('clipboard', 'x-kde-passwordManagerHint')).toBe('secret');
  await xclip('clipboard');
  expect(await clipboard.wasRead(window, 0)).toBe(false);
  await rig.chord('ctrl+v');
  expect(await clipboard.wasRead(window, 15_000)).toBe(true);
  await rig.expectSaved(editor, 'one\n둘');
  expect(await clipboard.textSelectedBy(() => rig.chord('ctrl+a'), 15_000)).toBe('one\n둘');
  await clipboard.giveBack();

  expect(before.length).toBeGreaterThan(3);
  expect([await formats(), await xclip('clipboard')]).toEqual([before, 'my words']);
  expect(await xclip('primary')).not.toBe('one\n둘');
});
