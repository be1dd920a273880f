import koffi from 'koffi';
import type { Connection } from './connection.ts';
import { bind, readArray, type Pointer } from './native.ts';

const xi = bind('libXi.so.6', {
  XIQueryDevice: 'void *(void *, int, _Out_ int *)',
  XIFreeDeviceInfo: 'void (void *)',
});

const xtst = bind('libXtst.so.6', {
  XTestFakeKeyEvent: 'int (void *, uint, int, ulong)',
  XTestFakeButtonEvent: 'int (void *, uint, int, ulong)',
});

const DeviceInfo = koffi.struct({ id: 'int', name: 'str', details: koffi.array('int', 4), classes: 'void *' });
const ALL_DEVICES = 0;
const CORE_KEYBOARD = 3;

/** A key or a button going down or up. */
export interface Change {
  device: 'keyboard' | 'pointer';
  code: number;
  down: boolean;
}

/** The ids of the two devices that every program's synthetic input comes from. */
export type XtestDevices = Record<Change['device'], number>;

/** Undefined where the server takes no synthetic input. */
export function findXtestDevices(x: Connection): XtestDevices | undefined {
  if (!x.has('XTEST') || !x.has('XInputExtension')) return undefined;
  const count = [0];
  const list = xi.XIQueryDevice(x.display, ALL_DEVICES, count);
  if (!list) return undefined;
  const devices = readArray<{ id: number; name: string }>(list, DeviceInfo, count[0]!);
  xi.XIFreeDeviceInfo(list);
  const idOf = (kind: string) => devices.find(({ name }) => name === `Virtual core XTEST ${kind}`)?.id;
  const [keyboard, pointer] = [idOf('keyboard'), idOf('pointer')];
  return keyboard && pointer ? { keyboard, pointer } : undefined;
}

/** The keyboard that sent the last key. Apps read all keys by its map, until another sends one. */
export function latestKeyboard(x: Connection): number {
  const count = [0];
  const list = xi.XIQueryDevice(x.display, CORE_KEYBOARD, count);
  const [keys] = readArray<Pointer>(koffi.decode(list, DeviceInfo).classes, 'void *', 1);
  // Each class of a device begins with its type and its source.
  const [, source] = readArray<number>(keys!, 'int', 2);
  xi.XIFreeDeviceInfo(list);
  return source!;
}

export function fake(x: Connection, changes: Change[]): void {
  if (!x.succeeds(() => fakeUnconfirmed(x, changes))) throw new Error('The X server refused the input.');
}

/** Saves the round trip, for keys that are known to be on the keyboard. */
export function fakeUnconfirmed(x: Connection, changes: Change[]): void {
  for (const { device, code, down } of changes) {
    const send = device === 'keyboard' ? xtst.XTestFakeKeyEvent : xtst.XTestFakeButtonEvent;
    send(x.display, code, Number(down), 0);
  }
  x.flush();
}
