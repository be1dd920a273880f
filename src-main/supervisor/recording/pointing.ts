// Which window and control a press went to. The press may change both at once, so what was known before it goes first.
import { centre, contains, distance, type Point } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { closest, isProse, isSameNode, itemOfLine, reachable } from '../screen/tree.ts';
import { drawnAt } from './drawn.ts';
import { columnTargetOf, targetOf } from './field-names.ts';
import { beforeHover, hoverTargetOf } from './hover.ts';
import { isSheetCell, type Pointed } from './log.ts';
import { DRIFT, isFresh, type Instant, type Press } from './press.ts';
import type { Snapshot, Watch } from './watch.ts';
import { wordsAt } from './words.ts';

/** In points. */
const ARROW = 28;

type Found = Pick<Pointed, 'element' | 'isDoubtful' | 'earlier' | 'afterwards' | 'wasChecked'>;

/**
 * `now` is the window that lies at the point when the press is heard, and `windows` are all that show then. A list or a
 * menu may have opened there by then, and a dialog may have closed. A `rival` may have had the press just as well.
 */
export function windowPressed(
  point: Point,
  instant: Instant,
  now: Window | undefined,
  windows: Window[],
): { under?: Window; rival?: Window } {
  const { layout } = instant.known;
  const before = layout?.windows.find(({ kind, bounds }) => kind !== 'overlay' && contains(bounds, point));
  if (!layout || !before) return { under: now };
  const isAmong = (all: Window[], window: Window | undefined): boolean => all.some(({ id }) => id === window?.id);
  const hasCome = isAmong(windows, now) && !isAmong(layout.windows, now);
  // Only the system knows a window's shape, so its word stands where no window has come or gone.
  if (!hasCome && isAmong(windows, before)) return { under: now };
  if (isFresh(layout, instant)) return { under: before };
  return layout.began >= instant.since || !now ? { under: before, rival: now } : { under: now, rival: before };
}

export async function pointedAt(press: Press, watch: Watch): Promise<Pointed> {
  const { point, under, owner, known } = press;
  const inPopup = under.kind === 'popup';
  const found = await elementAt(press, watch);
  const element = found.element ?? found.afterwards?.element;
  if (!element) return { point, inPopup, menus: [], ...found, ...(await drawnAt(press, watch)) };

  const words = found.element && (await wordsAt(found.element, point));
  const hasIt = (snapshot?: Snapshot): boolean => !!snapshot?.elements.some((each) => isSameNode(each, element));
  const before = known.snapshots.get(owner.id);
  // A cell goes by its address, whatever else its window holds.
  const later = hasIt(before) || inPopup || isSheetCell(element) ? undefined : await watch.readWindow(owner);
  const { elements = [element], popups = [] } = [before, later].find(hasIt) ?? {};
  watch.fields.name(owner, element);
  const isOpen = (menu: Element): boolean =>
    (menu.role === 'menu' || (menu.role === 'menuitem' && !!menu.hasPopup)) &&
    !!menu.visible &&
    !!(menu.selected ?? menu.expanded) &&
    !isSameNode(menu, element);
  const menus = (inPopup ? elements.filter(isOpen) : []).flatMap((menu) => {
    const target = targetOf(elements, menu);
    return target ? [{ target, inPopup: popups.some(({ bounds }) => contains(bounds, centre(menu.box))) }] : [];
  });
  const own = elements.find((each) => isSameNode(each, element)) ?? element;
  const views = before && before.began >= press.since ? before.views : [];
  const atRest = beforeHover(own, views) ?? elements;
  const target = targetOf(atRest, atRest.find((each) => isSameNode(each, element)) ?? element, point);
  const hover = inPopup || !closest(own, 'document') ? undefined : hoverTargetOf(own, views);
  return found.afterwards
    ? { point, inPopup, menus: [], ...found, afterwards: { ...found.afterwards, target } }
    : { point, inPopup, menus, ...found, target, words, hover, byColumn: columnTargetOf(elements, element) };
}

async function elementAt(press: Press, watch: Watch): Promise<Found> {
  const { point, under, owner, known, since, released } = press;
  const { probe } = known;
  const isRested = probe?.windowId === under.id && probe.began >= since && distance(probe.point, point) <= DRIFT;
  const rested =
    isRested && probe.element && contains((itemOfLine(probe.element) ?? probe.element).box, point)
      ? probe.element
      : undefined;
  if (rested && isFresh(probe!, press)) return { element: rested, wasChecked: rested.checked };

  const snapshot = known.snapshots.get(owner.id);
  const listed = snapshot && listedAt(snapshot, under, point);
  const { element: after, ...span } = await watch.probeAt(under, point);
  // Only a reader knows that a label presses its control.
  const labelled = after && listed && isProse(listed) && listed.text === after.text;
  const before = rested ?? ((labelled && snapshot.elements.find((each) => isSameNode(each, after))) || listed);
  const isCurrent = !!before && (!!rested || snapshot!.began >= since);
  const isEarly = span.ended < (await released);
  const wasChecked = isCurrent ? before.checked : isEarly ? after?.checked : undefined;
  if (before && after && isSameNode(before, after)) return { element: before, wasChecked };
  if (before?.role === 'select' && after && isOffered(after)) return { element: before };
  if (!isCurrent) {
    if (isEarly && (after ?? !before)) return { element: after, wasChecked };
    // The wheel has only moved what was there already.
    if (
      after &&
      snapshot?.elements.some(
        (each) => isSameNode(each, after) && each.text === after.text && each.box.y !== after.box.y,
      )
    )
      return { element: after, isDoubtful: true };
    // What lay there before the last input, and still does, was there in between too.
    const still = before && !after && listedAt(await watch.readWindow(owner), under, point);
    if (still && isSameNode(still, before) && still.text === before.text) return { element: before };
    const target = snapshot && before && targetOf(snapshot.elements, before, point);
    const earlier = target && { element: before, target, began: snapshot.began, ended: snapshot.ended };
    return { earlier, afterwards: after && { ...span, element: after }, isDoubtful: !!(before ?? after) };
  }
  // A menu holds the same for as long as it is open.
  const isSure = !after || under.kind === 'popup' || (!rested && isFresh(snapshot!, press));
  if (isSure || opens(before, after)) return { element: before, wasChecked };
  // Either the press has changed what lies there, or the window changed by itself just before it.
  const isLabel = isEarly && isProse(before);
  const element = isEarly ? after : before;
  return { element, wasChecked: element.checked, isDoubtful: !isLabel };
}

/** Whether the second is what the first puts in its own place when it is pressed. */
const opens = (before: Element, after: Element): boolean =>
  isSheetCell(before)
    ? after.role === 'field'
    : (before.role === 'select' || !!before.hasPopup) && (isOffered(after) || after.role === 'field');

const isOffered = ({ role }: Element): boolean => ['menu', 'menuitem', 'option'].includes(role);

/** A control goes before text, and then the smallest. In a menu, only what lies in that menu counts. */
function listedAt({ elements, popups }: Snapshot, under: Window, point: Point): Element | undefined {
  if (under.kind === 'popup' && !popups.some(({ id }) => id === under.id)) return undefined;
  const area = ({ box }: Element): number => box.width * box.height;
  const inReach = reachable(elements);
  const hits = inReach.filter((each) => contains(each.visible!, point)).toSorted((a, b) => area(a) - area(b));
  if (under.kind === 'popup') return hits.find(isOffered);
  return hits.find((each) => !isProse(each)) ?? hits[0] ?? foldedBeside(inReach, point) ?? lineBeside(inReach, point);
}

/** The arrow of a tree's entry may lie just outside the entry's box. */
const foldedBeside = (elements: Element[], point: Point): Element | undefined =>
  elements.find(
    ({ expanded, box }) => expanded === false && contains({ ...box, x: box.x - ARROW, width: ARROW }, point),
  );

/** A page may draw a list as bare lines, each of which takes a click as far as the list is wide. */
function lineBeside(elements: Element[], point: Point): Element | undefined {
  const inList = elements.filter(({ parent }) => parent && parent.role !== 'document' && contains(parent.box, point));
  return inList.find(({ box, parent }) => {
    const lines = inList.filter((each) => each.parent === parent);
    const isList = lines.length > 1 && lines.every((each) => each.role === 'text' && each.box.x === box.x);
    return isList && point.x > box.x && Math.abs(point.y - centre(box).y) <= 0.8 * box.height;
  });
}
