// A `fill` of a checkbox, or of a menu's item that has a tick, clicks it only if it is not in the wanted state already.
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Piece, StepOf } from '../actions/action.ts';
import { Blocked, invalid, quote } from '../blocked.ts';
import { nameOfElement } from '../screen/render.ts';
import { hasTick } from '../screen/tree.ts';
import type { ReadBack } from '../verify/read-back.ts';
import type { FieldReader } from './field-reader.ts';
import type { Control } from './find-control.ts';

/** `read` gives the first two, a sheet saves them in capitals, and `look` says "checked". */
const STATES = new Map([
  ['true', true],
  ['false', false],
  ['checked', true],
  ['unchecked', false],
]);

const stateIn = (text: string): boolean | undefined => STATES.get(text.trim().toLowerCase());

/** Undefined where the step is not for a checkbox. The click is judged as any other. */
export async function partsOfTick(
  step: StepOf<'fill'>,
  { aim, element }: Control,
  fields: FieldReader,
): Promise<Piece[] | undefined> {
  const isNamed = step.at && 'text' in step.at && step.at.role === 'checkbox';
  if (!hasTick(element) && !isNamed) return undefined;
  const name = element ? quote(nameOfElement(element)) : 'That checkbox';
  const wanted = stateIn(step.text);
  if (wanted === undefined) throw invalid(`${name} takes "true" or "false".`);
  const checkbox =
    aim.window && element?.ref !== undefined ? await fields.text.refresh(aim.window, element.ref) : undefined;
  if (checkbox?.checked === undefined)
    throw new Blocked('unreadable', `${name} does not tell whether it is ticked. Look at it, and use click.`);
  // A menu's own window has gone by the time that its item is read back.
  const readBack: Piece = { step, found: { checkbox, ...(!checkbox.toggles && { window: aim.window }) } };
  if (checkbox.checked === wanted) return checkbox.toggles ? closingMenus(readBack, fields) : [readBack];
  if (checkbox.disabled) throw new Blocked('not-found', `${name} is disabled.`);
  return [{ step: { action: 'click', at: step.at, risk: step.risk }, found: { at: aim } }, readBack];
}

/** A click would have closed them. Some toolkits close one submenu at a time. */
async function closingMenus(then: Piece, fields: FieldReader): Promise<Piece[]> {
  const { screen } = fields.text;
  const front = await screen.front();
  const count = async (): Promise<number> => (front ? (await screen.popupsOf(front)).length : 0);
  const open = await count();
  if (open === 0) return [then];
  async function rest(): Promise<Piece[]> {
    if ((await fields.until(count, (now) => now < open)) < open) return closingMenus(then, fields);
    throw new Blocked('no-effect', 'The item is as it should be, but its menu did not close.');
  }
  return [{ action: 'key', key: 'escape' }, rest];
}

/** Throws where the box is seen to be in the other state. One that has gone, as a finished to-do does, cannot tell. */
export async function readTick(
  window: Window,
  checkbox: Element,
  text: string,
  fields: FieldReader,
): Promise<ReadBack> {
  const isRight = (now: Element | undefined): boolean => !now || now.checked === stateIn(text);
  const now = await fields.until(() => fields.text.refresh(window, checkbox.ref!), isRight);
  if (isRight(now)) return now ? 'exact' : 'unknown';
  // Some menus are brought up to date only when they open.
  if (checkbox.toggles) return 'unknown';
  const state = now!.checked ? 'ticked' : 'not ticked';
  throw new Blocked('no-effect', `${quote(nameOfElement(checkbox))} was clicked, and is ${state}.`);
}
