// An empty date field in a browser that gives no tree. Its placeholder tells the order of its parts.
import { around, type Point } from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';
import { quote } from '../blocked.ts';
import { kindOfApp } from '../risk/apps.ts';
import type { SeenElement } from '../risk/situation.ts';
import type { ReadBack } from '../verify/read-back.ts';
import type { FieldReader } from './field-reader.ts';
import { notHeld, type Filling } from './filling.ts';
import { parseDate } from './parse-date.ts';

const DATE = /^\d{4}-\d\d-\d\d$/;
/** With dashes and the year first, it is a text field's placeholder, and the text goes in as it is. */
const ORDERS = {
  monthFirst: /mm ?[/.-] ?dd ?[/.-] ?yyyy/i,
  dayFirst: /(dd|tt|jj|gg) ?[/.-] ?mm ?[/.-] ?(yyyy|jjjj|aaaa)/i,
  yearFirst: /yyyy ?[/.] ?mm ?[/.] ?dd|연도.{0,3}월.{0,3}일|年.{0,3}月.{0,3}日/i,
};
/** In points around the click, which may have gone to the field's caption. */
const BAND = { width: 520, height: 36 };

/** The field at a point, if it waits for a date and the text is one. */
export async function drawnDateAt(
  window: Window,
  point: Point,
  text: string,
  fields: FieldReader,
): Promise<SeenElement | undefined> {
  if (!DATE.test(text) || kindOfApp(window) !== 'browser') return undefined;
  const box = around(point, BAND);
  const shown = (await fields.linesIn(window, box)).join(' ');
  const isEmptyDate = Object.values(ORDERS).some((order) => order.test(shown));
  return isEmptyDate ? { role: 'field', text: shown, box, ocr: true } : undefined;
}

export async function enterDrawnDate({ window, field, text, keyboard, fields, press }: Filling): Promise<ReadBack> {
  const { year = '', month = '', day = '' } = parseDate(text);
  const isYearFirst = ORDERS.yearFirst.test(field!.text);
  const others = ORDERS.dayFirst.test(field!.text) ? day + month : month + day;
  await press('left', 2);
  if (isYearFirst) {
    await keyboard.type(year, window);
    // A year passes the focus on only where the field has a last date.
    await press('left');
    await press('right');
  }
  await keyboard.type(isYearFirst ? others : others + year, window);
  await fields.settle();
  const shown = (await fields.linesIn(window, field!.box)).join(' ');
  if (Object.values(ORDERS).some((order) => order.test(shown))) throw notHeld(`the field still shows ${quote(shown)}`);
  return shown.replaceAll(/\D/g, '').includes(isYearFirst ? year + others : others + year) ? 'exact' : 'unknown';
}
