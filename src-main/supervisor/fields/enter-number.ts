// Sets a slider or a spin button: directly where it offers that, and else with its keys.
import type { Element } from '../../surfaces/reader.ts';
import { closest } from '../screen/tree.ts';
import type { ReadBack } from '../verify/read-back.ts';
import { notHeld, type Filling } from './filling.ts';

const MOST_PRESSES = 1_000;
/** The keys for large steps, and those for small ones. */
const STEPS = [
  ['pageup', 'pagedown'],
  ['up', 'down'],
] as const;

export const isNumber = (text = ''): boolean => /^-?\d+(\.\d+)?$/.test(text);

/** A spin button that can be typed in is a field like any other, unless its app takes a number directly. */
export function takesNumber(control: Element, text: string): boolean {
  const { role, readOnly, value = '', can = [] } = control;
  // A native one shows its unit after the number, as in 2.00 cm.
  const shown = isNativeSpinButton(control) ? value.replace(/ ?[^\d\s]+$/, '') : value;
  return (
    role === 'slider' ||
    (can.includes('setValue') && isNumber(text) && (readOnly ?? (can.includes('setText') && isNumber(shown))))
  );
}

/** Its box takes in its arrows, and its app hears of a new text only as the focus leaves. */
export const isNativeSpinButton = (control: Element): boolean =>
  control.role === 'field' && !!control.can?.includes('setValue') && !closest(control, 'document');

/** Toolkits keep a value in single precision. */
const isNear = (value: number, wanted: number): boolean => Math.abs(value - wanted) <= Math.abs(wanted) * 1e-6 + 1e-9;

export const standsAt = (control: Element | undefined, text: string): boolean =>
  isNear(parseFloat(control?.value ?? ''), Number(text));

export async function enterNumber(filling: Filling): Promise<ReadBack> {
  const { window, field, text, elements, fields, press } = filling;
  const wanted = Number(text);
  const isWanted = (value: number): boolean => isNear(value, wanted);
  const read = async (): Promise<number> => parseFloat((await fields.text.refresh(window, field!.ref!))?.value ?? '');

  const wasSet = await elements.act(window, field!, { kind: 'setValue', value: wanted });
  const old = parseFloat(field!.value ?? '');
  let value = wasSet ? await fields.until(read, isWanted) : await read();
  for (const [up, down] of field!.focused && (!wasSet || value === old) ? STEPS : []) {
    if (isWanted(value) || Number.isNaN(value)) break;
    const [from, key] = [value, value < wanted ? up : down];
    await press(key);
    value = await fields.until(read, (now) => now !== from);
    const presses = value === from ? 0 : Math.round((wanted - value) / (value - from));
    if (presses === 0) continue;
    const end = value + presses * (value - from);
    await press(presses > 0 === (key === up) ? up : down, Math.min(Math.abs(presses), MOST_PRESSES));
    value = await fields.until(read, (now) => isNear(now, end));
  }
  if (Number.isNaN(value) || (value === old && !isWanted(value) && !field!.focused)) return 'unknown';
  // A ledger gives an expense its sign.
  if (field!.role === 'field' && value !== old && value < 0 && isWanted(-value)) {
    fields.text.screen.progress.notes.add(`The field now shows ${value}.`);
    return 'reshaped';
  }
  if (!isWanted(value)) throw notHeld(`the control stands at ${Number(value.toPrecision(7))}`);
  return 'exact';
}
