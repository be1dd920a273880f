import { expect, onTestFinished, test } from 'vitest';
import { openThunderbird } from '../../../../test-support/desktop/mail.ts';
import { content, eventually, lines, middle, setUpReader } from '../../../../test-support/readers/rig.ts';

const rig = setUpReader('tree');

test("reads Thunderbird's folders, messages and compose window as content, and says that a long list has more", async () => {
  const inbox = Array.from({ length: 80 }, (_, index) => `Report ${index}`);
  onTestFinished((await openThunderbird(rig.desktop, { inbox })).close);
  await rig.press('me on 127.0.0.1', 'option');
  await rig.chord('right');
  await rig.chord('down');
  const message = async () => (await rig.elements())?.find(({ text, visible }) => visible && text.includes('Report'));
  await eventually(message).toMatchObject({ role: 'option', cell: { column: 0 } });
  await eventually(async () => (await rig.read()).cut).toBe(true);
  await rig.click(middle(await message()));
  await rig.find('Hello');
  expect(lines(content(await rig.elements()))).toEqual(expect.arrayContaining(['option Trash', 'text Hello']));

  await rig.chord('ctrl+n');
  await rig.find('Subject', 'field');
  const draft = lines(content(await rig.elements()));
  expect([draft.includes('field Subject'), draft.includes('button Send')]).toEqual([true, false]);
});
