// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { expect, test } from 'vitest';
import { compileMac } from '../../../../test-support/macos/mac.ts';

const openMac = compileMac();
const [LEFT_DOWN, KEY_DOWN, WHEEL, OTHER_DOWN] = [1, 10, 22, 25];
const [SHIFT, OPTION, COMMAND] = [0x2_0000, 0x8_0000, 0x10_0000];
const [BUTTON, KEY_CODE, WHEEL_Y] = [3, 9, 11];
const [S, RETURN] = [1, 0x24];

async function listening(scene = {}) {
  const { desktop, mac } = await openMac(scene);
  const heard = [];
  const { stop, catchUp } = desktop.listen((input) => heard.push(input));
  const prototype = 'void StandInFlagged(uint32_t type, double x, double y, uint64_t flags, int field, int value)';
  const send = (type, flags, field, value) => mac.call(prototype, type, 30.4, 40, flags, field, value);
  return { mac, heard, stop, catchUp, send };
}

test('clicks, the wheel and shortcuts are told, and no character is', async () => {
  const { mac, heard, stop, send } = await listening();
  send(LEFT_DOWN, SHIFT, BUTTON, 0);
  send(OTHER_DOWN, 0, BUTTON, 3);
  send(WHEEL, 0, WHEEL_Y, -2);
  for (const flags of [0, SHIFT, OPTION, COMMAND | SHIFT]) send(KEY_DOWN, flags, KEY_CODE, S);
  send(KEY_DOWN, 0, KEY_CODE, RETURN);
  const at = { x: 30, y: 40 };
  await expect
    .poll(() => heard)
    .toEqual([
      { kind: 'button', button: 'left', down: true, at, modifiers: ['shift'] },
      { kind: 'wheel', direction: 'down', at },
      ...Array.from({ length: 3 }, () => ({ kind: 'character' })),
      { kind: 'key', key: 's', modifiers: ['shift', 'cmd'] },
      { kind: 'key', key: 'return', modifiers: [] },
    ]);
  stop();
  expect(mac.call('bool StandInTapRuns()')).toBe(false);
});

test('typing that secure input hides is still known to have happened', async () => {
  const { heard, stop, send } = await listening({ secureInput: true });
  send(KEY_DOWN, 0, KEY_CODE, S);
  await expect.poll(() => heard).toEqual([{ kind: 'character' }]);
  stop();
});

test('a tap that is refused says which permission to give', async () => {
  await expect(listening({ tapRefused: true })).rejects.toThrow(/Input Monitoring/);
});

test('what has just come is told on demand, and at the end', async () => {
  const { heard, stop, catchUp, send } = await listening();
  send(KEY_DOWN, 0, KEY_CODE, S);
  catchUp();
  expect(heard.splice(0)).toEqual([{ kind: 'character' }]);
  send(KEY_DOWN, COMMAND, KEY_CODE, S);
  stop();
  expect(heard).toEqual([{ kind: 'key', key: 's', modifiers: ['cmd'] }]);
});
