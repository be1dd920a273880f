// The part of a window that a look asks for with `within` or `cells`.
import { centre, contains, type Point } from '../../../src-shared/geometry.ts';
import type { SelectorTarget, TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { CellRange, Container, ContainerRole, Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { findSpans } from '../../vision/text/match.ts';
import { Blocked, quote } from '../blocked.ts';
import { MOST_MATCHES } from '../screen/hits.ts';
import { sectionInEditor } from '../screen/outline.ts';
import type { PartText } from '../screen/read-scene.ts';
import type { ScreenText, WindowText } from '../screen/text.ts';
import { closest, containersOf, isInside, isProse } from '../screen/tree.ts';
import { find, widened } from './find.ts';
import { bestHits } from './search.ts';

const PARTS: ContainerRole[] = ['table', 'list', 'form', 'dialog', 'document', 'toolbar'];

/** What models call the parts besides. */
const ROLE_NAMES = new Map<string, ContainerRole>([
  ...PARTS.map((role) => [role, role] as const),
  ['row', 'row'],
  ['item', 'item'],
  ['grid', 'table'],
  ['sheet', 'table'],
  ['listbox', 'list'],
  ['tree', 'list'],
  ['page', 'document'],
]);

/** A container, or the elements of what is none, such as an editor or the section under a heading. */
type Place = Container | Element[];

export async function readCells(text: ScreenText, window: Window, range: CellRange): Promise<PartText> {
  const part = await text.part(window, { cells: range });
  if (part) return { ...part, range };
  const title = quote(text.screen.scope.nameOf(window).title);
  throw new Blocked(
    'not-found',
    `${title} has no spreadsheet whose cells can be read. For another table, use "within".`,
  );
}

/** `whole` is the window's reading. A point stands for a position or a mark. */
export async function readWithin(
  text: ScreenText,
  window: Window,
  whole: WindowText,
  target: Partial<TextTarget> | SelectorTarget | Point,
): Promise<PartText> {
  if ('selector' in target) {
    const match = await find(text, window, target);
    if (match instanceof Blocked) throw match;
    const { element, reading } = match;
    const own = await text.part(window, { ref: element.ref! });
    return own && own.elements.length > 1 ? own : read(text, window, reading, around(element, reading.elements));
  }
  if ('x' in target) {
    const holders = partsOf(whole.elements, undefined).filter(({ visible }) => visible && contains(visible, target));
    const element = whole.elements.findLast(({ visible }) => visible && contains(visible, target));
    const place = element ? around(element, whole.elements) : holders.at(-1);
    if (!place) throw noPart('Nothing that has text lies at that point.', whole);
    return read(text, window, whole, place);
  }

  const role = ROLE_NAMES.get(fold(target.role ?? ''));
  const mayBePart = target.near === undefined && (role !== undefined || target.role === undefined);
  const named = (rank: number): Container[] =>
    partsOf(mayBePart ? whole.elements : [], role).filter((part) =>
      findSpans(part.text, target.text ?? '').some((span) => span.rank <= rank),
    );
  // The name of a role may stand for the text, as in {text: "table", nth: 2}.
  const kind = target.text === undefined ? role : ROLE_NAMES.get(fold(target.text));
  let [places, reading]: [Place[], WindowText] = [named(0), whole];
  if (places.length === 0 && kind && mayBePart && (role ?? kind) === kind)
    places = ofKind(whole.elements, kind, target.nth);
  if (places.length === 0 && target.text !== undefined) {
    const inner = { ...target, text: target.text, role: role ? undefined : target.role, nth: undefined };
    reading = await widened(text, window, whole, inner);
    const found = bestHits(reading.elements, inner)
      .map(({ element }) => around(element, reading.elements, role))
      .filter((place) => place !== undefined);
    places = [...new Map(found.map((place) => [Array.isArray(place) ? place[0] : place, place])).values()];
  }
  if (places.length === 0 && !target.exact) places = named(2);

  const name = quote(target.text ?? target.role ?? '');
  if (places.length > 1 && target.nth === undefined) {
    const candidates = places.slice(0, MOST_MATCHES).map((place) => nameOf(place, reading.elements));
    throw new Blocked('ambiguous', `${places.length} parts go with ${name}. Add nth (from 1).`, { candidates });
  }
  const place = places[(target.nth ?? 1) - 1];
  if (!place) throw noPart(`No such part is named ${name} or holds that text.`, whole);
  return read(text, window, reading, place);
}

const partsOf = (elements: Element[], role: ContainerRole | undefined): Container[] =>
  containersOf(elements).filter((part) => (role ? part.role === role : PARTS.includes(part.role)));

/** An editor's document is a field. Toolbars seldom have names, so without `nth` they are taken together. */
function ofKind(elements: Element[], role: ContainerRole, nth: number | undefined): Place[] {
  const tools = role === 'toolbar' && nth === undefined ? elements.filter((element) => closest(element, role)) : [];
  if (tools.length > 0) return [tools];
  const parts = partsOf(elements, role).filter((part) => role !== 'document' || !closest(part, role));
  if (parts.length > 0 || role !== 'document') return parts;
  return elements.filter(({ multiline }) => multiline).map((editor) => [editor]);
}

/** The part that an element lies in. A heading, or a caption that is given with a role, names what follows it. */
function around(element: Element, elements: Element[], role?: ContainerRole): Place | undefined {
  const holder = closest(element, ...(role ? [role] : PARTS));
  const rest = elements.slice(elements.indexOf(element) + 1);
  const end = rest.findIndex((other) => other.role === 'heading');
  const section = end < 0 ? rest : rest.slice(0, end);
  if (role) return holder ?? (isProse(element) ? partsOf(section, role)[0] : undefined);
  const lines = element.role === 'heading' && sectionInEditor(element, elements);
  if (lines) return [lines];
  if (element.multiline && holder?.role !== 'form') return [element];
  if (element.role === 'heading' && section.length > 0 && (holder?.role ?? 'document') === 'document')
    return [element, ...section];
  return holder ?? element.parent ?? [element];
}

async function read(
  text: ScreenText,
  window: Window,
  reading: WindowText,
  place: Place | undefined,
): Promise<PartText> {
  const node = Array.isArray(place) ? (place.length === 1 ? place[0] : undefined) : place;
  const beyond = reading.cut && node?.ref !== undefined && (await text.part(window, { ref: node.ref }));
  const elements = Array.isArray(place) ? place : reading.elements.filter((element) => isInside(element, place!));
  // A section that another follows has been read to its end.
  const isOpenEnded = node ?? (elements[0]?.role === 'heading' && elements.at(-1) === reading.elements.at(-1));
  const cut = isOpenEnded ? reading.cut : undefined;
  const part = beyond || { ...reading, elements, cut };
  const unread =
    reading.source === 'ocr' ? [] : part.unread?.filter((area) => node && contains(node.box, centre(area)));
  return text.filled(window, { ...part, unread });
}

/** A part without a label is known by its first words. */
function nameOf(place: Place, elements: Element[]): { text: string; role?: string } {
  const inside = Array.isArray(place) ? place : elements.filter((element) => isInside(element, place));
  const words = inside
    .slice(0, 4)
    .map(({ text }) => text)
    .join(' ');
  return Array.isArray(place)
    ? { text: words.slice(0, 80) }
    : { text: (place.text || words).slice(0, 80), role: place.role };
}

function noPart(message: string, { elements }: WindowText): Blocked {
  const parts = partsOf(elements, undefined).slice(0, MOST_MATCHES);
  return new Blocked('not-found', message, { candidates: parts.map((part) => nameOf(part, elements)) });
}
