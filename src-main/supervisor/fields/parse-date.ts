import { invalid } from '../blocked.ts';

const DATE_AND_TIME = /^(?:(\d{4})-(\d\d)-(\d\d))?(?:(?:^|(?<=.)[T ])([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?$/;

export const doesNotFit = (): Error =>
  invalid('That does not fit this field. Accepted: such as "2027-01-15", "14:30" or "2027-01-15T14:30".');

type DateParts = Partial<Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second', string>>;

/** Throws for a day or a time that does not exist. A field would show its digits, and yet have no value. */
export function parseDate(text: string): DateParts {
  const [whole, year, month, day, hour, minute, second] = DATE_AND_TIME.exec(text) ?? [];
  const date = `${year}-${month}-${day}`;
  if (whole === undefined || (year && new Date(date).toJSON()?.slice(0, 10) !== date)) throw doesNotFit();
  return { year, month, day, hour, minute, second };
}
