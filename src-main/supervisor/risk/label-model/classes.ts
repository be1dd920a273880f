// What the classes of a word say about it, whatever clause it stands in.
import type { WordClass } from './model.ts';
import { is, type Term } from './phrases.ts';

/** The gravest comes first, and counts for a word that has several. */
const VERBS = ['acts', 'twoway', 'alters', 'changes', 'shapes', 'opens', 'looks'] as const;
const NOUNS: WordClass[] = ['dire', 'grave', 'plain', 'tame', 'page', 'record', 'quality', 'state'];
/** These links say whom or where a deed reaches. */
export const TOWARDS = new Set(['to', 'into', 'onto', 'for', 'as', 'via', '로', '에', '에게']);
/** After one of these, the noun before it was a verb: "Snapshot all", "Index now". */
export const OF_COMMANDS = new Set('all now selected it me them my myself yourself everything again'.split(' '));
export const ALL = /^(all|every|모든|모두|전체|전부)$/;

export const verbClassOf = (term: Term): (typeof VERBS)[number] | undefined => VERBS.find((one) => is(term, one));
export const isNoun = (term: Term): boolean => is(term, ...NOUNS);
export const isDeed = (term: Term): boolean => is(term, 'acts') && !isNoun(term);
export const isGrave = (term: Term): boolean => is(term, 'dire', 'grave', 'event') || isDeed(term);
export const isSeen = (term: Term): boolean => term.classes.size > 0 && !is(term, 'guessed');
/** An adjective is no thing: "Set offline" tells what something becomes. */
export const isThing = (term: Term): boolean => isSeen(term) && (term.classes.size > 1 || !is(term, 'quality'));
export const isPlainWord = (term: Term): boolean => !isGrave(term) && !OF_COMMANDS.has(term.text);
export const isSlight = (term: Term): boolean => is(term, 'tame', 'state') && !isGrave(term);
export const isOwn = (term: Term): boolean => isSlight(term) || is(term, 'local', 'own');
export const isPublic = (term: Term): boolean => is(term, 'condition') && is(term, 'audience');
