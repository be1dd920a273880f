import { setTimeout as sleep } from 'node:timers/promises';
import type { Clipboard } from '../desktop/desktop.ts';
import type { Device } from './device.ts';

/** How long the Simulator is given to pass a change of the device's pasteboard on to the Mac. */
const SYNC_MS = 300;

/** Puts a text on the device's pasteboard, and gives the function that takes it off again. */
export type BorrowPasteboard = (text: string) => Promise<() => Promise<void>>;

/**
 * The Simulator passes the device's pasteboard on to the Mac's clipboard, and simctl can read and write only text. So
 * the Mac's clipboard is kept whole meanwhile. What someone copies in that time, on either side, is left alone.
 */
export const pasteboardLender =
  (device: Device, mac: Pick<Clipboard, 'keep'>): BorrowPasteboard =>
  async (text) => {
    const [kept, before, isShared] = await Promise.all([mac.keep(), device.pasteboard(), device.sharesPasteboard()]);
    const isMirror = isShared && kept.text.normalize() === before.normalize();
    const mendMac = (): Promise<void> => kept.putBackOver([text, before]);

    async function restoreDevice(): Promise<void> {
      const left = await device.pasteboard().catch(() => text);
      await mendMac();
      if (left === before) return;
      // A device that has only the text would pass that on to the Mac, perhaps much later.
      if (isMirror) await device.copyPasteboardFromMac().catch(() => {});
      if (await device.holds(left).catch(() => true)) await device.setPasteboard(before);
    }

    async function giveBack(isStillOurs: boolean): Promise<void> {
      try {
        if (isStillOurs) await restoreDevice();
      } finally {
        if (isShared) await sleep(SYNC_MS);
        await mendMac();
      }
    }

    try {
      if (!(await device.setPasteboard(text))) throw new Error("the device's pasteboard did not take the text");
    } catch (error) {
      await giveBack(true);
      throw error;
    }
    // Where it cannot be read, it may still hold our text, which can be a password.
    return async () => giveBack(await device.holds(text).catch(() => true));
  };
