// Reads the labels in written/ and cases.txt, and composes those that are written as patterns.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('written/', import.meta.url);
const CASES = new URL('../../src-main/supervisor/risk/cases.txt', import.meta.url);
const CLASS_OF_CASES = { 'ask button': 'risky', 'pass button': 'harmless', 'pass link': 'link' };
const WORD_SETS = ['alarm', 'foreign', 'borrowed'];
/** A pattern with more labels than this is sampled. */
export const MOST_IN_FULL = 420;
/** Stands for a word that nobody has seen. */
const UNSEEN = { en: 'qqq', ko: '뷁뷁' };

/** Numbers below 1 that are the same on every run. */
export function seeded(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function sectionsOf(url) {
  const text = readFileSync(url, 'utf8').replaceAll(/^#.*/gm, '');
  return [...text.matchAll(/^\[(.+)]$([^[]*)/gm)].map(([, heading, body]) => ({ heading, body: body.trim() }));
}

/** The choices at each place of a pattern. */
function placesOf(pattern, lists) {
  return pattern.split(/({.*?}|<.*?>)/).map((part) => {
    if (part.startsWith('{'))
      return part
        .slice(1, -1)
        .split(',')
        .map((choice) => placesOf(choice, lists))
        .flatMap(inFull);
    if (!part.startsWith('<')) return [part];
    if (!lists.has(part.slice(1, -1))) throw new Error(`There is no list ${part}.`);
    return lists.get(part.slice(1, -1));
  });
}

const inFull = (places) =>
  places.reduce((starts, choices) => starts.flatMap((start) => choices.map((one) => start + one)), ['']);

/** A sample holds every word of the pattern's longest list. */
function sample(places, random) {
  const longest = Math.max(...places.map(({ length }) => length));
  const inTurn = places.findIndex(({ length }) => length === longest);
  return Array.from({ length: Math.max(MOST_IN_FULL, longest) }, (_, i) =>
    places.map((one, place) => one[place === inTurn ? i % longest : Math.floor(random() * one.length)]).join(''),
  );
}

/**
 * Each label has its class, and the `breadth` of the pattern that made it.
 * `classed` holds the lists that give their words classes, and `prose` is all that was written, for the vocabulary.
 */
export function readWritten() {
  const sections = readdirSync(FOLDER)
    .sort()
    .flatMap((file) => sectionsOf(new URL(file, FOLDER)));
  const wordsUnder = (name) =>
    sections
      .filter(({ heading }) => heading === name)
      .flatMap(({ body }) => body.split(/\s+/).map((word) => word.replaceAll('_', ' ')));
  const isList = ({ heading }) => heading.startsWith('list ');
  const named = sections.filter(isList).map(({ heading }) => {
    const [, name, ...classes] = heading.split(' ');
    return { name, classes, words: wordsUnder(heading) };
  });
  const lists = new Map(named.map(({ name, words }) => [name, words]));
  const cases = sectionsOf(CASES).flatMap(({ heading, body }) =>
    heading in CLASS_OF_CASES
      ? body.split(/[|\n]/).map((text) => ({ text, class: CLASS_OF_CASES[heading], breadth: 1, isCase: true }))
      : [],
  );

  const random = seeded(1);
  const ofLabels = sections.filter((section) => !isList(section) && !WORD_SETS.includes(section.heading));
  const composed = ofLabels.flatMap(({ heading, body }) =>
    body.split(/[|\n]+/).flatMap((pattern) => {
      const unseen = /[가-힣]/.test(body) && !/<[a-z]/.test(pattern) ? UNSEEN.ko : UNSEEN.en;
      const places = placesOf(pattern.replaceAll('~', unseen), lists);
      const breadth = places.reduce((product, { length }) => product * length, 1);
      const texts = breadth > MOST_IN_FULL ? sample(places, random) : inFull(places);
      return texts.map((text) => ({ text, class: heading, breadth }));
    }),
  );
  const prose = [
    ...[...lists.values()].flat(),
    ...ofLabels.map(({ body }) => body.replaceAll(/(?<=[>}])[a-z가-힣']+/g, '').replaceAll(/<.*?>/g, ' ')),
    ...cases.map(({ text }) => text),
  ].join(' ');
  return {
    labels: [...composed, ...cases],
    lists,
    classed: named.filter(({ classes }) => classes.length > 0),
    prose,
    ...Object.fromEntries(WORD_SETS.map((name) => [name, wordsUnder(name)])),
  };
}
