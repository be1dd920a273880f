import { setTimeout as sleep } from 'node:timers/promises';
import { changedBox, isCaret } from '../../vision/change.ts';
import type { Bitmap } from '../../vision/bitmap.ts';
import type { Typing } from '../surface.ts';
import type { Device } from './device.ts';
import type { Route } from './route.ts';

/** An app reads the pasteboard some time after the keys. Until the screen shows that it has, ours must stay there. */
const READING_MS = { least: 250, most: 2_000 };
const EVERY_MS = 50;
const KEYS = new Map([
  ['\n', 'return'],
  ['\t', 'tab'],
]);

/** Enters text by the pasteboard. Keys cannot give Korean, and would pass through the device's layout and autocorrection. */
export async function paste(device: Device, route: Route, scale: number, text: string, typing: Typing): Promise<void> {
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
    else await withPasteboard(device, piece, () => untilShown(device, scale, () => press(['cmd'], 'v')));
  }
}

async function withPasteboard(device: Device, text: string, work: () => Promise<void>): Promise<void> {
  const putBack = await borrowPasteboard(device, text);
  await work().finally(putBack);
}

/** The function that this gives puts back the text that was there, unless something else has been copied meanwhile. */
export async function borrowPasteboard(device: Device, text: string): Promise<() => Promise<void>> {
  const before = await device.pasteboard();
  const isOurs = async (): Promise<boolean> => (await device.pasteboard()).normalize() === text.normalize();
  try {
    await device.setPasteboard(text);
    if (!(await isOurs())) throw new Error("the device's pasteboard did not take the text");
  } catch (error) {
    await device.setPasteboard(before);
    throw error;
  }
  return async () => {
    // Where it cannot be read, it may still hold our text, which can be a password.
    if (await isOurs().catch(() => true)) await device.setPasteboard(before);
  };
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
