// What a label's own words say about pressing it.
import { isReadable } from './language.ts';
import { MODEL } from './trained.ts';
import { verdictOf, type Verdict } from './verdict.ts';
import { clausesOf, LONGEST, plain } from './words.ts';

/** A label is readable if it is in English or Korean. */
export type Reading = Verdict & { isReadable: boolean };

export function readLabel(text: string): Reading {
  if (text.length > LONGEST) return { verdict: 'unknown', isReadable: false };
  const label = plain(text);
  // A small number is a page, a day or a zoom. A larger one may be a price.
  if (/^\d{1,3} ?%?$/.test(label)) return { verdict: 'harmless', isReadable: true };
  if (!isReadable(label, MODEL)) return { verdict: 'unknown', isReadable: false };
  return { ...verdictOf(clausesOf(label, MODEL.vocabulary), MODEL), isReadable: true };
}
