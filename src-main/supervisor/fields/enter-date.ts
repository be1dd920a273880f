// Types a date or a time part by part. Which part is which is found by trying them, since that holds in any language.
import type { Element } from '../../surfaces/reader.ts';
import { quote } from '../blocked.ts';
import type { ReadBack } from '../verify/read-back.ts';
import { notHeld, type Filling } from './filling.ts';
import { doesNotFit, parseDate } from './parse-date.ts';

/** A part that keeps this number is a day, and no month. */
const BEYOND_MONTHS = '13';

export async function enterDate(filling: Filling, parts: Element[]): Promise<ReadBack> {
  const { window, text, keyboard, fields, press } = filling;
  const { year, month, day, hour, minute, second = '00' } = parseDate(text);
  const dateParts = year ? parts.slice(0, 3) : [];
  const timeParts = parts.slice(dateParts.length);
  const fits = (!year || dateParts.length === 3) && (hour ? timeParts.length > 1 : timeParts.length === 0);
  if (text !== '' && !fits) throw doesNotFit();

  const valueOf = async (part: Element): Promise<string> => (await fields.text.refresh(window, part.ref!))?.value ?? '';
  const hasDigits = (value: string): boolean => /\d/.test(value);
  /** A full part passes the focus on by itself, so the way to each starts from the first. */
  async function clear(part: Element): Promise<void> {
    await press('left', parts.length - 1);
    await press('right', parts.indexOf(part));
    await press('backspace');
  }
  async function put(part: Element, digits: string): Promise<void> {
    await clear(part);
    await keyboard.type(digits, window);
  }

  // While a part is empty the field has no value, so the page hears of nothing that is only tried.
  for (const part of parts) await clear(part);
  const blanks = await fields.until(
    () => Promise.all(parts.map(valueOf)),
    (values) => !values.some(hasDigits),
  );
  if (text === '') {
    if (blanks.some(hasDigits)) throw notHeld(`the field holds ${quote(blanks.join(' '))}`);
    return 'exact';
  }

  const wanted = new Map<Element, string>();
  if (year) {
    const [widest] = dateParts.toSorted((a, b) => b.box.width - a.box.width);
    const [first, last] = dateParts.filter((part) => part !== widest) as [Element, Element];
    await put(first, BEYOND_MONTHS);
    await put(widest!, year);
    // The tree tells of the keys in their order, so the first part is up to date once the year is.
    const isYear = (value: string): boolean => Number(value) === Number(year);
    await fields.until(() => valueOf(widest!), isYear);
    const isDayFirst = (await valueOf(first)) === BEYOND_MONTHS;
    wanted.set(widest!, year).set(first, isDayFirst ? day! : month!);
    wanted.set(last, isDayFirst ? month! : day!);
  }
  if (hour) {
    const period = await findPeriod(timeParts);
    if (period && Number(hour) >= 12) await press('up');
    const values = [String(period ? Number(hour) % 12 || 12 : hour).padStart(2, '0'), minute!, second, '000'];
    for (const [index, part] of timeParts.filter((each) => each !== period).entries()) wanted.set(part, values[index]!);
  }
  for (const [part, digits] of wanted) await put(part, digits);

  const isRight = (values: string[]): boolean =>
    parts.every((part, index) => !wanted.has(part) || parseInt(values[index]!) === Number(wanted.get(part)));
  const values = await fields.until(() => Promise.all(parts.map(valueOf)), isRight);
  if (!isRight(values)) throw notHeld(`the field holds ${quote(values.join(' '))}`);
  return 'exact';

  /** The part for AM and PM, which stands first or last. It is left at AM, with the focus. */
  async function findPeriod(among: Element[]): Promise<Element | undefined> {
    for (const part of among.length > 2 ? [among.at(-1)!, among[0]!] : []) {
      await clear(part);
      await press('up');
      const value = await fields.until(
        () => valueOf(part),
        (now) => now !== blanks[parts.indexOf(part)],
      );
      if (/\p{L}/u.test(value)) return part;
    }
    return undefined;
  }
}
