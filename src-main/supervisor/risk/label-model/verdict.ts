// Weighs the words of a readable label.
import type { Risk } from '../../../../src-shared/protocol/requests.ts';
import { formOf, nameOf, pairsOf, parse, riskFeatures, type Clause } from './features.ts';
import { doubtOf, sentenceOf, type Doubt } from './grammar.ts';
import { score, type Model } from './model.ts';
import { isKorean, type Word } from './words.ts';

export type Verdict = { verdict: 'harmless' | 'unknown'; risk?: undefined } | { verdict: 'risky'; risk: Risk };

/** In log-odds of harm. */
const RISKY_ABOVE = 1.5;

/** An unknown verdict comes with the doubts of its clauses, and with 'alarm' if it holds a word of harm. */
export function verdictOf(clauses: Word[][], model: Model): Verdict & { doubts?: (Doubt | 'alarm')[] } {
  const key = keyOf(clauses);
  if (model.idioms.has(key)) return { verdict: 'harmless' };
  const risk = clauses.map((words) => riskOf(parse(words), model)).find(Boolean);
  if (risk) return { verdict: 'risky', risk };
  const doubts =
    model.traps.has(key) || submitsForm(clauses, model)
      ? ['deed' as const]
      : [...clauses.flatMap((words) => doubtOfClause(words, model) ?? []), ...doubtsOfSharedVerb(clauses, model)];
  if (clauses.length > 0 && doubts.length === 0) return { verdict: 'harmless' };
  return { verdict: 'unknown', doubts: holdsAlarm(clauses.flat(), model.alarms) ? [...doubts, 'alarm'] : doubts };
}

/** "Save and add another" and "Save and reload" end a form, and no document has such a command. */
const submitsForm = (clauses: Word[][], { lexicon }: Model): boolean =>
  clauses.slice(0, -1).some(([word, more]) => !more && lexicon.get(word!.known ?? '')?.includes('stores'));

/** The form in which a whole label is looked up. Any run of words never seen is one "?". */
export const keyOf = (clauses: Word[][]): string =>
  clauses
    .map((words) => words.map(keyOfWord).join(' '))
    .join()
    .replaceAll(/\?( \?)+/g, '?');

const keyOfWord = (word: Word): string =>
  word.known?.startsWith('-') ? word.text : formOf(word) + (word.isPlural ? 's' : '');

/** Korean joins endings to its verbs, so an alarm may lie within a word that was never seen. */
const holdsAlarm = (words: Word[], alarms: ReadonlySet<string>): boolean =>
  words.some(({ text, known }) =>
    known || !isKorean(text)
      ? alarms.has(text) || alarms.has(known ?? '')
      : alarms.values().some((one) => text.includes(one)),
  );

function doubtOfClause(words: Word[], model: Model): Doubt | undefined {
  const key = keyOf([words]);
  if (model.traps.has(key)) return 'deed';
  return model.idioms.has(key) ? undefined : doubtOf(sentenceOf(words, model), model);
}

/** "Close tabs and sessions" closes sessions too. English has the shared verb in its first clause, and Korean in its last. */
function doubtsOfSharedVerb(clauses: Word[][], model: Model): Doubt[] {
  if (clauses.length < 2) return [];
  const sentences = clauses.map((words) => sentenceOf(words, model));
  const { verb, isNegated } = sentences.at(clauses.flat().some(({ text }) => isKorean(text)) ? -1 : 0)!;
  const names = verb ? sentences.filter((one) => !one.verb) : [];
  return names.flatMap(({ phrases }) => doubtOf({ verb, phrases, isNegated }, model) ?? []);
}

function riskOf(clause: Clause, { kinds, risky }: Model): Risk | undefined {
  const kind = kinds.get(nameOf(clause.head));
  if (!kind || score(risky, riskFeatures(clause)) <= RISKY_ABOVE) return undefined;
  return (
    pairsOf(clause)
      .map((pair) => kinds.get(pair))
      .find(Boolean) ?? kind
  );
}
