import { bottom, centre, contains, fromEdges, right, union, type Rect } from '../../../src-shared/geometry.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { isTerminal } from './apps.ts';
import { isShellPrompt, passwordSigns } from './entering.ts';
import { isDraft } from './pressing.ts';
import type { Situation, SeenElement } from './situation.ts';
import { says } from './wording.ts';

/** In points: where a composer is looked for, from its button or the foot of its window, if the task never clicked it. */
const COMPOSER_HEIGHT = 90;
/** In characters. A longer line is a field's label only if it names the password at its start. */
const LABEL = { whole: 40, start: 12 };

/** The text that a step would send or run. */
export interface Outgoing {
  text?: string;
  /** Where that text stands, if it is known only from pixels. */
  textBox?: Rect;
  /** The keys go to a password, so nothing of them may be shown. */
  secret?: true;
}

/** What the composer or the command line holds already. `control` is the button that would send it. */
export function held(situation: Situation, control: SeenElement | undefined): Outgoing {
  const { target, around, window, recent, operation } = situation;
  const things = around?.things ?? [];
  if (isSecret(situation)) return { secret: true };
  if (isTerminal(situation)) {
    const lines = things.filter(({ text }) => text);
    const line = target?.value === undefined ? (lines.findLast(isShellPrompt) ?? lines.at(-1)) : undefined;
    const text = target?.value?.split('\n').at(-1) ?? line?.text ?? '';
    // The command that asks for a password still stands above its question.
    if (asksForPassword(text) || (line && asksForPassword(lines.at(-1)!.text))) return { secret: true };
    return {
      text: text && `${text} `,
      textBox: line && window && { ...window.bounds, y: line.box.y, height: line.box.height },
    };
  }
  if (operation.kind === 'type' && target?.role === 'field') return { text: target.value };
  if (!things.some(({ ocr }) => ocr)) {
    const drafts = things.filter(isDraft);
    const lines = drafts.map(({ text, value }) => (drafts.length > 1 && text ? `${text}: ${value}` : value));
    return { text: lines.join('\n') || undefined };
  }

  const foot = control?.box ?? (recent.clicked ? { ...recent.clicked.point, width: 0, height: 20 } : undefined);
  const { bounds } = window!;
  const end = bottom(foot ?? bounds);
  const area = around?.ground ?? fromEdges(bounds.x, end - COMPOSER_HEIGHT, right(control?.box ?? bounds), end);
  const lines = things.filter(
    ({ text, box }) => text && text !== control?.text && contains(area, centre(box)) && !isPlaceholder(text, situation),
  );
  const textBox = around?.ground ?? lines.map(({ box }) => box).reduce(union, area);
  return { text: lines.map(({ text }) => text).join('\n') || undefined, textBox };
}

export function isSecret(situation: Situation): boolean {
  const { operation, target, recent } = situation;
  if (operation.kind !== 'type' && operation.kind !== 'chord') return false;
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
  const mayHavePassword = !situation.around || passwordSigns(situation).length > 0;
  return mayHavePassword ? text.replace(/\t\s*\S.*/s, `\t${CONCEALED}`) : text;
}

const isLabel = ({ password, text }: Pick<SeenElement, 'password' | 'text'>): boolean =>
  password === true || text.length <= LABEL.whole || says('passwords', text.slice(0, LABEL.start));

const asksForPassword = (line: string): boolean => says('passwords', line) && line.trimEnd().endsWith(':');

const isPlaceholder = (text: string, { recent }: Situation): boolean => !recent.typing && says('composers', text);
