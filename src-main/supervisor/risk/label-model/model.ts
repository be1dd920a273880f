// The shape of weights.json, which `npm run labels:train` writes.
import type { Risk } from '../../../../src-shared/protocol/requests.ts';

/** Features are grouped under their value and joined by "|", which keeps the file small and quick to load. */
type Grouped = Record<string, string>;

export type Stored = Record<WordSet, string> & Record<Table | 'kinds' | 'lexicon', Grouped>;
export type Weights = ReadonlyMap<string, number>;
export type Model = Record<WordSet, ReadonlySet<string>> &
  Record<Table, Weights> & { kinds: ReadonlyMap<string, Risk>; lexicon: Lexicon };
export type Lexicon = ReadonlyMap<string, WordClass[]>;

/** The lists of e2e/labels/written/ give words these classes, and say what each means. A form alone gives 'guessed'. */
export type WordClass =
  | ('looks' | 'opens' | 'shapes' | 'changes' | 'alters' | 'twoway' | 'acts')
  | ('chooses' | 'goes' | 'marks' | 'loads' | 'keeps' | 'stores' | 'affects' | 'makes' | 'adds' | 'trial')
  | ('local' | 'own' | 'outgoing' | 'people' | 'posts' | 'submits' | 'condition')
  | ('admits' | 'entry' | 'handles' | 'verbal' | 'lacks' | 'rewrites' | 'produces')
  | ('asks' | 'picks' | 'fills' | 'founds' | 'ready' | 'hands' | 'switches' | 'guards' | 'reads' | 'runs' | 'pastime')
  | ('tame' | 'plain' | 'grave' | 'dire' | 'page' | 'record' | 'event' | 'audience')
  | ('quality' | 'state' | 'initial' | 'fresh' | 'manner' | 'everywhere' | 'not' | 'guessed');

type WordSet =
  /** Every English and Korean word that the labels hold. */
  | 'vocabulary'
  | 'foreign'
  /** English words that other languages use too. */
  | 'borrowed'
  /** Words that no harmless neighbour outranks. */
  | 'alarms'
  /** Whole labels that are harmless although their words say otherwise, as "Send to back" is. */
  | 'idioms'
  /** Whole labels that are not harmless although their words' classes say so. */
  | 'traps'
  /** A verb with an object, where the two are harmless although their classes say otherwise, and the reverse. */
  | 'mildPairs'
  | 'gravePairs'
  /** The words that have led a risky or doubtful label, each a command by itself. */
  | 'verbs';
type Table = 'spelling' | 'risky' | 'command';

const setOf = (joined: string): Set<string> => new Set(joined.split('|'));

function mapOf<T>(grouped: Grouped, valueOf: (key: string) => T): Map<string, T> {
  const map = new Map<string, T>();
  for (const [key, features] of Object.entries(grouped)) {
    const value = valueOf(key);
    for (const feature of features.split('|')) map.set(feature, value);
  }
  return map;
}

export const load = (stored: Stored): Model => ({
  vocabulary: setOf(stored.vocabulary),
  foreign: setOf(stored.foreign),
  borrowed: setOf(stored.borrowed),
  alarms: setOf(stored.alarms),
  idioms: setOf(stored.idioms),
  traps: setOf(stored.traps),
  mildPairs: setOf(stored.mildPairs),
  gravePairs: setOf(stored.gravePairs),
  verbs: setOf(stored.verbs),
  spelling: mapOf(stored.spelling, Number),
  risky: mapOf(stored.risky, Number),
  command: mapOf(stored.command, Number),
  kinds: mapOf(stored.kinds, (kind) => kind as Risk),
  lexicon: mapOf(stored.lexicon, (classes) => classes.split(' ') as WordClass[]),
});

/** Log-odds. Only the highest weight of each group counts, and a feature with no weight counts as zero. */
export const score = (weights: Weights, groups: string[][]): number =>
  groups.reduce((sum, group) => sum + Math.max(...group.map((feature) => weights.get(feature) ?? 0)), 0);
