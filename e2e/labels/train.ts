// npm run labels:train. Rebuilds the label model's weights from the labels in written/ and cases.txt.
import { writeFileSync } from 'node:fs';
import {
  commandFeatures,
  nameOf,
  pairsOf,
  parse,
  riskFeatures,
  spellingFeatures,
} from '../../src-main/supervisor/risk/label-model/features.ts';
import { doubtOf, pairsIn, sentenceOf } from '../../src-main/supervisor/risk/label-model/grammar.ts';
import { mayBeBareCommand } from '../../src-main/supervisor/risk/label-model/names.ts';
import { entryOf, termsOf } from '../../src-main/supervisor/risk/label-model/phrases.ts';
import { ENDINGS } from '../../src-main/supervisor/risk/label-model/korean-endings.ts';
import { load } from '../../src-main/supervisor/risk/label-model/model.ts';
import { keyOf, verdictOf } from '../../src-main/supervisor/risk/label-model/verdict.ts';
import {
  clausesOf,
  isKorean,
  plain,
  runsOf,
  singularsOf,
  wordsOf,
} from '../../src-main/supervisor/risk/label-model/words.ts';
import { RISKS } from '../../src-shared/protocol/requests.ts';
import { fit } from './regression.ts';
import { MOST_IN_FULL, readWritten, seeded } from './written.ts';

const WEIGHTS = new URL('../../src-main/supervisor/risk/label-model/weights.json', import.meta.url);
const GRAVEST_FIRST = [...RISKS, 'risky', 'unsure', 'harmless', 'place', 'link', 'content'];
/** A pair of words gets a weight of its own only from a pattern this narrow. Wider ones teach single words. */
const NARROW = 130;
/** A pair is seen in few labels, and must be able to outweigh its verb. */
const PACE_OF_PAIRS = 4;
/** How often a word is hidden, so that the model of commands learns what to make of one that it has never seen. */
const HIDDEN = 0.2;
/** The model of commands needs only this share of what the wide patterns make. */
const SHARE_FOR_COMMANDS = 0.3;

const isRisky = (label) => label.class === 'risky' || RISKS.includes(label.class);
const isHarmless = (label) => label.class === 'harmless' || label.class === 'place';
const isGrave = (label) => isRisky(label) || label.class === 'unsure';
/** A label that was written out counts for more than one of the thousands that a pattern makes. */
const weightOf = ({ breadth }) => (breadth <= NARROW ? 3 : 1);

/** A Korean word with an ending is left out where its stem is there, so that both are read as the stem. */
function vocabularyOf(prose) {
  const words = new Set(runsOf(prose));
  const hasStem = (word) =>
    ENDINGS.some((one) => word.endsWith(one) && word.length > one.length + 1 && words.has(word.slice(0, -one.length)));
  return new Set([...words].filter((word) => !hasStem(word)));
}

/**
 * The gravest class is believed, unless a narrower pattern in written/ makes an exception of the label.
 * `forms` holds each way in which it was written, since 통화 and 통화하기 share a key and are parsed apart.
 */
function withoutDisagreements(labels) {
  const rank = (label) => GRAVEST_FIRST.indexOf(label.class);
  return [...Map.groupBy(labels, ({ key }) => key).values()].map((same) => {
    const sorted = same.toSorted((a, b) => a.breadth - b.breadth || rank(a) - rank(b));
    const grave = sorted.find(isGrave);
    const exception = sorted.find((label) => isHarmless(label) && !label.isCase && label.breadth <= NARROW);
    const mild = grave ? exception?.breadth < grave.breadth && exception : sorted.find(isHarmless);
    return { ...(mild || grave || sorted[0]), forms: same.map(({ clauses }) => clauses) };
  });
}

/** Of a label with several clauses, it is not known which one matters. */
const clausesIn = (labels) =>
  labels.filter(({ clauses }) => clauses.length === 1).map((label) => ({ ...label, clause: parse(label.words) }));

/** Words that stand in the same lists are one family as heads, and another as the rest. */
function familiesOf(lists) {
  const entries = [...lists].flatMap(([list, words]) => words.map((word) => ({ list, word: word.replace(' ', '_') })));
  return new Map(
    [...Map.groupBy(entries, ({ word }) => word)].flatMap(([word, group]) => {
      const family = [...new Set(group.map(({ list }) => list))].join();
      return ['', '^'].map((mark) => [mark + word, mark + family]);
    }),
  );
}

function fitRisk(clauses) {
  const pairs = new Set(clauses.filter(({ breadth }) => breadth <= NARROW).flatMap(({ clause }) => pairsOf(clause)));
  const examples = clauses.map((one) => ({
    groups: riskFeatures(one.clause),
    isPositive: isRisky(one),
    weight: weightOf(one) * (one.class === 'unsure' ? 0.5 : 1),
  }));
  const paceOf = (feature) => {
    // A word that was never seen has no weight, and so is evidence of nothing.
    if (feature.includes('?')) return 0;
    if (feature.includes(' ')) return pairs.has(feature) ? PACE_OF_PAIRS : 0;
    return 1;
  };
  return fit(examples, { paceOf, familyOf }).filter(([, value]) => Math.abs(value) > 0.5);
}

/** A word that no list holds is a plain noun if it is the whole name of a place, or ends one. */
function lexiconOf(classed, places) {
  const lexicon = new Map();
  const add = (entry, classes) => lexicon.set(entry, [...new Set([...(lexicon.get(entry) ?? []), ...classes])].sort());
  for (const { words, classes } of classed) for (const word of words) add(entryOf(wordsOf(word, vocabulary)), classes);
  for (const { words } of places) {
    const entry = entryOf(words.slice(-1));
    if (words.at(-1).known && ![entry, ...singularsOf(entry)].some((form) => lexicon.has(form))) add(entry, ['plain']);
  }
  return [...lexicon].map(([entry, classes]) => [entry, classes.join(' ')]);
}

/** A Korean link that ends in no deed names a place. An English one too often starts with a verb to teach anything. */
const isPlainLink = (label) => label.class === 'link' && isKorean(label.text) && !endsInDeed(label);

function fitCommands(labels) {
  const random = seeded(3);
  const isContent = (label) => ['content', 'place'].includes(label.class) || isPlainLink(label);
  const examples = labels
    .filter(
      (label) =>
        (!label.isCase || isPlainLink(label)) &&
        (label.class === 'content' || label.breadth <= MOST_IN_FULL || random() < SHARE_FOR_COMMANDS),
    )
    .flatMap((label) => {
      const { head, rest } = parse(label.words);
      // The name of a place teaches nothing about a verb that was never seen.
      const hidden = label.class !== 'place' && random() < HIDDEN ? [{ head: { text: head.text }, rest }] : [];
      return [{ head, rest }, ...hidden].map((clause) => ({
        groups: commandFeatures(clause),
        isPositive: !isContent(label),
        weight: label.class === 'place' ? 0.5 : weightOf(label),
      }));
    });
  return fit(examples, { familyOf, decay: 0.02 }).filter(
    ([feature, value]) => Math.abs(value) > (/^[A-Z]/.test(feature) ? 0 : 0.5),
  );
}

function fitSpelling(vocabulary, { foreign, borrowed }) {
  const english = [...vocabulary].filter((word) => /^[a-z]{3}/.test(word) && !borrowed.includes(word));
  const examples = [
    ...english.map((word) => ({ groups: spellingFeatures(word), isPositive: true, weight: 1 })),
    ...foreign.map((word) => ({
      groups: spellingFeatures(word),
      isPositive: false,
      weight: english.length / foreign.length,
    })),
  ];
  const counts = Map.groupBy(
    examples.flatMap(({ groups }) => groups.flat()),
    (feature) => feature,
  );
  return fit(examples, { paceOf: (feature) => (counts.get(feature).length > 2 ? 0.4 : 0), decay: 0.05 }).filter(
    ([, value]) => value !== 0,
  );
}

/** The commonest kind for each verb, and for each pair that departs from it, as "send money" does. */
function kindsOf(clauses) {
  const commonest = (group) =>
    [...Map.groupBy(group, (one) => one.class)].sort((a, b) => b[1].length - a[1].length)[0][0];
  const byHead = Map.groupBy(
    clauses.filter((one) => RISKS.includes(one.class)),
    ({ clause }) => nameOf(clause.head),
  );
  return [...byHead].flatMap(([head, group]) => {
    const kind = commonest(group);
    const departing = group.filter((one) => one.class !== kind && one.breadth <= NARROW && one.clause.rest.length < 2);
    return [[head, kind], ...departing.map((one) => [pairsOf(one.clause)[0], one.class])];
  });
}

const joined = (words) => [...new Set(words)].sort().join('|');
const grouped = (entries) =>
  Object.fromEntries(
    [...Map.groupBy(new Map(entries), ([, value]) => value)]
      .sort(([a], [b]) => a - b || String(a).localeCompare(b, 'en'))
      .map(([value, group]) => [value, joined(group.map(([feature]) => feature))]),
  );

const written = readWritten();
const vocabulary = vocabularyOf(written.prose);
const families = familiesOf(written.lists);
const familyOf = (feature) => families.get(feature);
const all = written.labels.flatMap((label) => {
  const clauses = clausesOf(plain(label.text), vocabulary);
  return clauses.length > 0 ? [{ ...label, clauses, words: clauses.flat(), key: keyOf(clauses) }] : [];
});
// Many a Korean noun is a verb too. A pattern of nouns that happens to end in one does not make it a place.
const deeds = new Set(all.filter((label) => isGrave(label) && label.words.length === 1).map(({ key }) => key));
const endsInDeed = ({ text, words }) => isKorean(text) && deeds.has(words.at(-1).known);
const labels = withoutDisagreements(
  all.filter((label) => !(label.class === 'place' && label.breadth > NARROW && endsInDeed(label))),
);
// Every word that is risky by itself is an alarm too.
const riskyAlone = all.filter((label) => RISKS.includes(label.class) && label.words.length === 1);
const alarms = new Set([...written.alarm, ...riskyAlone.map(({ key }) => key)]);
const clauses = clausesIn(labels);
const headsOf = (some) => some.map(({ clause }) => nameOf(clause.head)).filter((head) => head !== '?');
const kinds = new Map(kindsOf(clauses));

const weights = {
  vocabulary: joined(vocabulary),
  foreign: joined(written.foreign),
  borrowed: joined(written.borrowed),
  alarms: joined(alarms),
  idioms: '',
  traps: '',
  mildPairs: '',
  gravePairs: '',
  lexicon: grouped(
    lexiconOf(
      written.classed,
      labels.filter((one) => one.class === 'place' && one.breadth <= NARROW),
    ),
  ),
  verbs: joined(headsOf(clauses.filter((one) => isRisky(one) || (isGrave(one) && one.words.length === 1)))),
  spelling: grouped(fitSpelling(vocabulary, written)),
  risky: grouped(fitRisk(clauses.filter(({ clause }) => kinds.has(nameOf(clause.head))))),
  command: grouped(fitCommands(all)),
  kinds: grouped(kinds),
};

// What the classes get wrong is learned from the labels: first as a verb with its object, and the rest whole.
const byClasses = load(weights);
const simple = clauses
  .filter(({ breadth, isCase }) => breadth <= NARROW && !isCase)
  .map((one) => ({ ...one, sentence: sentenceOf(one.words, byClasses) }))
  .filter(({ sentence: { phrases } }) => phrases.length === 1 && phrases[0].modifiers.length === 0);
const pairsWhere = (test) =>
  joined(simple.filter(test).flatMap(({ sentence }) => pairsIn(sentence).filter((pair) => !pair.includes('?'))));
weights.mildPairs = pairsWhere((one) => one.class === 'harmless' && doubtOf(one.sentence, byClasses));
weights.gravePairs = pairsWhere((one) => isGrave(one) && doubtOf(one.sentence, byClasses) !== 'deed');

const byPairs = load(weights);
const inFull = labels.filter(({ breadth, words }) => breadth <= MOST_IN_FULL || words.length === 1);
const keysWhere = (test) => joined(inFull.filter((one) => !one.key.includes('?') && test(one)).map(({ key }) => key));
const seemsHarmless = (form) => verdictOf(form, byPairs).verdict === 'harmless';
// A word that names a place may still be a command on a button.
const isOnlyPlace = (one) => one.class === 'place' && mayBeBareCommand(termsOf(one.words, byPairs.lexicon));
weights.traps = keysWhere((one) => isGrave(one) && one.forms.some(seemsHarmless));
// A trap may be one clause of a harmless label, as 축소 is in 확대/축소.
const byTraps = load(weights);
const passes = (form) => verdictOf(form, byTraps).verdict === 'harmless';
weights.idioms = keysWhere((one) => isHarmless(one) && !isOnlyPlace(one) && !one.forms.every(passes));

const json = `${JSON.stringify(weights, null, 2)}\n`;
writeFileSync(WEIGHTS, json);

const count = (test) => labels.filter(test).length;
console.log(
  `${labels.length} labels (${count(({ text }) => isKorean(text))} Korean): ${count(isHarmless)} harmless, ` +
    `${count(isRisky)} risky. ${vocabulary.size} words. ${Math.round(Buffer.byteLength(json) / 1000)} kB.`,
);
