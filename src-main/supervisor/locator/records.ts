// The rows, items and cards of a list. Their words are data, and tell the same control in each of them apart.
import { centre, contains } from '../../../src-shared/geometry.ts';
import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Container, Element } from '../../surfaces/reader.ts';
import { isCommand } from '../risk/label-model/is-command.ts';
import type { Hit } from '../screen/hits.ts';
import { cardOf, closest, isInside, isProse, isSameNode } from '../screen/tree.ts';
import { headingOver } from './column.ts';

/** The words of these say which thing a record is about. Those of a button say what can be done with it. */
const TELLING = ['text', 'heading', 'link', 'cell', 'option', 'checkbox', 'radio'];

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

/** The texts that only this record has. A name comes before a number, and what comes first before the rest. */
export function namesOf(record: Container, elements: Element[]): string[] {
  const elsewhere = new Set(elements.flatMap((each) => (isInside(each, record) ? [] : [each.text])));
  const isRepeated = (text: string): boolean =>
    elsewhere.has(text) && elements.some((each) => each.text === text && isBeside(each, record));
  const texts = elements
    .filter((each) => isInside(each, record) && TELLING.includes(each.role))
    // A line has the words of its links too.
    .filter(
      (each, _, all) =>
        !isProse(each) ||
        !all.some(
          (other) =>
            !isProse(other) &&
            other.text !== '' &&
            each.text.includes(other.text) &&
            contains(each.box, centre(other.box)),
        ),
    )
    .toSorted((a, b) => Number(b.role === 'heading') - Number(a.role === 'heading'))
    .map(({ text }) => text)
    .filter((text) => /[\p{L}\p{N}]/u.test(text) && !isRepeated(text) && !CHANGES.test(text) && !isMadeUpKey(text));
  return [...new Set([...texts.filter((text) => /\p{L}/u.test(text)), ...texts])];
}

/** It lies in another record of the same list. */
const isBeside = (element: Element, record: Container): boolean =>
  !isInside(element, record) && (!record.parent || isInside(element, record.parent));

/** A control that has no name answers to the words of its row or item, if it is the only one of its role there. */
export function namelessBeside(hits: Hit[], roles: (string | undefined)[], elements: Element[]): Hit[] {
  const found = hits.flatMap(({ element, rank }): Hit[] => {
    const record = closest(element, 'row', 'item');
    const [only, ...more] = elements.filter(
      (each) => record && each.text === '' && !each.guess && roles.includes(each.role) && isInside(each, record),
    );
    return only && more.length === 0 ? [{ element: only, start: 0, end: 0, rank, inValue: false }] : [];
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
    return likes.length > 1 && (own.role === 'text' || (own.role === 'link' && !isCommand(text))) ? 'text' : undefined;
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
