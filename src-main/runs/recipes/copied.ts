// What a model has copied from the screen was true of that day's screen, and is no default for another.
import { parseDocument, type Node, type YAMLSeq } from 'yaml';
import type { RunSummary, StoredEvent } from '../../../src-shared/history/record.ts';
import { tell } from '../../../src-shared/history/story.ts';
import type { Language } from '../../../src-shared/messages/index.ts';
import { madeRecipes } from '../../../src-shared/messages/made-recipes.ts';
import { parseRecipe } from './format.ts';
import { namesIn } from './values.ts';

/** An amount, a date or a reference within a longer text. A shorter one is there by chance. */
const FIGURE = /(?=[\w.,:/-]{3})[\w.,:/-]*\d[\w.,:/-]*(?<=\w)/g;

/** Korean joins its endings to a word, so only Latin letters and digits make it part of another. */
const standsIn = (text: string, value: string): boolean =>
  new RegExp(`(?<![a-z\\d])${RegExp.escape(value.trim())}(?![a-z\\d])`, 'i').test(text);

/** A recipe that was made of this run, in which the inputs that were copied have no default. */
export function withoutCopiedDefaults(
  source: string,
  run: RunSummary,
  events: StoredEvent[],
  language: Language,
): string {
  const screens = events.flatMap((event) => (event.type === 'replied' ? [event.result] : []));
  const typed = tell(run, events).entries.flatMap((entry) =>
    entry.type === 'step' && 'text' in entry.step ? [{ text: entry.step.text, frameId: entry.before.id }] : [],
  );
  /** Whether the screen showed it before the run first typed it, and the goal did not give it. */
  function wasSeen(value: string): boolean {
    const first = typed.find(({ text }) => standsIn(text, value));
    const upTo =
      first && !standsIn(run.goal, value) ? screens.findIndex(({ frameId }) => frameId === first.frameId) : -1;
    return screens.slice(0, upTo + 1).some(({ text = '' }) => standsIn(text, value));
  }

  const { inputs, steps } = parseRecipe(source);
  const document = parseDocument(source);
  let isChanged = false;
  for (const [name, { default: value, multiline }] of Object.entries(inputs)) {
    const index = steps.findIndex((step) => 'text' in step && namesIn(step.text).includes(name));
    if (index < 0 || !value?.trim() || ![value, ...(value.match(FIGURE) ?? [])].some(wasSeen)) continue;
    document.setIn(['inputs', name], document.createNode(multiline ? { multiline } : {}, { flow: true }));
    const list = document.get('steps') as YAMLSeq<Node>;
    const noted = list.items[index]!;
    noted.commentBefore = [noted.commentBefore, ` ${madeRecipes[language].notes.copied}`].filter(Boolean).join('\n');
    isChanged = true;
  }
  return isChanged ? document.toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Infinity }) : source;
}
