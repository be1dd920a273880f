// A CSV file cannot say that a cell is text, and quotes do not either. A mark in front keeps a spreadsheet from converting it.

const MARK = "'";
/** An import that trims spaces would bare a formula that stands behind some. */
const FORMULA = /^(\s*[=+@＝＋＠－-]|[\t\r])/;
/** Such a number shows as it is written. A longer one is rounded or gets an exponent. */
const WHOLE_NUMBER = /^(0|[1-9]\d{0,10})$/;
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
/** What a number, an amount, a date or a time may hold besides digits and signs. */
const UNITS = new RegExp(`${MONTH}|[ap]m?\\b|(?<=\\d)[et](?=[\\d+-])|오[전후]|[년월일시분초]`, 'gi');

function wouldChange(value: string): boolean {
  const isFigure = /\p{Nd}/u.test(value) && !/\p{L}/u.test(value.replaceAll(UNITS, ''));
  return FORMULA.test(value) || /^\s*(true|false)\s*$/i.test(value) || (isFigure && !WHOLE_NUMBER.test(value));
}

export const asHeading = (name: string): string => (FORMULA.test(name) ? MARK + name : name);

const needsMark = (value: string): boolean => wouldChange(value.replace(/^'+/, ''));

export const asText = (value: string): string => (needsMark(value) ? MARK + value : value);

/** The value that `asText` was given. */
export const fromText = (cell: string): string => (cell.startsWith(MARK) && needsMark(cell) ? cell.slice(1) : cell);
