// What a label's own words say about pressing it.
import { needsForm, needsInput, sentenceOf } from './grammar.ts';
import { isReadable } from './language.ts';
import { MODEL } from './trained.ts';
import { verdictOf, type Verdict } from './verdict.ts';
import { clausesOf, LONGEST, plain } from './words.ts';

/** A label is readable if it is in English or Korean. */
export type Reading = Verdict & {
  isReadable: boolean;
  /** It is unknown, and holds a word of harm. */
  hasAlarm?: boolean;
  /** It is unknown, and has a verb that may do harm to its object. */
  hasDeed?: boolean;
  /** It is unknown only because it may end a form, as 수정 does, which is both Edit and Update. */
  onlySubmits?: boolean;
};

export function readLabel(text: string): Reading {
  if (text.length > LONGEST) return { verdict: 'unknown', isReadable: false };
  const label = plain(text);
  // A small number is a page, a day or a zoom. A larger one may be a price.
  if (/^\d{1,3} ?%?$/.test(label)) return { verdict: 'harmless', isReadable: true };
  if (!isReadable(label, MODEL)) return { verdict: 'unknown', isReadable: false };
  const { doubts = [], ...verdict } = verdictOf(clausesOf(label, MODEL.vocabulary), MODEL);
  if (verdict.verdict !== 'unknown') return { ...verdict, isReadable: true };
  const hasDeed = doubts.includes('deed') || (doubts.includes('choice') && !endsInDots(text));
  const onlySubmits = doubts.length > 0 && doubts.every((doubt) => doubt === 'submit');
  return { ...verdict, isReadable: true, hasDeed, hasAlarm: doubts.includes('alarm'), onlySubmits };
}

/** Whether a command cannot act until a person says more, so that a link with these words leads to its form. */
export const leadsToForm = (text: string): boolean => isOneClauseThat(needsInput, text);

/** Whether a command can only open a form or end one. */
export const opensOrEndsForm = (text: string): boolean => isOneClauseThat(needsForm, text);

function isOneClauseThat(test: typeof needsInput, text: string): boolean {
  const clauses = clausesOf(plain(text), MODEL.vocabulary);
  return clauses.length === 1 && test(sentenceOf(clauses[0]!, MODEL));
}

export const endsInDots = (text: string): boolean => /(…|\.\.\.)\s*(\(\w\))?$/.test(text);
