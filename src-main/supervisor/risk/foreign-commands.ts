// Tells a command from a name in the five languages that are not read, by the form of its verb or by a list.
import data from './foreign-commands.json' with { type: 'json' };
import { labelOf } from './labels.ts';

/** In characters. A longer text is a headline. */
const LONGEST = 60;

const anyOf = (list: keyof typeof data.de): RegExp =>
  new RegExp(
    Object.values(data)
      .flatMap((language) => language[list])
      .join('|'),
    'u',
  );
const [DEED, COMMAND, ERRAND] = [anyOf('deeds'), anyOf('commands'), anyOf('errands')];

/**
 * A deed is a harmful verb in any of its forms, also as a noun. Any other verb counts by its ending, unless it is an
 * errand, which only shows something or leads to a form.
 */
export function isForeignCommand(text: string): boolean {
  const label = labelOf(text);
  return label.length <= LONGEST && (DEED.test(label) || (COMMAND.test(label) && !ERRAND.test(label)));
}
