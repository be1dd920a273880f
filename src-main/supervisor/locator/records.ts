// The rows, items and cards of a list. Their words are data, and tell the same control in each of them apart.
import { centre, contains } from '../../../src-shared/geometry.ts';
import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Container, Element } from '../../surfaces/reader.ts';
import { isCommand } from '../risk/label-model/is-command.ts';
import type { Hit } from '../screen/hits.ts';
import { cardOf, closest, isInside, isProse, isSameNode } from '../screen/tree.ts';
import { headingOver, isSecretCell } from './column.ts';
import { best } from './near.ts';

/** The words of these say which thing a record is about. Those of a button say what can be done with it. */
const TELLING = ['text', 'heading', 'link', 'cell', 'option', 'checkbox', 'radio'];

/** What holds more is a part of a window, and no entry of a list. */
const MOST_TEXTS = 60;
/** So many rows are enough to show that a name is ambiguous. */
const MOST_PLACES = 10;
/** Counts and times, as in "2 hits" and "5 minutes ago", are others by the next play. */
const CHANGES = /^\d+ \p{Ll}|^\d+ \p{L}+, |\d \p{L}+ ago\b|\d\p{Script=Hangul}{1,2} 전/u;

/** A key that a program has made up, such as a commit's. Nobody knows it by heart. */
export const isMadeUpKey = (text: string): boolean => /^(?=.*\d)(?=.*[a-f])[\da-f-]{7,}$/.test(text);

/** A card may list its commands, each in an item that holds nothing else. */
export function recordOf(element: Element, elements: Element[]): Container | undefined {
  const entry = closest(element, 'row', 'item');
  const holdsMore = elements.some(
    (each) =>
      entry && isInside(each, entry) && /[\p{L}\p{N}]/u.test(each.text) && !each.text.includes(element.text || '\n'),
  );
  return holdsMore ? entry : (cardOf(element, elements) ?? entry);
}

/** The texts that only this record has. A heading comes first, then words, and then numbers. */
export function namesOf(record: Container, elements: Element[]): string[] {
  const own = elements.filter((each) => isInside(each, record) && TELLING.includes(each.role));
  if (own.length > MOST_TEXTS) return [];
  const repeated = new Set(elements.flatMap((each) => (isBeside(each, record) ? [each.text] : [])));
  // A line has the words of its links too.
  const isEcho = (line: Element): boolean =>
    isProse(line) && own.some((each) => !isProse(each) && each.text !== '' && contains(line.box, centre(each.box)));
  const texts = own
    .filter(
      ({ text }) => /[\p{L}\p{N}]/u.test(text) && !repeated.has(text) && !CHANGES.test(text) && !isMadeUpKey(text),
    )
    .filter((each) => !isEcho(each) && !isSecretCell(each, elements))
    .toSorted((a, b) => Number(b.role === 'heading') - Number(a.role === 'heading'))
    .map(({ text }) => text);
  return [...new Set([...texts.filter((text) => /\p{L}/u.test(text)), ...texts])];
}

/** It lies in another record of the same list. */
const isBeside = (element: Element, record: Container): boolean =>
  !isInside(element, record) && (!record.parent || isInside(element, record.parent));

/** A control that has no name answers to the words of its row or item, if it is the only one of its role there. */
export function namelessBeside(hits: Hit[], roles: (string | undefined)[], elements: Element[]): Hit[] {
  const names = best(hits.filter(({ element, inValue }) => !inValue && TELLING.includes(element.role)));
  const found = names.slice(0, MOST_PLACES).flatMap(({ element, rank }): Hit[] => {
    const record = closest(element, 'row', 'item');
    if (!record) return [];
    const [only, ...more] = elements.filter(
      (each) => each.text === '' && !each.guess && roles.includes(each.role) && isInside(each, record),
    );
    // Beside a link "Edit", a button with no name is not the one that is meant by that word.
    const isName = only && (element.role !== 'link' || !isCommand(element.text) || only.role !== 'button');
    return isName && more.length === 0 ? [{ element: only, start: 0, end: 0, rank, inValue: false }] : [];
  });
  return found.filter((hit) => hit === found.find(({ element }) => element === hit.element));
}

/** Which words of a target pick one thing from others like it. */
export function pickOf(elements: Element[], hit: Element, { text, near }: TextTarget): 'text' | 'near' | undefined {
  const own = elements.find((each) => isSameNode(each, hit)) ?? hit;
  const record = recordOf(own, elements);
  // The icons of a folder are all of one size.
  const isIcon = (each: Element): boolean =>
    each.role === 'image' && each.parent === own.parent && each.text !== '' && each.box.width === own.box.width;
  if (own.role === 'image' && elements.filter(isIcon).length > 1) return 'text';
  if (own.role === 'radio' && near === undefined) return 'text';
  if (!record) {
    const likes = elements.filter(
      (each) => each.role === own.role && isAlike(each, own) && each.box.height === own.box.height,
    );
    return likes.length > 1 && (['text', 'tab'].includes(own.role) || (own.role === 'link' && !isCommand(text)))
      ? 'text'
      : undefined;
  }
  // A form may be laid out as a table, with a caption before each field and no headings.
  if (['field', 'select'].includes(own.role) && !headingOver(own, elements)) return undefined;
  const names = namesOf(record, elements);
  if (
    near !== undefined &&
    names.includes(near) &&
    (['row', 'item'].includes(record.role) || hasManyTwins(own, elements))
  )
    return 'near';
  if (own.role === 'radio') return 'text';
  const hasLikes = elements.some((each) => each.role === own.role && isBeside(each, record) && isAlike(each, own));
  // A side bar lists its commands in the same way.
  const isData = record.role === 'row' || own.role !== 'link' || !isCommand(text);
  return names.includes(text) && hasLikes && isData ? 'text' : undefined;
}

/** Two buttons that say the same may well belong to different parts of a window. */
const hasManyTwins = (own: Element, elements: Element[]): boolean =>
  elements.filter(({ role, text }) => role === own.role && text === own.text).length > 2;

/** The entries of a list stand one under another, where those of a page's menu bar stand side by side. */
const isAlike = (a: Element, b: Element): boolean => Math.abs(a.box.x - b.box.x) <= 4 && a.box.y !== b.box.y;
