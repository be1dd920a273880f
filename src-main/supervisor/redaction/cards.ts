// Tells a payment card's digits as they are typed. Korean checkouts take the number in four boxes.
import { isCard } from '../../../src-shared/redact.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Act } from '../actions/action.ts';
import { holdsFigures } from '../risk/apps.ts';
import type { Entries } from './entries.ts';

const CARD_LABEL = /card\s*(number|no\b|#)|\b(cv[cv]2?|csc)\b|security\s*code|카드\s*번호|보안\s*코드/i;
/** What one of a card's boxes may be called: nothing, a pattern such as "XXXX", or a word for the card or its parts. */
const BOX_LABEL = /^[\P{L}x]*$|card|credit|debit|\bcc|\bpan\b|num|digit|group|block|part\b|box|카드|번호|자리|째|칸/iu;
/** How cards print their numbers, with no like group before. Any row of figures passes the Luhn check one time in ten. */
const GROUPED = /(?<!\d|\b\d{4} )(\d{4} \d{4} \d{4} \d{2,4}|\d{4} \d{6} \d{4,5})$/;
/** A phone number or an expiry date, which may stand right before a card's boxes. */
const OTHER_NUMBER = /\b0\d\d? \d{3,4} \d{4}$|^[01]\d 20\d\d$|(?<!\b\d{4}) [01]\d 20\d\d$/;
/** Two more cells of four digits, of which the first is no expiry date. */
const MORE_CELLS = /^\t(?!(0[1-9]|1[0-2])[2-4]\d|[2-4]\d(0[1-9]|1[0-2])\b)\d{4}\t\d{4}\b/;
const CARD_GROUPS = 4;

export const isCardField = (field: Element | undefined): boolean => CARD_LABEL.test(field?.text ?? '');

/**
 * The texts that an act shows to be a card's: that of its field, and groups typed before it. `entered` is all that its field
 * has had, and `rest` is what its step has yet to type.
 */
export function cardTexts(entries: Entries, act: Act, entered: string, rest: string): string[] {
  const { field } = act;
  if (endsRow(act, entries.cardRow.now)) entries.cardRow = { before: [], now: [] };
  // A page may give all its boxes one field, and only a Tab shows that another has begun.
  if (entered === '\t' || act.keys.includes('tab')) entries.cardRow.field = undefined;
  const text = entered.trim();
  if (text === '') return [];
  const { cardRow } = entries;
  const before = cardRow.field === entries.fieldOf(act) ? cardRow.before : cardRow.now;
  const isNumber = /^\d[\d -]*$/.test(text);
  const row = isNumber && mayBeBox(act) ? extended(before, text) : [];
  const line = row.join(' ');
  entries.cardRow = { field: entries.fieldOf(act), before, now: OTHER_NUMBER.test(line) ? [] : row };
  const card = (!MORE_CELLS.test(rest) && GROUPED.exec(line)?.[0].split(' ')) || [];
  return [...new Set([...(isNumber && isCardField(field) ? [text] : []), ...(isCard(card.join('')) ? card : [])])];
}

/** Return leads down a column and not to a card's next box. A click after the last box may begin a second try. */
const endsRow = ({ step, keys }: Act, row: string[]): boolean =>
  keys.includes('return') ||
  (step.action === 'type' && step.text === '\n') ||
  (step.action === 'click' && GROUPED.test(row.slice(-CARD_GROUPS).join(' ')));

function mayBeBox({ field, window }: Act): boolean {
  if (isCardField(field)) return true;
  return !holdsFigures(window) && field?.role !== 'cell' && BOX_LABEL.test(field?.role === 'field' ? field.text : '');
}

function extended(row: string[], text: string): string[] {
  // Boxes that move on by themselves take a whole number at once, and show it in groups.
  const groups = isCard(text) ? text.match(/\d{1,4}/g)! : text.match(/\d+/g)!;
  return isCard(groups.join('')) ? groups.slice(0, CARD_GROUPS) : [...row, ...groups].slice(-CARD_GROUPS - 1);
}
