// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { expect, test } from 'vitest';
import { compileMac, listed, rect } from '../../../../test-support/macos/mac.ts';

const openMac = compileMac();
const ICON = rect(1300, 0, 40, 24);

test('keys are counted, and the release has no event number and is nobody', async () => {
  const { desktop, events } = await openMac();
  const { gauges, presence } = desktop;
  const { count } = await presence.read();
  for (const down of [true, false, true, false]) await desktop.key('right', down);
  gauges.releaseButton();
  expect([gauges.keyPresses(), events().at(-1)]).toMatchObject([2, { type: 2, number: 0 }]);
  expect(await presence.read()).toMatchObject({ count });
});

test.each([
  [3220, 0],
  [3100, 1],
])("with the second display's icon at %i, %i lack ours", async (x, count) => {
  const windows = [ICON, { ...ICON, x }].map((bounds, index) => listed(index + 1, 4, 'Control Center', 25, bounds));
  const displays = [rect(0, 0, 1512, 982), rect(1512, 0, 1920, 1080)];
  const { desktop } = await openMac({ windows, displays }, { trayBounds: () => ICON });
  expect(await desktop.gauges.displaysWithoutIcon()).toBe(count);
});
