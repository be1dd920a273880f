// What a key that the person pressed is for.
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';

interface Pressed {
  key: Key;
  modifiers: Modifier[];
}

/** As a recipe writes it, so that it plays on either system. */
export const chordOf = ({ key, modifiers }: Pressed, mod: Modifier): string =>
  [...(modifiers.includes(mod) ? ['mod'] : []), ...modifiers.filter((held) => held !== mod), key].join('+');

export const isPaste = (pressed: Pressed, mod: Modifier): boolean =>
  /^(mod(\+shift)?\+v|shift\+insert)$/.test(chordOf(pressed, mod));

/** In a field, it changes the text and does nothing else. */
export const isTypingKey = (pressed: Pressed, mod: Modifier): boolean =>
  isPaste(pressed, mod) ||
  /^((shift\+)?space|(\w+\+)?(backspace|delete)|mod(\+shift)?\+z)$/.test(chordOf(pressed, mod));

/** It only moves the focus, the caret or the selection. Shift and Space selects a sheet's row, or switches to Korean. */
export const isMoveKey = (pressed: Pressed, mod: Modifier): boolean =>
  /^((shift\+)?tab|shift\+space|mod\+a|(mod\+)?(shift\+)?(left|right|up|down|home|end|pageup|pagedown))$/.test(
    chordOf(pressed, mod),
  );

export const toEndOfText = (mod: Modifier): Step => ({ action: 'key', key: mod === 'cmd' ? 'mod+down' : 'mod+end' });

/** It goes to the system, which brings up another window or a launcher. */
export const isSwitch = (pressed: Pressed, mod: Modifier): boolean =>
  (mod === 'cmd' ? /^mod(\+shift)?\+(tab|space|`)$/ : /^alt(\+shift)?\+(tab|`)$|cmd\+/).test(chordOf(pressed, mod));
