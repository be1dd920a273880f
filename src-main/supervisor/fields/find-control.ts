import { bottom, centre, contains, grow, right, rounded, type Rect } from '../../../src-shared/geometry.ts';
import type { Target } from '../../../src-shared/protocol/requests.ts';
import type { Element, Role } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Blocked } from '../blocked.ts';
import type { Aim } from '../input/point-guard.ts';
import type { Locator, Moment } from '../locator/locator.ts';
import { bestHits } from '../locator/search.ts';
import { isInRow } from '../risk/dialog.ts';
import type { ScreenText } from '../screen/text.ts';
import { isProse, isSameNode } from '../screen/tree.ts';
import { isHiddenInput } from '../verify/read-back.ts';

/** In points: how far below its caption a control may stand. */
const CAPTION_GAP = 32;

export interface Control {
  aim: Aim;
  /** What a reader has there. For an editor that draws its own text, it is the hidden field that takes its keys. */
  element?: Element;
}

/** Finds the control of one of these roles that a target means, also where the target names its caption. */
export async function findControl(
  target: Target,
  roles: Role[],
  locator: Locator,
  moment: Moment,
  text: ScreenText,
): Promise<Control> {
  const aim = await locator.aim(target, moment).catch(async (error: unknown) => {
    const combined =
      error instanceof Blocked && error.reason === 'target-moved' && (await fieldIn(target, locator, text));
    if (combined) return combined;
    const equals =
      error instanceof Blocked && ['ambiguous', 'unreadable'].includes(error.reason) ? (error.details.found ?? []) : [];
    const role = roles.find((each) => equals.some((found) => found.role === each));
    if (!role || !('text' in target) || target.role) throw error;
    return locator.aim({ ...target, role }, moment);
  });
  const { window, point } = aim;
  const element = aim.element ?? (window && (await text.at(window, point)));
  if (!window || element?.ref === undefined) return { aim };
  if (roles.includes(element.role)) return { aim, element };

  const { elements = [] } = (await text.best(window, false)) ?? {};
  const inner = element.role === 'select' && roles.includes('field') && editableIn(element.box, elements);
  if (inner) return { aim: { ...aimAt(inner, window), written: aim.written }, element: inner };
  const hidden = elements.find((each) => isHiddenInput(each) && contains(grow(element.box, 8), each.box));
  if (hidden) return { aim, element: hidden };
  const meant =
    isProse(element) && !('column' in target && target.column) ? controlOf(element, elements, roles) : undefined;
  return meant?.visible ? { aim: { ...aimAt(meant, window), written: aim.written }, element: meant } : { aim, element };
}

/** GTK lays the field of an editable combo box over that box, which alone has the name. */
async function fieldIn(target: Target, locator: Locator, text: ScreenText): Promise<Aim | undefined> {
  if (!('text' in target)) return undefined;
  const { window } = await locator.keyboard();
  const { elements = [] } = (await text.best(window, false)) ?? {};
  const box = bestHits(elements, target).find(({ element }) => element.role === 'select')?.element.box;
  const field = box && editableIn(box, elements);
  return field && aimAt(field, window);
}

const editableIn = (box: Rect, elements: Element[]): Element | undefined =>
  elements.find((each) => each.role === 'field' && each.visible && !each.readOnly && contains(box, centre(each.box)));

const aimAt = (element: Element, window: Window): Aim => ({
  point: rounded(centre(element.visible!)),
  window,
  element,
});

/** The control that these words stand in, or else the one that follows them closely. */
export function controlOf(words: Element, elements: Element[], roles: Role[]): Element | undefined {
  const { box } = words;
  const around = elements.find((each) => roles.includes(each.role) && each.visible && contains(each.box, centre(box)));
  const next = elements
    .slice(elements.findIndex((each) => isSameNode(each, words)) + 1)
    .find((each) => !isProse(each) || /\p{L}/u.test(each.text));
  if (around || !next || !roles.includes(next.role)) return around;
  const isBelow = next.box.y >= box.y && next.box.y - bottom(box) < CAPTION_GAP && next.box.x < right(box);
  return isInRow(box, next.box) || isBelow ? next : undefined;
}
