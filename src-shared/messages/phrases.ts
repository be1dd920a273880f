import type { ParseKeys, TFunction } from 'i18next';
import { plainLine } from '../plain-text.ts';
import type { Step, Target } from '../protocol/requests.ts';
import { chordLabel } from '../shortcut.ts';

/** A `quote` or a `key` is someone else's text. */
export interface Piece {
  as: 'quote' | 'key' | 'plain';
  text: string;
}

/** A message, and what goes at its `<value/>`. */
export interface Phrase {
  message: ParseKeys;
  value?: Piece[];
}

/** The fields that say what a step is about. */
type Subjects = Pick<Step, 'action'> &
  Partial<Record<'option' | 'window' | 'url' | 'file' | 'app', string>> & { at?: Target };

const CLICKS = { 1: 'click', 2: 'doubleClick', 3: 'tripleClick', right: 'rightClick', middle: 'middleClick' } as const;
const SPELLED_CHARACTERS = 200;

export const quote = (text: string): Piece[] => [{ as: 'quote', text }];
const plain = (text: string): Piece[] => [{ as: 'plain', text }];

/** A step in the person's words. A click is named by the `label` that it really landed on, rather than by its aim. */
export function stepPhrase(step: Step, label: string | undefined, mac: boolean): Phrase {
  switch (step.action) {
    case 'click': {
      const kind = CLICKS[step.button === 'right' || step.button === 'middle' ? step.button : (step.count ?? 1)];
      return { message: `steps.${kind}`, value: label ? quote(label) : place(step.at) };
    }
    case 'drag':
      return { message: 'steps.drag', value: [...place(step.at), ...plain(' → '), ...place(step.to)] };
    case 'scroll':
      return { message: `steps.scrollBy.${step.direction}` };
    case 'fill':
    case 'type':
      // A new line can send a message, so it must not pass for a space.
      return { message: `steps.${step.action}`, value: quote(step.text.replaceAll(/\r\n?|\n/g, ' ↵ ')) };
    case 'key':
    case 'keydown':
    case 'keyup': {
      const times = step.action === 'key' && step.repeat && step.repeat > 1 ? ` ×${step.repeat}` : '';
      return { message: `steps.${step.action}`, value: [{ as: 'key', text: chordLabel(step.key, mac) + times }] };
    }
    default: {
      const { option, window, url, file, app, at }: Subjects = { ...step };
      const named = option ?? window ?? url ?? file ?? app;
      return { message: `steps.${step.action}`, value: named === undefined ? place(at) : quote(named) };
    }
  }
}

export function place(at: Target | undefined): Piece[] {
  if (!at) return [];
  if (Array.isArray(at)) return plain(`(${at.map(Math.round).join(', ')})`);
  if ('selector' in at) return quote(at.selector);
  return 'text' in at ? quote(at.text) : plain(`#${at.mark}`);
}

export const spellPieces = (pieces: Piece[]): string =>
  pieces
    .map(({ as, text }) => {
      if (as === 'plain') return text;
      const line = plainLine(text, SPELLED_CHARACTERS);
      return as === 'quote' ? `“${line}”` : line;
    })
    .join('');

/** A phrase as one line of plain text. */
export const spell = (t: TFunction, { message, value = [] }: Phrase): string =>
  t(message)
    .replace('<value/>', () => spellPieces(value))
    .trim();
