import type { Outcome } from '../../../src-shared/events.ts';
import { centre, contains, grow, type Rect } from '../../../src-shared/geometry.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { isShellPrompt, passwordSigns } from './entering.ts';
import type { Situation, SeenElement } from './situation.ts';
import { says } from './wording.ts';

const TIME = /\d+(:\d\d)+/g;
/** In characters. A longer line is a field's label only if it names the password at its start. */
const LABEL = { whole: 40, start: 12 };

/** What a step would send, run or remove. */
export interface Outgoing {
  text?: string;
  /** Where that text stands, if it is known only from pixels. */
  textBox?: Rect;
  outcome?: Outcome;
  /** All the window's words but its clocks, where the draft cannot be told from the rest. They are never shown. */
  scene?: string;
  /** The keys go to a password, so nothing of them may be shown. */
  secret?: true;
}

/** What a terminal's command line holds already. */
export function commandLine(situation: Situation): Outgoing {
  const { surroundings, window, menus } = situation;
  // In a menu the target is one of its items.
  const target =
    [situation.target, ...(surroundings?.elements ?? [])].find((element) => element?.role === 'terminal') ??
    situation.target;
  if (isSecret(situation)) return { secret: true };
  const lines = (surroundings?.elements ?? []).filter(
    ({ text, box }) => text && !menus.some((menu) => contains(menu, centre(box))),
  );
  const line = target?.value === undefined ? (lines.findLast(isShellPrompt) ?? lines.at(-1)) : undefined;
  const text = target?.value?.split('\n').at(-1) ?? line?.text ?? '';
  // The command that asks for a password still stands above its question.
  if (asksForPassword(text) || (line && asksForPassword(lines.at(-1)!.text))) return { secret: true };
  return {
    text: text && `${text} `,
    textBox: line && window && { ...window.bounds, y: line.box.y, height: line.box.height },
  };
}

/**
 * Pixels show a draft only in the field that the task has typed in. A mail is more than any one field. `control` is the
 * button that would send it.
 */
export function draftInPixels(
  { surroundings, recent, typedAt }: Situation,
  control: SeenElement | undefined,
): Outgoing {
  const lines = (surroundings?.elements ?? []).filter(({ text }) => text);
  const textBox = recent.typing && recent.focus !== 'search' ? (surroundings?.ground ?? typedAt) : undefined;
  const draft = lines.filter(
    ({ text, box }) => textBox && text !== control?.text && contains(grow(textBox, 4), centre(box)),
  );
  const isMail = lines.some(({ text }) => says('subjects', text));
  if (draft.length > 0 && !isMail) return { text: draft.map(({ text }) => text).join('\n'), textBox };
  return { scene: lines.map(({ text }) => text.replaceAll(TIME, '')).join('') };
}

export function isSecret(situation: Situation): boolean {
  const { operation, target, recent } = situation;
  if (!['type', 'fill', 'chord'].includes(operation.kind)) return false;
  const mayHaveTabbedThere = !target && recent.focus === 'elsewhere' && passwordSigns(situation).some(isLabel);
  return mayHaveTabbedThere || isKnownPassword(situation);
}

/** By the field's kind or, without a reader, by the words that were clicked. */
export const isKnownPassword = ({ target, recent: { password, clicked, focus } }: Situation): boolean =>
  target
    ? target.password === true
    : !!password || (!focus && !!clicked && isLabel(clicked) && says('passwords', clicked.text));

/** A text as the person may see it. What follows a Tab may be a password, unless the window is seen to have none. */
export function showable(text: string, situation: Situation): string {
  const mayHavePassword = !situation.surroundings || passwordSigns(situation).length > 0;
  return mayHavePassword ? text.replace(/\t\s*\S.*/s, `\t${CONCEALED}`) : text;
}

const isLabel = ({ password, text }: Pick<SeenElement, 'password' | 'text'>): boolean =>
  password === true || text.length <= LABEL.whole || says('passwords', text.slice(0, LABEL.start));

const asksForPassword = (line: string): boolean => says('passwords', line) && line.trimEnd().endsWith(':');
