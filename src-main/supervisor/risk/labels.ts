import { RISKS, type Risk } from '../../../src-shared/protocol/requests.ts';
import type { SeenElement } from './situation.ts';
import { corrections, riskOfCommand, riskOfImperative, says, tidy } from './wording.ts';

/** The labels that mean nothing by themselves, such as OK, Next, Save, No and Reply. */
const BARE = ['assent', 'onward', 'commit', 'refusal', 'contribute'] as const;

export type Meaning = Risk | (typeof BARE)[number] | 'harmless' | 'unknown' | 'unreadable';

export const isRisk = (meaning: Meaning): meaning is Risk => (RISKS as readonly string[]).includes(meaning);

/** What pressing something would do, as far as its own words tell. */
export function meaningOf({ text, role, ocr }: Pick<SeenElement, 'text' | 'role' | 'ocr'>): Meaning {
  const label = labelOf(text);
  // A harmless word never outranks a risky one. An exception is a whole phrase, in which every word is known.
  if (says('exceptions', label)) return 'harmless';
  const isCommand = role === 'button' || role === 'menuitem';
  const isTitle = says('headlines', label) || (['link', 'option', 'cell'].includes(role) && says('titles', label));
  const readings = ocr ? corrections(label) : [label];
  const risk = readings.map(riskOfCommand).find(Boolean);
  // A long text that is no button is the title of something, unless it starts by destroying or paying.
  if (risk && (isCommand || !isTitle || says('neverTitles', label))) return risk;
  if (says('harmless', label) || (!isCommand && isTitle)) return 'harmless';

  const meaning = BARE.find((list) => readings.some((reading) => says(list, reading)));
  if (meaning) return meaning;
  // Post, Book and Order are nouns too, but hardly at the start of a button.
  const imperative = role === 'button' && riskOfImperative(label);
  if (imperative) return imperative;
  if (role === 'button' && says('prices', label) && label.split(' ').length <= 4) return 'pay';
  // OCR takes many an icon for a letter or a sign.
  if (ocr) return /^\D?[^\p{L}\d]?$|^[a-z]{2}$/u.test(label) ? 'unreadable' : 'unknown';
  // "Image" is all that a tree knows of many an icon, but in a menu it names what is inserted.
  const isIcon = !/[\p{L}\d]/u.test(label) || (role !== 'menuitem' && says('generic', label));
  return isIcon ? 'unreadable' : 'unknown';
}

/** A label without its mnemonic, shortcut, count and ornaments. An identifier such as "btnDelete" becomes words. */
export function labelOf(text: string): string {
  const words = /^\w+$/.test(text) ? text.replaceAll(/(?<=[a-z]{2})(?=[A-Z][a-z])|_/g, ' ') : text;
  const whole = tidy(words);
  const bare = whole
    .replaceAll(/\([^)]*\)?|\b(ctrl|alt|shift|cmd)\+\S+|[⌘⇧⌥⌃].*/g, '')
    .replaceAll(/^[^\p{L}\p{N}\p{Sc}["“]+|[^\p{L}\p{N}\p{Sc}?"”]+$/gu, '')
    .replaceAll(/ [-–—·•|] | {2}/g, ' ');
  return bare || whole;
}
