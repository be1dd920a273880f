import { invalid } from '../blocked.ts';
import type { Action, StepOf } from './action.ts';

/** Ends the typing before a Space, where the keys so far have drawn nothing. */
class KeysGoUnseen extends Error {}

/** A control character could act as a shortcut, and half a surrogate pair is no character at all. */
export function checkText(given: string): string {
  const text = given.replaceAll(/\r\n?/g, '\n');
  const bad = /(?![\n\t])[\p{Cc}\p{Cs}]/u.exec(text)?.[0];
  if (bad === undefined) return text;
  const code = bad.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  throw invalid(`U+${code} cannot be typed. Accepted: any text, with newlines and tabs. Use a key step for keys.`);
}

export const type: Action<StepOf<'type'>> = {
  needsFreeHands: true,

  check: ({ step }) => ({ ...step, text: checkText(step.text) }),
  resolve: (_step, locator) => locator.keyboard(),
  operation: ({ step }) => ({ kind: 'type', text: step.text }),

  /**
   * A Return, a Tab, or a Space that may press something goes alone: what came before it is read back first, and what
   * follows may land somewhere else.
   */
  split({ step, field }, { newlinesArePlain, isFocusUnknown }, given) {
    const isOnControl = field
      ? !['field', 'terminal', 'text'].includes(field.role)
      : isFocusUnknown && step.text.startsWith(' ');
    const keys = `\t${newlinesArePlain ? '' : '\n'}${isOnControl ? ' ' : ''}`;
    const [text] = new RegExp(`^([${keys}]|[^${keys}]+)`).exec(step.text)!;
    const rest = step.text.slice(text.length);
    if (rest === '') return { now: step };
    // The model's word on a risk holds for each Return of its text.
    const risk = text === '\n' && rest.includes('\n') ? given.risk : undefined;
    return { now: { ...step, text }, rest: { action: 'type', text: rest, risk }, leadsToReturn: !keys.includes(text) };
  },

  enters: ({ step }) => step.text,

  /** Where no reader says what has the focus, it may be a button. A Space then waits until the text is seen to appear. */
  async dispatch({ step, window }, { keyboard }, { verdict, verifier }) {
    const characters = Array.from(step.text);
    const space = verdict.isFocusUnknown ? characters.indexOf(' ') : -1;
    try {
      return await keyboard.type(step.text, window!, async (sent) => {
        if (sent === space && sent > 0 && !(await verifier.settling.hasDrawn(window!))) throw new KeysGoUnseen();
      });
    } catch (error) {
      if (!(error instanceof KeysGoUnseen)) throw error;
      const [now, rest] = [characters.slice(0, space).join(''), characters.slice(space).join('')];
      return { now: { ...step, text: now }, rest: { action: 'type', text: rest } };
    }
  },

  verify: async ({ step: { text }, window, field }, verifier) =>
    text.trim() === '' ? 'unknown' : verifier.readBack(window!, field, text),
  mayOpenSomething: ({ step }) => /^ $|[\n\t]$/.test(step.text),
};
