// What a label's own words say about pressing it.
import { nameOf, parse } from './features.ts';
import { isReadable } from './language.ts';
import { MODEL } from './trained.ts';
import { holdsAlarm, verdictOf, type Verdict } from './verdict.ts';
import { clausesOf, LONGEST, plain } from './words.ts';

/** A label is readable if it is in English or Korean. */
export type Reading = Verdict & {
  isReadable: boolean;
  /** It is unknown, and holds a word of harm, or its verb has led a risky label. */
  leansRisky?: boolean;
  /** It is unknown, and has a verb where a command has it. */
  hasDeed?: boolean;
};

export function readLabel(text: string): Reading {
  if (text.length > LONGEST) return { verdict: 'unknown', isReadable: false };
  const label = plain(text);
  // A small number is a page, a day or a zoom. A larger one may be a price.
  if (/^\d{1,3} ?%?$/.test(label)) return { verdict: 'harmless', isReadable: true };
  if (!isReadable(label, MODEL)) return { verdict: 'unknown', isReadable: false };
  const clauses = clausesOf(label, MODEL.vocabulary);
  const verdict = verdictOf(clauses, MODEL);
  if (verdict.verdict !== 'unknown') return { ...verdict, isReadable: true };
  const heads = clauses.map((words) => nameOf(parse(words).head));
  const leansRisky = holdsAlarm(clauses.flat(), MODEL.alarms) || heads.some((head) => MODEL.kinds.has(head));
  return { ...verdict, isReadable: true, leansRisky, hasDeed: heads.some((head) => MODEL.verbs.has(head)) };
}
