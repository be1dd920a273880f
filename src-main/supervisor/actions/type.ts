import type { Element } from '../../surfaces/reader.ts';
import { disturbanceOfChord } from '../background/disturbing.ts';
import { isInPage } from '../background/readers-behind.ts';
import { Blocked, invalid } from '../blocked.ts';
import type { Action, Behind, StepOf } from './action.ts';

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
  behind: typeBehind,
};

/** A field's own action puts the text in at its caret. Keys come second, and carry each Tab and each Return that acts. */
function typeBehind({ driver }: Behind): Partial<Action<StepOf<'type'>>> {
  const takesText = (field: Element | undefined): field is Element =>
    !!field?.can?.includes('setText') && !isInPage(field);
  return {
    async reach({ step: { text }, window, field }) {
      if (/^[ \n]/.test(text) && (await driver.awaitLeave(disturbanceOfChord('return', window!, field))))
        return 'again';
      if (!takesText(field) || text.includes('\t')) await driver.requireKeys(window!, field);
      return {};
    },
    async dispatch(act, drivers, dispatching) {
      const [{ text }, window, { field }, { verdict, fields }] = [act.step, act.window!, act, dispatching];
      const isPlain = !text.includes('\t') && (verdict.newlinesArePlain || !text.includes('\n'));
      // A click into a line would have left the caret after its text.
      const atEnd = !field?.focused && !field?.multiline;
      if (
        takesText(field) &&
        isPlain &&
        (await driver.act(window, { kind: 'insertText', ref: field.ref!, text, atEnd }))
      ) {
        drivers.keyboard.typed += Array.from(text).length;
        if (field.password) return { seen: 'unknown' };
        const read = async (): Promise<string | undefined> => (await fields.text.refresh(window, field.ref!))?.value;
        const hasIt = (value: string | undefined): boolean => value !== field.value && !!value?.includes(text);
        const value = await fields.until(read, hasIt);
        if (value !== undefined && value === field.value && value !== text)
          throw new Blocked('no-effect', 'The field accepted the text, and did not change.');
        return { seen: hasIt(value) ? 'exact' : 'unknown' };
      }
      const isReturn = text === '\n' && field && !(await driver.takesKeys(window, field));
      if (isReturn && (await driver.pressReturnIn(window, field))) return { seen: 'unknown' };
      await driver.requireKeys(window, field);
      return type.dispatch!(act, drivers, dispatching);
    },
  };
}
