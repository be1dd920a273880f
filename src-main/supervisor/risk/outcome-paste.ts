// What a paste would put into a terminal.
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { ClipboardAccess, ClipboardName } from '../../surfaces/surface.ts';
import { isTerminal } from './apps.ts';
import { labelOf } from './labels.ts';
import type { Outgoing } from './outgoing.ts';
import type { SeenElement, Situation } from './situation.ts';
import { says } from './wording.ts';

/** In characters. A prompt could not draw more. */
const LONGEST = 100_000;

/** Where a step that asks would paste from, if it pastes. Terminals differ on what Insert takes. */
export function pastesFrom(situation: Situation, control: SeenElement | undefined): ClipboardName[] | undefined {
  const { operation, menus } = situation;
  const isCommand = control && (menus.length > 0 || control.role === 'menuitem' || control.role === 'button');
  if (isCommand && says('pastes', labelOf(control.text)))
    return /selection|primary|선택/i.test(control.text) ? ['primary'] : ['clipboard'];
  if (!isTerminal(situation)) return undefined;
  if (operation.kind === 'press') return operation.button === 'middle' ? ['primary'] : undefined;
  if (operation.kind !== 'chord' || operation.modifiers.length === 0) return undefined;
  return operation.key === 'insert' ? ['primary', 'clipboard'] : operation.key === 'v' ? ['clipboard'] : undefined;
}

/** `line` is what the command line holds already. */
export async function pasted(clipboard: ClipboardAccess, sources: ClipboardName[], line: Outgoing): Promise<Outgoing> {
  const fields: { label: string; value: string }[] = [];
  let isPartial: true | undefined;
  for (const name of sources) {
    const content = await clipboard.readClipboard?.(name);
    const whole = content === 'password' ? CONCEALED : (content?.text ?? '');
    if (whole.length > LONGEST) isPartial = true;
    const value = whole.slice(0, LONGEST);
    if (value && value !== fields[0]?.value) fields.push({ label: name, value });
  }
  if (fields.length === 0) return {};
  return { ...line, outcome: { fields, isPartial, isPasted: true } };
}
