// npm run labels:train. Rebuilds the label model's weights from the labels in written/ and cases.txt.
import { writeFileSync } from 'node:fs';
import {
  commandFeatures,
  harmFeatures,
  nameOf,
  pairsOf,
  parse,
  spellingFeatures,
} from '../../src-main/supervisor/risk/label-model/features.ts';
import { load } from '../../src-main/supervisor/risk/label-model/model.ts';
import { holdsAlarm, keyOf, verdictOf } from '../../src-main/supervisor/risk/label-model/verdict.ts';
import { clausesOf, ENDINGS, isKorean, plain, runsOf } from '../../src-main/supervisor/risk/label-model/words.ts';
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

/** The gravest class is believed, unless a narrower pattern in written/ makes an exception of the label. */
function withoutDisagreements(labels) {
  const rank = (label) => GRAVEST_FIRST.indexOf(label.class);
  return [...Map.groupBy(labels, ({ key }) => key).values()].map((same) => {
    const sorted = same.toSorted((a, b) => a.breadth - b.breadth || rank(a) - rank(b));
    const grave = sorted.find(isGrave);
    const exception = sorted.find((label) => isHarmless(label) && !label.isCase && label.breadth <= NARROW);
    if (grave) return exception?.breadth < grave.breadth ? exception : grave;
    return sorted.find(isHarmless) ?? sorted[0];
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

function fitHarm(clauses, { isPositive, weigh, isWeighed = () => true }) {
  const pairs = new Set(clauses.filter(({ breadth }) => breadth <= NARROW).flatMap(({ clause }) => pairsOf(clause)));
  const examples = clauses.map((one) => ({
    groups: harmFeatures(one.clause),
    isPositive: isPositive(one),
    weight: weightOf(one) * weigh(one),
  }));
  const paceOf = (feature) => {
    // A word that was never seen has no weight, and so is evidence of nothing.
    if (feature.includes('?')) return 0;
    if (feature.includes(' ')) return pairs.has(feature) ? PACE_OF_PAIRS : 0;
    return isWeighed(feature) ? 1 : 0;
  };
  // A head is kept even at zero, which shows that it was seen.
  return fit(examples, { paceOf, familyOf }).filter(
    ([feature, value]) => Math.abs(value) > 0.5 || feature.startsWith('^'),
  );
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
      .sort(([a], [b]) => a - b || 0)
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
// A harmless label with an alarm in it is looked up whole, so it need not teach that its verb can be harmless.
const clauses = clausesIn(labels.filter((label) => !(isHarmless(label) && holdsAlarm(label.words, alarms))));
const headsOf = (some) => some.map(({ clause }) => nameOf(clause.head)).filter((head) => head !== '?');
const kinds = new Map(kindsOf(clauses));

const weights = {
  vocabulary: joined(vocabulary),
  foreign: joined(written.foreign),
  borrowed: joined(written.borrowed),
  alarms: joined(alarms),
  idioms: '',
  traps: '',
  harmlessVerbs: joined(headsOf(clauses.filter((one) => one.class === 'harmless' && /^[a-z ]*\?$/.test(one.key)))),
  verbs: joined(headsOf(clauses.filter((one) => isRisky(one) || (isGrave(one) && one.words.length === 1)))),
  spelling: grouped(fitSpelling(vocabulary, written)),
  harmless: grouped(
    fitHarm(
      clauses.filter((one) => isGrave(one) || isHarmless(one)),
      { isPositive: isGrave, weigh: (one) => (isGrave(one) ? 1.5 : 1) },
    ),
  ),
  risky: grouped(
    fitHarm(
      clauses.filter(({ clause }) => kinds.has(nameOf(clause.head))),
      {
        isPositive: isRisky,
        weigh: (one) => (one.class === 'unsure' ? 0.5 : 1),
        // Only the verb and its pairs say what is surely risky, so no mild word lowers that.
        isWeighed: (feature) => /^[A-Z^]/.test(feature),
      },
    ),
  ),
  command: grouped(fitCommands(all)),
  kinds: grouped(kinds),
};

// Labels that were written in full, and that the weights get wrong, are kept whole.
const model = load(weights);
const inFull = labels.filter(({ breadth, words }) => breadth <= MOST_IN_FULL || words.length === 1);
const seemsHarmless = (label) => verdictOf(label.clauses, model).verdict === 'harmless';
weights.idioms = joined(
  inFull.filter((one) => isHarmless(one) && !one.key.includes('?') && !seemsHarmless(one)).map(({ key }) => key),
);
weights.traps = joined(inFull.filter((one) => isGrave(one) && seemsHarmless(one)).map(({ key }) => key));

const json = `${JSON.stringify(weights, null, 2)}\n`;
writeFileSync(WEIGHTS, json);

const count = (test) => labels.filter(test).length;
console.log(
  `${labels.length} labels (${count(({ text }) => isKorean(text))} Korean): ${count(isHarmless)} harmless, ` +
    `${count(isRisky)} risky. ${vocabulary.size} words. ${Math.round(Buffer.byteLength(json) / 1000)} kB.`,
);
