// Compiles wording.json, which docs/contributing/judging.md explains. Every language is tried on every text.
import { RISKS, type Risk } from '../../../src-shared/protocol/requests.ts';
import data from './wording.json' with { type: 'json' };

type ByRisk = Partial<Record<Risk, string[]>>;
type Shape = typeof data.en;
type Table = (typeof TABLES)[number];
type List = Exclude<keyof Shape, (typeof NOT_LISTS)[number]>;
type Context = { risk: string; label: string; near: string };
type Language = Omit<Shape, Table | 'contexts'> & Record<Table, ByRisk> & { contexts: Context[] };
type Reading<T> = (text: string) => T;

const TABLES = ['verbs', 'labels', 'imperatives', 'warnings'] as const;
/** Commands and questions are templates, which are compiled with the verbs. */
const NOT_LISTS = [...TABLES, 'commands', 'questions', 'ignoresSpaces', 'slips', 'contexts', 'mildContexts'] as const;
/** A language that we do not read has only its gravest commands, which can raise a step and never clear one. */
const UNREAD = Object.fromEntries(
  Object.entries(data.en).map(([name, value]) => [name, Array.isArray(value) ? [] : {}]),
) as unknown as Language;
const LANGUAGES: Language[] = Object.values(data).map((language) => ({ ...UNREAD, ...language }));
/** Text from the screen is cut here, so that no pattern can take long over it. */
const LONGEST = 400;
/** Unicode lists each Hangul syllable with no final consonant, and then with each of the 27. */
const [FIRST_SYLLABLE, FINALS] = [0xac_00, 28];
/** No final consonant, and ㄱ, ㄴ, ㄹ, ㅁ, ㅂ and ㅇ. */
const COMMON_FINALS = [0, 1, 4, 8, 16, 17, 21];
/** A Korean label ends in its verb, which lies within this many syllables. */
const VERB_SYLLABLES = 5;

/** Most labels hold nothing that needs more than a change of case. */
const MAY_BE_UNTIDY = /[^ -_a-~가-힣]| {2}/;

/** Text as the patterns expect it: in lower case, with plain apostrophes and single spaces. */
export function tidy(whole: string): string {
  const text = whole.slice(0, LONGEST);
  if (!MAY_BE_UNTIDY.test(text)) return text.toLowerCase().trim();
  return text
    .normalize('NFKC')
    .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replaceAll(/[‘’`]/g, "'")
    .replaceAll(/\s+/g, ' ')
    .toLowerCase()
    .trim();
}

/** All languages that are spaced alike share one pattern, since a step tries dozens of lists. */
function compile(patternsOf: (language: Language) => string[]): Reading<boolean> {
  const sourcesOf = (language: Language): string[] =>
    patternsOf(language).map((pattern) =>
      pattern.replaceAll(/\{(sensitive|deals|acts|stakes)\}/g, (_, list: List) => language[list].join('|')),
    );
  const patternWhere = (ignoresSpaces: boolean): RegExp => {
    const sources = LANGUAGES.filter((language) => language.ignoresSpaces === ignoresSpaces).flatMap(sourcesOf);
    return new RegExp(sources.join('|') || '(?!)', 'u');
  };
  const [spaced, unspaced] = [patternWhere(false), patternWhere(true)];
  return (text) => spaced.test(text) || unspaced.test(text.replaceAll(' ', ''));
}

const compileIn = (own: Language, pattern: string): Reading<boolean> =>
  compile((language) => (language === own ? [pattern] : []));

function compileTable(patternsOf: (language: Language, risk: Risk) => string[]): Reading<Risk | undefined> {
  const tests = RISKS.map((risk) => ({ risk, fits: compile((language) => patternsOf(language, risk)) }));
  return (text) => tests.find(({ fits }) => fits(text))?.risk;
}

function withVerbs(templates: string[], verbs: string[] | undefined): string[] {
  return verbs ? templates.map((template) => template.replaceAll('{verb}', () => verbs.join('|'))) : [];
}

const commandsOf = ({ commands, verbs, labels }: Language, risk: Risk): string[] => [
  ...withVerbs(commands, verbs[risk]),
  ...(labels[risk] ?? []),
];

// These four take tidy text.
export const riskOfCommand = compileTable(commandsOf);
export const riskOfImperative = compileTable(({ imperatives }, risk) => imperatives[risk] ?? []);
export const riskOfQuestion = compileTable(({ questions, verbs }, risk) => withVerbs(questions, verbs[risk]));
export const riskOfWarning = compileTable(({ warnings }, risk) => warnings[risk] ?? []);

/** Labels that are irreversible only among certain words, as Format is beside "File system". They take tidy text. */
export const CONTEXTS = LANGUAGES.flatMap((language) =>
  language.contexts.map(({ risk, label, near }) => ({
    risk: risk as Risk,
    isLabel: compileIn(language, label),
    isNear: compileIn(language, near),
  })),
);

/** Labels that are harmless only among certain words, as Pause is in a player. They take tidy text. */
export const MILD_CONTEXTS = LANGUAGES.flatMap((language) =>
  language.mildContexts.map(({ label, near }) => ({
    isLabel: compileIn(language, label),
    isNear: compileIn(language, near),
  })),
);

const isList = (name: string): name is List => !(NOT_LISTS as readonly string[]).includes(name);
const LISTS = new Map(
  Object.keys(data.en)
    .filter(isList)
    .map((list) => [list, compile((language) => language[list])]),
);

/** Whether the text fits one of the wording's lists, in any language. */
export const says = (list: List, text: string): boolean => LISTS.get(list)!(tidy(text));

const SLIPS = LANGUAGES.flatMap(({ slips }) => slips.map(([from, to]) => [new RegExp(from!, 'gu'), to!] as const));

/** What may have stood on the screen, where OCR gave this. */
export function corrections(text: string): string[] {
  const atOnce = SLIPS.map(([from, to]) => text.replaceAll(from, to));
  const singly = SLIPS.flatMap(([from, to]) =>
    Array.from(text.matchAll(from), ({ index, 0: found }) =>
      to.includes('$') ? text : text.slice(0, index) + to + text.slice(index + found.length),
    ),
  );
  return [...new Set([text, ...atOnce, ...singly, ...withAnotherFinal(text)])];
}

function withAnotherFinal(text: string): string[] {
  return [...text.matchAll(/[가-힣]/g)].slice(-VERB_SYLLABLES).flatMap(({ index }) => {
    const code = text.charCodeAt(index);
    const open = code - ((code - FIRST_SYLLABLE) % FINALS);
    return COMMON_FINALS.map(
      (final) => text.slice(0, index) + String.fromCharCode(open + final) + text.slice(index + 1),
    );
  });
}
