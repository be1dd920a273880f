// Whether what one row would send is what an earlier row sent, but for each row's own values.
import { basename } from 'node:path';

/** 12 stands in "Order 12", and not in "A12", "120" or "12.50". */
const EDGES = { before: '(?<![a-z\\d]|\\d[.,:])', after: '(?![a-z\\d]|[.,:]\\d)' };

/** The texts of an effect by what they are, such as a field's label, and the values of the row that it is for. */
export interface RowTexts {
  texts: Record<string, string | undefined>;
  values: string[];
}

/** Begins the key of a part of an address, in which another case is another place. */
export const ADDRESS = 'address';

const spaced = (text = ''): string => text.normalize('NFKC').replaceAll(/\s+/g, ' ').trim();
const plain = (text = ''): string => spaced(text).toLowerCase();

const datePartsOf = (value: string): string[] => /^(\d{4})-(\d\d)-(\d\d)$/.exec(value)?.slice(1) ?? [];

/** A value, and the parts of it that a window may show by themselves: a file's name, and a date's year, month and day. */
function formsOf(value: string): string[] {
  const [year, month, day] = datePartsOf(value);
  return [value, /^[~/]/.test(value) ? basename(value) : '', year, month, day].map(plain);
}

/** Each of the first row's values must have given way to the later row's, and nothing else may differ. */
export function differsOnlyByValues(first: RowTexts, later: RowTexts): boolean {
  const [before, after] = [first.values.flatMap(formsOf), later.values.flatMap(formsOf)];
  const columnsOf = (value: string): number[] => before.flatMap((each, column) => (each === value ? [column] : []));
  const any = [...new Set(before.filter(Boolean))]
    .toSorted((a, b) => b.length - a.length)
    .map((value) => RegExp.escape(value));
  const holes = new RegExp(`${EDGES.before}(${any.join('|') || '(?!)'})${EDGES.after}`, 'i');
  // One digit or letter, or a part of a date, may also stand in a text by chance, and so need not change wherever it stands.
  const dateParts = first.values.flatMap(datePartsOf);
  const mayStay = (value: string): boolean =>
    /^[a-z\d]$/.test(value) || (dateParts.includes(value) && !first.values.map(plain).includes(value));
  /** What stands now in the places of each of the first row's values. */
  const found = new Map<string, string[]>();

  for (const key of new Set([...Object.keys(first.texts), ...Object.keys(later.texts)])) {
    const tidy = key.startsWith(ADDRESS) ? spaced : plain;
    const [was, now] = [tidy(first.texts[key]), tidy(later.texts[key])];
    // An empty cell leaves no trace of where its value would stand.
    if (
      was === '' &&
      key.startsWith('field') &&
      later.values.some((value, at) => first.values[at] === '' && plain(value) === now)
    )
      continue;
    const pieces = was.split(holes).map((piece, at) => (at % 2 === 0 ? piece : plain(piece)));
    const pattern = pieces.map((piece, at) => {
      if (at % 2 === 0) return RegExp.escape(piece);
      const options = [...columnsOf(piece).map((column) => after[column]!), ...(mayStay(piece) ? [piece] : [])];
      return `((?i:${[...new Set(options)].map((option) => RegExp.escape(option)).join('|')}))`;
    });
    const match = new RegExp(`^${pattern.join('')}$`).exec(now);
    if (!match) return false;
    for (const [at, value] of match.slice(1).entries())
      found.set(pieces[2 * at + 1]!, [...(found.get(pieces[2 * at + 1]!) ?? []), plain(value)]);
  }
  return [...found].every(([value, now]) => columnsOf(value).every((column) => now.includes(after[column]!)));
}
