// Hears clicks and keys through the RECORD extension, which gives each with its place and modifiers, also under a grab.
import koffi from 'koffi';
import { MODIFIERS, NAMED_KEYS, type Key } from '../../../../src-shared/protocol/keys.ts';
import type { Button, Direction } from '../../../../src-shared/protocol/requests.ts';
import type { Listening, PersonInput } from '../../surface.ts';
import { keyInput } from '../key-input.ts';
import { Connection, free } from './connection.ts';
import { GROUPS, keysymOfKey } from './keyboard.ts';
import { keysymNamed } from './keymap.ts';
import { bind, readArray, type Pointer } from './native.ts';

const xlib = bind('libX11.so.6', { XkbKeycodeToKeysym: 'ulong (void *, uint8, int, int)' });

const xtst = bind('libXtst.so.6', {
  XRecordAllocRange: 'void *()',
  XRecordCreateContext: 'ulong (void *, int, ulong *, int, void **, int)',
  XRecordEnableContextAsync: 'int (void *, ulong, void *, void *)',
  XRecordProcessReplies: 'void (void *)',
  XRecordDisableContext: 'int (void *, ulong)',
  XRecordFreeData: 'void (void *)',
});

const Intercepted = koffi.struct({
  client: 'ulong',
  time: 'ulong',
  sequence: 'ulong',
  category: 'int',
  swapped: 'int',
  data: 'void *',
});
const CALLBACK = koffi.pointer(koffi.proto('void', ['void *', 'void *']));

const ALL_CLIENTS = 3;
const FROM_SERVER = 0;
/** Where XRecordRange keeps the first and last type of device event. */
const DEVICE_EVENTS = 18;
const TYPE = { keyDown: 2, keyUp: 3, buttonDown: 4, buttonUp: 5 };
/** Where an event on the wire keeps the fields that we read. */
const WIRE = { bytes: 32, time: 4, x: 20, y: 22, state: 28 };
const MASKS = { shift: 1, ctrl: 4, alt: 8, cmd: 64 };
const BUTTONS: Record<number, Button> = { 1: 'left', 2: 'middle', 3: 'right' };
const WHEEL: Record<number, Direction> = { 4: 'up', 5: 'down', 6: 'left', 7: 'right' };
const EVERY_MS = 5;
const CLOCK_JUMP_MS = 60_000;

export function listen(control: Connection, hear: (input: PersonInput, agoMs: number) => void): Listening {
  if (!control.has('RECORD')) throw new Error('The X server lacks the RECORD extension. Start it with that.');
  const names = new Map(NAMED_KEYS.map((key) => [keysymOfKey(key), key])).set(keysymNamed('KP_Enter'), 'return');
  const events: Buffer[] = [];
  /** How far our clock is ahead of the server's, by the reply that came quickest. The first one comes at once. */
  let lead = Infinity;
  const callback = koffi.register((_: unknown, reply: Pointer) => {
    const { category, data, time } = koffi.decode(reply, Intercepted);
    const seen = performance.now() - Number(time);
    // The server's clock wraps around, and may run on while the computer sleeps.
    lead = Math.abs(seen - lead) > CLOCK_JUMP_MS ? seen : Math.min(lead, seen);
    if (category === FROM_SERVER) events.push(Buffer.from(readArray<number>(data, 'uint8', WIRE.bytes)));
    xtst.XRecordFreeData(reply);
  }, CALLBACK);

  // The connection that gets the events can do nothing else.
  const feed = new Connection(control.name);
  const range: Pointer = xtst.XRecordAllocRange();
  koffi.encode(range, DEVICE_EVENTS, 'uint8', [TYPE.keyDown, TYPE.buttonUp], 2);
  const context: number = xtst.XRecordCreateContext(feed.display, 0, [ALL_CLIENTS], 1, [range], 1);
  free(range);
  xtst.XRecordEnableContextAsync(feed.display, context, callback, null);

  function pump(): void {
    // The server holds recorded events back until it has something else to send.
    control.sync();
    xtst.XRecordProcessReplies(feed.display);
    for (const event of events.splice(0)) {
      const input = inputOf(event, control, names);
      if (input) hear(input, Math.max(0, performance.now() - lead - event.readUInt32LE(WIRE.time)));
    }
  }
  const timer = setInterval(pump, EVERY_MS);
  function catchUp(): void {
    // The events may be written just after the reply that has set them free.
    control.sync();
    pump();
  }
  return {
    catchUp,
    stop() {
      clearInterval(timer);
      catchUp();
      xtst.XRecordDisableContext(control.display, context);
      control.sync();
      feed.close();
      koffi.unregister(callback);
    },
  };
}

function inputOf(event: Buffer, x: Connection, names: Map<number, Key>): PersonInput | undefined {
  const [type, code] = [event[0]!, event[1]!];
  const at = { x: event.readInt16LE(WIRE.x), y: event.readInt16LE(WIRE.y) };
  const modifiers = MODIFIERS.filter((modifier) => event.readUInt16LE(WIRE.state) & MASKS[modifier]);
  if (type === TYPE.keyUp) return undefined;
  if (type !== TYPE.keyDown) {
    const [button, direction, down] = [BUTTONS[code], WHEEL[code], type === TYPE.buttonDown];
    if (button) return { kind: 'button', button, down, at, modifiers };
    return direction && down ? { kind: 'wheel', direction, at } : undefined;
  }
  // With Russian first among the layouts, the "s" of ctrl+s is in another.
  const keysyms = GROUPS.map((group): number => xlib.XkbKeycodeToKeysym(x.display, code, group, 0));
  const ascii = keysyms.find((keysym) => keysym > 0x20 && keysym < 0x7f);
  const key = names.get(keysyms[0]!) ?? (ascii === undefined ? undefined : String.fromCharCode(ascii));
  return key || prints(keysyms[0]!) ? keyInput(key, modifiers, ['ctrl', 'alt', 'cmd']) : undefined;
}

/** Letters of any script, dead keys and the keypad. The rest are modifiers, locks and media keys. */
const prints = (keysym: number): boolean =>
  keysym < 0xfd00 ||
  (keysym >= 0xfe50 && keysym <= 0xfe93) ||
  (keysym >= 0xff80 && keysym <= 0xffbd) ||
  keysym >> 24 === 1;
