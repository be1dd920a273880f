import { beforeAll, expect, test } from 'vitest';
import { openChromium, openMousepad } from '../../../../test-support/desktop/apps.ts';
import { until } from '../../../../test-support/desktop/desktop.ts';
import { startHangul } from '../../../../test-support/desktop/hangul.ts';
import { setUpRig } from '../../../../test-support/x11/rig.ts';

const rig = setUpRig();
const ASCII = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i)).join('');
const TEXT = `a@한글_: É 😀\n${ASCII}\n안녕하세요 Hello 끝`.repeat(3);
const env = { GTK_IM_MODULE: 'ibus' };
const patience = { timeout: 15_000 };

/** The person types the keys that spell 한 in Hangul mode, which proves that the mode is on. */
const personTypesHan = () => ['g', 'k', 's', 'space'].forEach((key) => rig.person.press(key));

beforeAll(() => startHangul(rig.desktop));

/** An app connects to the input method some time after its window shows. */
async function untilHangul(read: () => Promise<string>) {
  await until('Hangul mode', async () => {
    rig.person.press('Control_L', 'a');
    personTypesHan();
    return until('the keys', async () => (await read()) === '한 ', 1_000);
  });
}

test('mousepad gets the exact text in Hangul mode, which stays on', async () => {
  const editor = await openMousepad(rig.desktop, { env });
  await untilHangul(async () => (await rig.chord('ctrl+s'), editor.saved()));
  // A syllable that the person left half composed must come before our text.
  for (const key of ['r', 'k']) rig.person.press(key);
  expect((await rig.type(TEXT)).error).toBeUndefined();
  await rig.expectSaved(editor, `한 가${TEXT}`);
  personTypesHan();
  await rig.expectSaved(editor, `한 가${TEXT}한 `);
});

test('Chromium gets the exact text in Hangul mode, which stays on', async () => {
  const { page } = await openChromium(rig.desktop, '<textarea autofocus></textarea>', { env });
  const value = () => page.inputValue('textarea');
  await untilHangul(value);
  for (const key of ['r', 'k']) rig.person.press(key);
  await expect.poll(value, patience).toBe('한 가');
  expect((await rig.type(TEXT)).error).toBeUndefined();
  await expect.poll(value, patience).toBe(`한 가${TEXT}`);
  personTypesHan();
  await expect.poll(value, patience).toBe(`한 가${TEXT}한 `);
});
