import { isModifier, type Key } from '../../../../src-shared/protocol/keys.ts';
import type { Button } from '../../../../src-shared/protocol/requests.ts';
import { Events, pointerPosition } from './input/events.ts';
import { findStroke } from './input/key-codes.ts';
import { SYSTEM_LIBRARIES, type Libraries } from './native/library.ts';
import { bindSystem, type System } from './system.ts';

/** Lets go of what a process held when it was killed. Call it on the main thread of a child of the app. */
export function release(held: { keys: Key[]; buttons: Button[] }, libraries: Libraries = SYSTEM_LIBRARIES): void {
  const system = bindSystem(libraries);
  const events = new Events(system);
  for (const button of held.buttons) releaseButton(system, events, button);
  // Modifiers go first, since they need no layout and do the most harm.
  for (const key of [...held.keys.filter(isModifier), ...held.keys.filter((key) => !isModifier(key))]) {
    const stroke = findStroke(system.carbon, key, held.keys.includes('cmd'));
    if (stroke) events.key(stroke.code, false, 0);
  }
}

/** The number of the press has died with the process. */
export function releaseButton(system: System, events: Events, button: Button): void {
  events.mouse('up', button, pointerPosition(system), { flags: 0, clickCount: 1, eventNumber: 0 });
}
