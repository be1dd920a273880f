// Finds what a step that asks would send, paste or remove, for the person to see.
import type { Outcome } from '../../../src-shared/events.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { ClipboardAccess } from '../../surfaces/surface.ts';
import type { ScreenText } from '../screen/text.ts';
import { closest } from '../screen/tree.ts';
import { isTerminal } from './apps.ts';
import { draftIn } from './outcome-draft.ts';
import { itemsIn } from './outcome-items.ts';
import { pasted, pastesFrom } from './outcome-paste.ts';
import { commandLine, draftInPixels, isSecret, type Outgoing } from './outgoing.ts';
import type { Situation } from './situation.ts';
import type { Verdict } from './verdict.ts';

/** Whether the prompt is to show the text that a composer or a command line holds. */
export const showsText = (situation: Situation, { kind, risk }: Verdict): boolean =>
  risk === 'send' || (kind !== 'safe' && (isTerminal(situation) || (!situation.target && !!situation.recent.typing)));

export async function outgoingOf(
  text: ScreenText,
  clipboard: ClipboardAccess,
  situation: Situation,
  verdict: Verdict,
): Promise<Outgoing> {
  const { window, target, operation, surroundings } = situation;
  if (verdict.kind === 'safe' || !window || operation.kind === 'open' || verdict.reason === 'file') return {};
  if (operation.kind === 'fill') return {};
  const control = verdict.control ?? target;
  const sources = pastesFrom(situation, control);
  if (sources || isTerminal(situation)) {
    const line = isTerminal(situation) ? commandLine(situation) : {};
    return sources && !line.secret ? pasted(clipboard, sources, line) : line;
  }

  const secret = isSecret(situation) || undefined;
  const deletes = verdict.risk === 'delete';
  const hasDraft = showsText(situation, verdict) || (!deletes && submitsForm(situation, control));
  if (!deletes && !hasDraft) return {};
  // What is scrolled away goes too, so the surroundings of the verdict are not enough.
  const reading = await text.best(window, false);
  if (deletes) return { outcome: itemsIn(reading ?? { elements: surroundings?.elements ?? [] }, situation, control) };
  if (!reading)
    return secret
      ? { secret }
      : draftInPixels(situation, verdict.control ?? (operation.kind === 'press' ? target : undefined));

  const typedInto = operation.kind === 'type' && target?.role === 'field' ? target : undefined;
  const outcome = draftIn(reading, control, typedInto);
  if (typedInto || secret) return { secret, text: typedInto?.value, outcome };
  const message = onlyMessage(outcome, reading.elements);
  return message === undefined ? { outcome } : { text: message };
}

function submitsForm({ operation }: Situation, control: Element | undefined): boolean {
  const isButton = control?.role === 'button';
  const enters =
    operation.kind === 'chord'
      ? operation.key === 'return'
      : operation.kind === 'type' && operation.text.includes('\n');
  return !!control && (isButton || enters) && !!(control.form ?? closest(control, 'form'));
}

/** A chat's composer needs no label. */
function onlyMessage(outcome: Outcome | undefined, elements: Element[]): string | undefined {
  const [only, ...others] = outcome?.isPartial ? [] : (outcome?.fields ?? []);
  const isTyped = elements.some(({ role, value }) => role === 'field' && value === only?.value);
  return isTyped && others.length === 0 ? only?.value : undefined;
}
