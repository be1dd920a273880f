// The things that a Delete would remove. Where the window leaves that in doubt, none is named.
import type { Outcome } from '../../../src-shared/events.ts';
import { contains } from '../../../src-shared/geometry.ts';
import type { Container, Element, Node, Reading } from '../../surfaces/reader.ts';
import { cardOf, closest, isInside, isProse, isSameNode, modalIn, withoutButtonWords } from '../screen/tree.ts';
import { labelOf } from './labels.ts';
import type { SeenElement, Situation } from './situation.ts';
import { says } from './wording.ts';

const MOST_LISTED = 100;
/** A row is named by its first words. One that has many more is a part of the page's layout. */
const ROW_WORDS = { named: 4, most: 24 };
/** These act on what is selected, as "Empty Trash" and "Delete account" do not. */
const ON_SELECTION = [
  /^(permanently )?(delete|remove|trash|move to (the )?(trash|bin))( (the|selected|selection|\d+|(message|file|item|conversation|e?mail|photo|row)s?|permanently|forever|immediately))*$/,
  /^((선택한?|선택된|항목|파일|메일|메시지|대화|영구|완전히?|즉시|\d+개) ?)*(삭제|지우기|제거|휴지통으로 ?(이동|옮기기|보내기))(하기)?$/,
];
const COUNTS = [
  /^(?:\d+ \p{L}+,? )?(?:all )?(\d[\d,]*)(?: of [\d,]+)?(?: \p{L}+)? selected\b/iu,
  /^selected:? (\d[\d,]*)/i,
  /(\d[\d,]*) ?(?:개|건|통)(?: ?\p{L}+)? ?선택/u,
];
/** A file manager's status line counts folders and files apart, and quotes the name of a single one. */
const STATUS = {
  many: /^(selection|선택):/i,
  part: /(\d[\d,]*)(?= (?:other )?(?:file|folder|item)|개)/g,
  one: /^["“](.+)["”](?: \|| selected|:| \()/,
};
/** These change by themselves while the person reads the prompt, and the thing stays the same. */
const PASSING = /(, )?((?<=, )(un)?read(?=,|$)|\b(\d+|an?) ?\p{L}+ ago|just now|\d+(초|분|시간) 전|방금 전?)/giu;
const EVERY = /\ball\b|모두|전체/i;

interface Item {
  node: Node;
  name: string;
  list?: Container;
}

export function itemsIn(reading: Reading, situation: Situation, control: SeenElement | undefined): Outcome | undefined {
  const { operation, recent } = situation;
  const modal = modalIn(reading.elements);
  const elements = withoutButtonWords(reading.elements.filter((element) => !modal || isInside(element, modal)));
  const all = itemsOf(elements);
  const selected = all.filter(({ node }) => isSelected(node, elements));
  const isKey = operation.kind !== 'press' && control?.role !== 'button' && control?.role !== 'menuitem';

  if (operation.kind === 'drop' || situation.swipe) return undefined;
  if (control && !isKey && control.role !== 'menuitem' && !control.ocr) {
    const card = cardNamed(control, elements, selected.length > 0);
    if (card) return { items: [card], itemCount: 1 };
  }
  if (isKey ? emptiesTrash(situation) : !actsOnSelection(control)) return undefined;

  // A menu that a right click opened is about the row under it, which an app need not select.
  const point = recent.focus === 'menu' ? recent.clicked?.point : undefined;
  const clicked = point && all.findLast(({ node }) => node.visible && contains(node.visible, point));
  if (clicked && !selected.includes(clicked)) return { items: [clicked.name], itemCount: 1 };

  const focus = clicked ? clicked.list : isKey && control ? listOf(control) : undefined;
  const status = statusIn(elements);
  const lists = Map.groupBy(selected, ({ list }) => list);
  const candidates = [...lists].filter(([list]) =>
    focus ? list && isSameNode(list, focus) : !reading.unread?.length && !listsPlaces(all, list),
  );
  const [list, items] = candidates.length === 1 ? candidates[0]! : [];
  if (!items) return status;
  const names = items.map(({ name }) => name);
  const counted = listsPlaces(all, list) ? undefined : status?.itemCount;
  if (counted !== undefined && counted < names.length) return { itemCount: counted };
  // A long list has only its rows near the view in the tree.
  const mayHoldMore =
    reading.cut || (list?.scrolls && names.length === all.filter((item) => item.list === list).length);
  const itemCount = counted ?? (mayHoldMore ? undefined : names.length);
  return { items: names.slice(0, MOST_LISTED), itemCount, ...(itemCount === undefined && { isPartial: true }) };
}

const listOf = (node: Node): Container | undefined => closest(node, 'list', 'table') ?? node.parent;

/** The rows and options of the window. */
function itemsOf(elements: Element[]): Item[] {
  const rows = Map.groupBy(elements, (element): Node | undefined =>
    element.role === 'option' ? element : closest(element, 'row', 'item'),
  );
  const options = elements.filter(({ role }) => role === 'option');
  const chosen = new Set(elements.flatMap(({ role, value }) => (role === 'select' ? [value] : [])));
  return [...rows].flatMap(([node, inside]) => {
    const isEcho = options.some(({ parent }) => parent === node);
    const isOfTabs = inside.some(({ role }) => role === 'tab' || role === 'menuitem');
    const name = nameOf(inside);
    return node && name && !isEcho && !isOfTabs && !chosen.has(name) ? [{ node, name, list: listOf(node) }] : [];
  });
}

/** A web page selects a row by a box at its start. The box above them all selects every row. */
function isSelected(node: Node, elements: Element[]): boolean {
  const first = elements.find((element) => closest(element, 'row', 'item') === node);
  return !!node.selected || (first?.role === 'checkbox' && first.checked === true && !EVERY.test(first.text));
}

function nameOf(inside: Element[]): string {
  const words = inside.filter(
    ({ role, text }) => text && (isProse({ role }) || ['cell', 'option', 'link'].includes(role)),
  );
  const texts = [
    ...new Set((words.length > 0 ? words : inside.filter(({ role }) => role === 'checkbox')).map(({ text }) => text)),
  ];
  return texts.length > ROW_WORDS.most ? '' : texts.slice(0, ROW_WORDS.named).join(', ').replaceAll(PASSING, '');
}

/** The row or card of a button. A bar above a list also has words and a Delete, but no like that says something else. */
function cardNamed(control: Element, elements: Element[], hasSelection: boolean): string | undefined {
  const nameIn = (box: Container | undefined): string => nameOf(elements.filter((each) => box && isInside(each, box)));
  const row = closest(control, 'row', 'item');
  const name = nameIn(row) || nameIn(cardOf(control, elements));
  const twins = elements.filter((each) => each.role === control.role && each.text === control.text);
  const isOneOfMany = twins.some(
    (twin) => ![name, ''].includes(nameIn(row ? closest(twin, 'row', 'item') : cardOf(twin, elements))),
  );
  const isInBar = closest(control, 'toolbar') && !row;
  const isOwn = actsOnSelection(control)
    ? isOneOfMany || (row && !hasSelection)
    : isOneOfMany || (row && !EVERY.test(control.text) && namesRow(control, name));
  return isOwn && !isInBar ? name || undefined : undefined;
}

/** A button may be named for its row, as "Delete report.pdf" is. */
const namesRow = ({ text }: Element, name: string): boolean => text.includes(name.split(', ')[0]!);

const actsOnSelection = (control: SeenElement | undefined): boolean =>
  !!control && (!/\p{L}/u.test(control.text) || ON_SELECTION.some((pattern) => pattern.test(labelOf(control.text))));

const emptiesTrash = ({ operation }: Situation): boolean =>
  operation.kind === 'chord' && operation.modifiers.includes('cmd') && operation.modifiers.includes('shift');

/** A side bar marks the folder that is open. */
const listsPlaces = (all: Item[], list: Container | undefined): boolean =>
  all.some((item) => item.list === list && (says('trash', item.name) || says('places', item.name)));

/** What the app itself says of its selection, if it says one thing. */
function statusIn(elements: Element[]): Outcome | undefined {
  const lines = elements.filter((element) => isProse(element) && element.visible && !closest(element, 'row', 'item'));
  const said = lines.flatMap((line): Outcome[] => {
    const { text } = line;
    const name = closest(line, 'document') ? undefined : STATUS.one.exec(text)?.[1];
    if (name) return [{ items: [name], itemCount: 1 }];
    const numbers = STATUS.many.test(text)
      ? (text.match(STATUS.part) ?? [])
      : COUNTS.flatMap((pattern) => pattern.exec(text)?.[1] ?? []).slice(0, 1);
    const itemCount = numbers.reduce((sum, number) => sum + Number(number.replaceAll(',', '')), 0);
    return itemCount > 0 ? [{ itemCount }] : [];
  });
  return said.every(({ itemCount }) => itemCount === said[0]!.itemCount) ? said[0] : undefined;
}
