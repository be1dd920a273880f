// An expectation in a recipe has to hold with other inputs too, so it keeps only the words that no input decides.
import type { Condition } from '../../../src-shared/protocol/requests.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { findSpans } from '../../vision/text/match.ts';
import type { Inputs } from './inputs.ts';

/** A control that the app itself names, as a line of `changes` has it. Links and cells mostly hold data. */
const CONTROL = /^\[(?:button|tab|field) (.+?)(?: \([a-z, -]+\))?(?: = .*)?\]$/;
const LONGEST = 60;

/** What a step of the run expected, as far as that can be asked again. */
export function carriedOver(condition: Condition, inputs: Inputs): Condition | undefined {
  if ('changed' in condition) return condition;
  const [[kind, text]] = Object.entries(condition) as [[string, string]];
  if (kind === 'title' && !text.includes(CONCEALED) && inputs.titled(text) !== text)
    return { title: inputs.titled(text) };
  const placeholder = text.includes('\n') ? undefined : inputs.placeholderOf(text);
  const kept = placeholder ?? (inputs.all.size === 0 || kind === 'title' ? text : (captionOf(text) ?? text));
  if (!placeholder && (!isLasting(kept, inputs) || (inputs.all.size > 0 && !/\p{L}/u.test(kept)))) return undefined;
  return { [kind]: kept } as Condition;
}

/** What a dialog's title says each time. "Rename 2 Files" has another number for other files. */
export function titleOfDialog(title: string, inputs: Inputs): Condition | undefined {
  const isCounted = inputs.titled(title) === title && /(^| )\d/.test(title);
  const [words = ''] = isCounted ? title.split(/(?:^| )\d\S*/).toSorted((a, b) => b.length - a.length) : [title];
  return words.trim() === '' ? undefined : carriedOver({ title: words.trim() }, inputs);
}

/** Words that a call brought onto the screen. With `mayHaveBeen`, it is enough that they stand there more often. */
export function seenToAppear(
  { changes, before, after }: { changes: string[]; before: string; after: string },
  inputs: Inputs,
  mayHaveBeen: boolean,
): string | undefined {
  const lines = changes.filter((line) => /^\+ (?!and \d+ more$)/.test(line)).map((line) => line.slice(2));
  const prose = lines.filter((line) => !line.startsWith('['));
  const count = (screen: string, text: string): number => findSpans(screen, text).length;
  return [
    ...lines.map((line) => CONTROL.exec(line)?.[1]).map((label) => label && (captionOf(label) ?? label)),
    ...prose.map((line) => captionOf(line) ?? (inputs.all.size === 0 ? line : undefined)),
  ]
    .filter((text) => text !== undefined)
    .filter((text) => text.length <= LONGEST && /\p{L}.*\p{L}/u.test(text) && isLasting(text, inputs))
    .find((text) => count(after, text) > count(before, text) && (mayHaveBeen || count(before, text) === 0));
}

/** The words before a value: "Results" of "Results: 12" and of "Results 12". */
const captionOf = (line: string): string | undefined => /^([^\d:]*\p{L})[^\p{L}\d:]*[\d:]/u.exec(line)?.[1];

/** No input decides these words. */
export const isLasting = (text: string, inputs: Inputs): boolean =>
  !text.includes(CONCEALED) && !text.includes('{{') && !inputs.isEchoed(text) && !inputs.isPart(text);
