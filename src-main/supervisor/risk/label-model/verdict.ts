// Weighs the words of a readable label.
import type { Risk } from '../../../../src-shared/protocol/requests.ts';
import { formOf, harmFeatures, headFeature, nameOf, pairsOf, parse, type Clause } from './features.ts';
import { score, type Model } from './model.ts';
import { isKorean, type Word } from './words.ts';

export type Verdict = { verdict: 'harmless' | 'unknown'; risk?: undefined } | { verdict: 'risky'; risk: Risk };

/** The log-odds of harm that a harmless clause stays below, and those that a risky one exceeds. */
const [HARMLESS_BELOW, RISKY_ABOVE] = [-2, 1.5];

export function verdictOf(clauses: Word[][], model: Model): Verdict {
  if (model.idioms.has(keyOf(clauses))) return { verdict: 'harmless' };
  const risk = clauses.map((words) => riskOf(parse(words), model)).find(Boolean);
  if (risk) return { verdict: 'risky', risk };
  if (clauses.length === 0 || holdsAlarm(clauses.flat(), model.alarms)) return { verdict: 'unknown' };
  return { verdict: clauses.every((words) => isHarmless(words, model)) ? 'harmless' : 'unknown' };
}

/** The form in which a whole label is looked up. Any run of words never seen is one "?". */
export const keyOf = (clauses: Word[][]): string =>
  clauses
    .map((words) => words.map((word) => formOf(word) + (word.isPlural ? 's' : '')).join(' '))
    .join()
    .replaceAll(/\?( \?)+/g, '?');

/** Korean joins endings to its verbs, so an alarm may lie within a word that was never seen. */
export const holdsAlarm = (words: Word[], alarms: ReadonlySet<string>): boolean =>
  words.some(({ text, known }) =>
    known || !isKorean(text)
      ? alarms.has(text) || alarms.has(known ?? '')
      : alarms.values().some((one) => text.includes(one)),
  );

function isHarmless(words: Word[], model: Model): boolean {
  const key = keyOf([words]);
  if (model.traps.has(key) || model.idioms.has(key)) return !model.traps.has(key);
  const clause = parse(words);
  const { head, rest } = clause;
  // After an English noun or adjective, a word never seen may be the deed, as in "Full flush".
  const mayHideDeed =
    !isKorean(head.text) && rest.length > 0 && !rest.at(-1)!.known && !model.harmlessVerbs.has(nameOf(head));
  return (
    model.harmless.has(headFeature(clause)) &&
    !mayHideDeed &&
    score(model.harmless, harmFeatures(clause)) < HARMLESS_BELOW
  );
}

function riskOf(clause: Clause, { kinds, risky }: Model): Risk | undefined {
  const kind = kinds.get(nameOf(clause.head));
  if (!kind || score(risky, harmFeatures(clause)) <= RISKY_ABOVE) return undefined;
  return (
    pairsOf(clause)
      .map((pair) => kinds.get(pair))
      .find(Boolean) ?? kind
  );
}
