import { setTimeout as sleep } from 'node:timers/promises';
import { changedBox, isCaret } from '../../vision/change.ts';
import type { Bitmap } from '../../vision/bitmap.ts';
import type { Typing } from '../surface.ts';
import type { Device } from './device.ts';
import type { BorrowPasteboard } from './pasteboard.ts';
import type { Route } from './route.ts';

/** An app reads the pasteboard some time after the keys. Until the screen shows that it has, ours must stay there. */
const READING_MS = { least: 250, most: 2_000 };
const EVERY_MS = 50;
const KEYS = new Map([
  ['\n', 'return'],
  ['\t', 'tab'],
]);

interface PasteParts {
  device: Device;
  route: Route;
  borrow: BorrowPasteboard;
  /** Pixels per point. */
  scale: number;
}

/** Enters text by the pasteboard. Keys cannot give Korean, and would pass through the device's layout and autocorrection. */
export async function paste({ device, route, borrow, scale }: PasteParts, text: string, typing: Typing): Promise<void> {
  // A window that comes forward may be given the Mac's clipboard, so that goes first.
  await typing.check();
  await route.address();
  for (const piece of text.match(/[\n\t]|[^\n\t]+/g) ?? []) {
    const key = KEYS.get(piece);
    const press = async (...chord: Parameters<Route['chord']>): Promise<void> => {
      await typing.check();
      await route.chord(...chord);
      typing.sent(Array.from(piece).length);
    };
    if (key) await press([], key);
    else {
      const giveBack = await borrow(piece);
      await untilShown(device, scale, () => press(['cmd'], 'v')).finally(giveBack);
    }
  }
}

/** Stop does not cut this wait short, or the app could be handed what the person had copied. */
async function untilShown(device: Device, scale: number, press: () => Promise<void>): Promise<void> {
  const before = await device.screenshot();
  const differs = (now: Bitmap): boolean => {
    const change = now.width === before.width ? changedBox(before, now) : undefined;
    return change !== undefined && !isCaret(change, scale);
  };
  await press();
  const deadline = performance.now() + READING_MS.most;
  await sleep(READING_MS.least);
  while (performance.now() < deadline && !differs(await device.screenshot())) await sleep(EVERY_MS);
}
