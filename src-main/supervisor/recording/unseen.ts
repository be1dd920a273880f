// Typing that no readable field took may show elsewhere. A text counts only if it takes as many keys as were pressed.
import { redact } from '../../../src-shared/redact.ts';
import { namesSecret } from '../redaction/secret-names.ts';
import { isHiddenInput } from '../verify/read-back.ts';
import { valueOf, type Log } from './log.ts';
import type { Stretch } from './typing.ts';

/** In Unicode's order: the middle and last letters of a syllable that take two keys on the two-set layout. */
const TWO_KEYS = { middle: [9, 10, 11, 14, 15, 16, 19], last: [3, 5, 6, 9, 10, 11, 12, 13, 14, 15, 18] };

export function textShownFor(stretch: Stretch, log: Log): string | undefined {
  const { keys } = stretch;
  if (keys.some((key) => key !== undefined && key !== 'space')) return undefined;
  return [...inHiddenInput(stretch, log), ...inNewEntry(stretch, log)].find((text) => keysFor(text) === keys.length);
}

/** The box in which an entry is renamed may be in no tree. What was typed may lack the ending of a file's name. */
function inNewEntry({ window, first, nextTyping }: Stretch, log: Log): string[] {
  const added = [...(log.entries.get(window.id) ?? [])].filter(([, turn]) => turn >= first && turn < nextTyping);
  return added.length === 1 ? added.flatMap(([text]) => [text, text.replace(/\.\w+$/, '')]) : [];
}

/** A code editor takes its keys in a hidden field. So may a row of dots, and therefore the text must have been drawn too. */
function inHiddenInput({ window, first, last, ending, nextTyping, keys }: Stretch, log: Log): string[] {
  const { element } =
    log.foci.findLast((each) => each.window.id === window.id && each.ended >= first && each.ended < ending) ?? {};
  if (!element || !isHiddenInput(element) || namesSecret(element.text)) return [];
  const seen = log.sightingsOf(element).filter(({ ended }) => ended >= last && ended < nextTyping);
  const value = seen.map((each) => valueOf(each.element)).find((each) => keysFor(each) === keys.length);
  const lines = value ? [...log.firstSeen.keys()].filter((text) => text.includes(value)) : [];
  return lines.length > 0 && lines.every((line) => redact(line) === line) ? [value!] : [];
}

function keysFor(text: string): number {
  let count = 0;
  for (const character of text) {
    const index = character.codePointAt(0)! - 0xac_00;
    const [middle, last] = [Math.floor(index / 28) % 21, index % 28];
    const doubled = Number(TWO_KEYS.middle.includes(middle)) + Number(TWO_KEYS.last.includes(last));
    count += /[가-힣]/.test(character) ? 2 + Number(last > 0) + doubled : 1;
  }
  return count;
}
