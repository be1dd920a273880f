// Gathers what a verdict rests on, and no more than it asks for.
import {
  around,
  centre,
  contains,
  grow,
  intersect,
  right,
  snap,
  type Point,
  type Rect,
} from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';
import { groundAt } from '../screen/ground.ts';
import type { ScreenText, WindowShot, WindowText } from '../screen/text.ts';
import { closest, reachable } from '../screen/tree.ts';
import { reachOf } from './dialog.ts';
import { labelOf, meaningOf } from './labels.ts';
import { INERT } from './safety.ts';
import type { Situation, Surroundings, SeenElement } from './situation.ts';
import { says } from './wording.ts';

/** In points: a button's padding around its label. */
const PADDING = 12;
/** In points. A ground up to this high is a control, and its label may be anywhere on it. */
const CONTROL_HEIGHT = 72;
/** In points: the part of a menu's or list's row in which its label is looked for. */
const ROW = { width: 560, height: 44 };
/** In points: as far as a line or a ground is followed from a point. */
const BAND = { width: 8_000, height: 320 };
/** A longer text from a tree is a container's, and says little about one point in it. */
const LONGEST_LABEL = 80;
/** A ground that is this many times as wide as it is high has the shape of a field. */
const FIELD_SHAPE = 4;
/** In points. A ground this high is the page, and no field. */
const PAGE_HEIGHT = 300;

/**
 * What is under a point, by accessibility and then by OCR. Nothing is there on a bare ground. `control` is the element
 * there that will be acted on by reference.
 */
export async function under(
  text: ScreenText,
  window: Window,
  point: Point,
  isInMenu: boolean,
  control?: SeenElement,
): Promise<Pick<Situation, 'target' | 'blind'>> {
  const known = control ?? (await text.at(window, point));
  if (known && (INERT.includes(known.role) || isNamed(known))) return { target: known };

  const pixels = await text.shootWindow(window, snap(around(point, BAND)));
  const reading = pixels && (await text.readPixels(pixels.shot, { ...pixels, near: point }));
  if (!reading) return known ? { target: known } : { blind: true };
  const elements = elementsIn(reading);
  const at = (reach: number): SeenElement | undefined => elements.find(({ box }) => contains(grow(box, reach), point));
  const seen = at(0) ?? at(PADDING / 2) ?? at(PADDING) ?? (await labelOfRow(text, pixels, point, isInMenu));
  if (!known && seen && meaningOf(seen) !== meaningOf({ ...seen, role: 'button' }))
    return { target: asButton(pixels, seen) };
  if (!known && seen) return { target: await asFramed(text, pixels, seen) };
  if (!known || !seen?.text || (seen.isGuess && known.role === 'button')) return { target: known };
  if (known.text.length > LONGEST_LABEL) return { target: { ...seen, submits: known.submits } };
  return { target: { ...known, text: seen.text, ocr: true, isGuess: seen.isGuess } };
}

/** The whole window as the best eye sees it. Undefined if none does. `fresh` spares reading it again. */
export async function lookAround(
  text: ScreenText,
  { window, recent }: Situation,
  typedAt?: Rect,
  fresh?: WindowText,
): Promise<Surroundings | undefined> {
  const reading = window && (fresh ?? (await text.best(window, true)));
  if (!reading) return undefined;
  const caret = typedAt ? centre(typedAt) : recent.clicked?.point;
  const ground = reading.shot && caret && groundAt(reading.shot, caret);
  const isField = ground && ground.height < PAGE_HEIGHT && ground.width < window.bounds.width - PADDING;
  return { elements: elementsIn(reading), ground: isField ? ground : undefined, url: reading.url };
}

/** Only what stands near a control outside any dialog. Undefined where no reader gives such a part of its window. */
export async function lookNearby(text: ScreenText, { window, target }: Situation): Promise<Surroundings | undefined> {
  if (window?.kind !== 'normal' || !target?.ref || target.ocr || closest(target, 'dialog')) return undefined;
  const reading = await text.around(window, target.ref, reachOf(target.box));
  return reading && { elements: elementsIn(reading), url: reading.url };
}

/** A price or a long text acts only where it is a button, which pixels show as a small ground of its own. */
function asButton({ shot }: WindowShot, line: SeenElement): SeenElement {
  const face = groundAt(shot, { x: line.box.x - 3, y: centre(line.box).y });
  const isFace = face && face.height <= CONTROL_HEIGHT && face.width <= line.box.width + 6 * PADDING;
  return isFace ? { ...line, role: 'button', box: face } : line;
}

/** Words on a button's face are a command. They may answer a dialog within a page, which their row tells quickly. */
async function asFramed(text: ScreenText, pixels: WindowShot, line: SeenElement): Promise<SeenElement> {
  const button = /\p{L}{2}/u.test(line.text) && asButton(pixels, line);
  if (!button || button.role !== 'button') return line;
  const framed: SeenElement = { ...line, isFramed: true };
  const isInDoubt = meaningOf(line) === 'unknown' || says('guarded', line.text);
  if (!isInDoubt || pixels.window.kind === 'dialog') return framed;
  const row = elementsIn(
    await text.readArea(pixels.shot, around(centre(button.box), { ...ROW, height: button.box.height + PADDING })),
  );
  return row.some((other) => says('cancel', labelOf(other.text))) ? button : framed;
}

/** A button that is named by a sign of arithmetic shows that sign, so OCR has nothing to add. */
const isNamed = (element: SeenElement): boolean =>
  (element.role === 'button' && /^[-+−÷*/=.%]$/.test(element.text)) ||
  (meaningOf(element) !== 'unreadable' && element.text.length <= LONGEST_LABEL);

function elementsIn(reading: WindowText | undefined): SeenElement[] {
  const { elements = [], source, unread = [] } = reading ?? {};
  const shown = reachable(elements);
  if (source !== 'ocr') return shown;
  const icons = unread.map((box): SeenElement => ({ role: 'image', text: '', box }));
  return [...shown, ...icons].map((element) => ({ ...element, ocr: true }));
}

/** A wide button or a menu's row takes a click far from its words. */
async function labelOfRow(
  text: ScreenText,
  { shot }: WindowShot,
  point: Point,
  isInMenu: boolean,
): Promise<SeenElement | undefined> {
  const ground = groundAt(shot, point);
  const isControl = ground !== undefined && ground.height <= CONTROL_HEIGHT;
  const strip = ground && (isControl ? ground : intersect(ground, around(point, ROW)));
  if (!strip) return undefined;
  const gap = ({ box }: { box: Rect }): number => Math.max(box.x - point.x, point.x - right(box));
  const [label] = elementsIn(await text.readArea(shot, strip))
    .filter(({ box }) => isControl || (box.x < point.x && Math.abs(centre(box).y - point.y) <= PADDING))
    .toSorted((a, b) => Number(!a.text) - Number(!b.text) || gap(a) - gap(b));
  // An icon at the end of a long, empty box adorns a field.
  if (isControl && !label?.text && ground.width > FIELD_SHAPE * ground.height) return undefined;
  return label && (isControl ? { ...label, box: ground } : isInMenu ? label : { ...label, isGuess: true });
}
