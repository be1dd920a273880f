// Whether a task may have taken a file dialog to another folder than the one that the app chose.
import type { Situation } from '../risk/situation.ts';

/** The lists in which Qt and macOS choose the folder. */
const PLACE = /look in|where|folder|location|찾기|위치|폴더|^$/i;
const EDITS = /^(.|space|tab|left|right|home|end|delete|backspace)$/;

/** Naming the file and choosing its type are all that is known to leave the folder alone. */
export function mayLeaveFolder({ operation, target, mod }: Situation): boolean {
  const isInField = target?.role === 'field';
  switch (operation.kind) {
    case 'fill':
      return /[/~]/.test(operation.text);
    case 'type':
      return /[/~\n]/.test(operation.text) || (!!target && !isInField);
    case 'chord': {
      const chord = [...operation.modifiers.filter((held) => held !== 'shift'), operation.key].join('+');
      return chord !== `${mod}+a` && chord !== 'tab' && !(isInField && EDITS.test(chord) && !/[/~]/.test(chord));
    }
    default:
      return target?.role === 'select'
        ? PLACE.test(target.text)
        : !['field', 'checkbox', 'option'].includes(target?.role ?? '');
  }
}
