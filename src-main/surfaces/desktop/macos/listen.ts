// Hears clicks and keys through an event tap of its own, which exists only while someone listens. Without the
// Accessibility permission macOS still gives a tap, but that one hears no key.
import { rounded } from '../../../../src-shared/geometry.ts';
import { MODIFIERS } from '../../../../src-shared/protocol/keys.ts';
import type { Button } from '../../../../src-shared/protocol/requests.ts';
import type { Listening, PersonInput } from '../../surface.ts';
import { keyInput } from '../key-input.ts';
import { keyAt } from './input/key-codes.ts';
import { openTap, TAP_DISABLED } from './native/event-tap.ts';
import type { Ref } from './native/library.ts';
import { BUTTONS, EVENT, STATE } from './native/quartz.ts';
import type { System } from './system.ts';

const FIELD = { button: 3, keyCode: 9, wheelY: 11, wheelX: 12 };
/** The flags that hold for the left and the right key alike. */
const FLAGS = { shift: 0x2_0000, ctrl: 0x4_0000, alt: 0x8_0000, cmd: 0x10_0000 };
const TYPES = [EVENT.keyDown, EVENT.wheel, ...Object.values(BUTTONS).flatMap(({ down, up }) => [down, up])];
const EVERY_MS = 5;
const REFUSED =
  'macOS does not let Chaperone hear the keyboard and mouse. Allow it under Privacy & Security, in Input Monitoring.';

export function listen(system: System, hear: (input: PersonInput, agoMs: number) => void): Listening {
  const { quartz, carbon } = system;
  const heard: { input: PersonInput; type: number }[] = [];
  const tap = openTap(system, 'ChaperoneRecording', TYPES, (type, event) => {
    const input = TAP_DISABLED.includes(type) ? undefined : inputOf(system, type, event);
    if (input) heard.push({ input, type });
  });
  if (!tap) throw new Error(REFUSED);

  const countKeys = (): number => quartz.CGEventSourceCounterForEventType(STATE.session, EVENT.keyDown);
  let keys = countKeys();
  const tell = (): void => {
    if (!quartz.CGEventTapIsEnabled(tap.port)) quartz.CGEventTapEnable(tap.port, true);
    tap.pump();
    // Secure input, as in a password field, hides keys from a tap. The window server still counts them.
    const before = keys;
    keys = countKeys();
    if (keys !== before && carbon.isSecureInputOn()) heard.push({ input: { kind: 'character' }, type: EVENT.keyDown });
    // Of several events of one type that have waited together, each is taken to be as old as the last.
    for (const { input, type } of heard.splice(0))
      hear(input, 1000 * (quartz.CGEventSourceSecondsSinceLastEventType(STATE.session, type) || 0));
  };
  const timer = setInterval(tell, EVERY_MS);
  return {
    catchUp: tell,
    stop() {
      clearInterval(timer);
      try {
        tell();
      } finally {
        tap.close();
      }
    },
  };
}

function inputOf({ quartz, carbon }: System, type: number, event: Ref): PersonInput | undefined {
  const field = (name: keyof typeof FIELD): number => Number(quartz.CGEventGetIntegerValueField(event, FIELD[name]));
  const flags = Number(BigInt.asUintN(32, BigInt(quartz.CGEventGetFlags(event))));
  const modifiers = MODIFIERS.filter((modifier) => flags & FLAGS[modifier]);
  // Option alone types characters, such as "@" on a German keyboard.
  if (type === EVENT.keyDown)
    return keyInput(keyAt(carbon, field('keyCode'), modifiers.includes('cmd')), modifiers, ['ctrl', 'cmd']);

  const at = rounded(quartz.CGEventGetLocation(event));
  if (type === EVENT.wheel) {
    const [y, x] = [field('wheelY'), field('wheelX')];
    if (y !== 0) return { kind: 'wheel', direction: y > 0 ? 'up' : 'down', at };
    return x === 0 ? undefined : { kind: 'wheel', direction: x > 0 ? 'left' : 'right', at };
  }
  const button = (Object.keys(BUTTONS) as Button[]).find((each) =>
    [BUTTONS[each].down, BUTTONS[each].up].includes(type),
  )!;
  // A mouse's side buttons come as the same events as its middle one.
  if (button === 'middle' && field('button') !== BUTTONS.middle.number) return undefined;
  return { kind: 'button', button, down: type === BUTTONS[button].down, at, modifiers };
}
