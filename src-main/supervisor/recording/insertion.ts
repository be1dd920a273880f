// What a stretch of typing has put in at the caret. A text before and after does not tell that alone: "Monday" and
// "Tuesday" end alike. So each text that was seen in between is compared too.
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';

export interface Insertion {
  /** The keys that removed old text before the first character. */
  erasing: string[];
  text: string;
}

const COMPOSED = /[\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Han}]/u;

/** `keys` has the chord of each move, and nothing for a character. Undefined where the keys cannot have made the change. */
export function insertionOf(
  old: string,
  seen: string[],
  value: string,
  keys: (string | undefined)[],
): Insertion | undefined {
  const firstTyped = keys.findIndex((key) => key === undefined || !/backspace|delete/.test(key));
  const erasing = (firstTyped < 0 ? keys : keys.slice(0, firstTyped)) as string[];
  const typing = keys.slice(erasing.length);
  if (typing.length === 0) return { erasing, text: '' };

  // A text that was read while it grew may lack its end, so only those count that have all the other lines.
  const head = old.slice(0, old.slice(0, sharedStart(old, value)).lastIndexOf('\n') + 1);
  const tail = old.slice(Math.max(head.length, old.length - sharedEnd(old, value))).replace(/^[^\n]*/, '');
  const whole = seen.filter((text) => text.startsWith(head) && text.endsWith(tail));
  const texts = [...whole, value].filter((text) => text !== old);
  const after = Math.min(...texts.map((text) => sharedEnd(old, text)));
  const before = Math.min(
    ...texts.map((text) => Math.min(sharedStart(old, text), old.length - after, text.length - after)),
  );
  // No stretch has a Return in it. A line break here is one that was seen late, or ends a line that had been empty.
  const changed = value.slice(before, value.length - after).replace(/\n$/, '');
  const end = before + changed.length;
  if (texts.length === 0 || typing.some((key) => key !== undefined && !/^(space|backspace)$/.test(key)))
    return undefined;
  const line = changed.replace(/^\n+/, '');
  if (COMPOSED.test(line)) return line.includes('\n') ? undefined : { erasing, text: line };

  let [length, overrun] = [0, 0];
  for (const key of typing) {
    if (key !== 'backspace') length++;
    else if (length > 0) length--;
    else overrun++;
  }
  const text = value.slice(Math.max(0, end - length), end);
  const fits = text.length === length && !text.includes('\n') && changed.trimStart().length <= length;
  return fits && overrun === 0 ? { erasing, text } : undefined;
}

/**
 * What a text has gained in one place, and the text with that. The Return or Tab that ended the typing is a step of its
 * own, and so is left out. Undefined if it has changed in any other way.
 */
export function gainOf(before: string, after: string): { text: string; value: string } | undefined {
  const at = sharedStart(before, after);
  if (after.length < before.length || !after.endsWith(before.slice(at))) return undefined;
  const text = after.slice(at, at + after.length - before.length).split(/[\n\t]/)[0]!;
  return { text, value: before.slice(0, at) + text + before.slice(at) };
}

export function stepsOfInsertion({ erasing, text }: Insertion): Step[] {
  const steps: Step[] = [];
  for (const key of erasing) {
    const last = steps.at(-1);
    if (last?.action === 'key' && last.key === key && (last.repeat ?? 1) < LIMITS.keyRepeat)
      last.repeat = (last.repeat ?? 1) + 1;
    else steps.push({ action: 'key', key });
  }
  return text === '' ? steps : [...steps, { action: 'type', text }];
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function sharedEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}
