// Tells a command from content, in a line that OCR read and that has no role.
import { commandFeatures, nameOf, parse } from './features.ts';
import { isReadable } from './language.ts';
import { score } from './model.ts';
import { mendSlips } from './slips.ts';
import { MODEL } from './trained.ts';
import { verdictOf } from './verdict.ts';
import { clausesOf, LONGEST, plain } from './words.ts';

/** A file name, or an address of mail or the web. */
const NAME = /\S+\.[a-z][a-z\d]{1,4}(\/\S*)?(?!\S)|\S+:\/\/\S+/gi;
/** Up to this many words, a line with a command in any clause is a command. A longer one is weighed as a whole. */
const FEW_WORDS = 4;
/** A line of more words than this is a sentence, whatever its verb. */
const MOST_WORDS = 9;
/** In log-odds. It is below zero so that a line in doubt is a command. */
const COMMAND_ABOVE = -0.5;

/** It is undefined for a language that is not read, and for signs alone, which may be an icon. */
export function isCommand(text: string): boolean | undefined {
  if (text.length > LONGEST) return undefined;
  const label = mendSlips(plain(text.replaceAll(NAME, '0')), MODEL);
  if (!/\p{L}/u.test(label.replaceAll(/(?<=\d ?)([kmgt]i?b|[ap]m|[kmc]?[gml]|px|pt|x)\b/gi, '')))
    return /\d/.test(label) ? false : undefined;
  if (!isReadable(label, MODEL)) return undefined;

  const clauses = clausesOf(label, MODEL.vocabulary);
  const words = clauses.flat();
  if (words.every((word) => word.text === '$')) return false;
  // The deed of two words may come last, as in "Cold boot".
  if (words.length <= 2 && MODEL.verbs.has(nameOf(words.at(-1)!))) return true;
  if (words.length <= MOST_WORDS && verdictOf(clauses, MODEL).risk) return true;
  const parts = words.length <= FEW_WORDS ? clauses : [words];
  return parts.some((part) => score(MODEL.command, commandFeatures(parse(part))) > COMMAND_ABOVE);
}

/** Words in plain letters, none of which is known from another language. */
export const mayBeName = (text: string): boolean =>
  /^[\w .,'@&-]+$/.test(text) && !text.split(' ').some((word) => MODEL.foreign.has(word.toLowerCase()));
