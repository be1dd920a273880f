// Which window and control a press went to. The press may change both at once, so what was known before it goes first.
import { centre, contains, distance, grow, type Point } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { kindOf } from '../risk/apps.ts';
import { isCommand } from '../risk/label-model/is-command.ts';
import { isProse, isSameNode, itemOfLine, reachable } from '../screen/tree.ts';
import { columnTargetOf, targetOf } from './field-names.ts';
import { beforeHover, hoverTargetOf } from './hover.ts';
import { isSheetCell, type Pointed } from './log.ts';
import type { Known, Snapshot, Timed, Watch } from './watch.ts';
import { wordsAt } from './words.ts';

/** In points. A hand drifts this far between resting on a thing and pressing it. */
const DRIFT = 12;
/** Nobody aims at a thing and presses it within this time of its appearing. */
const REACTION_MS = 250;
/** In points: a file's icon, with the gap above its name. */
const ICON = { width: 56, height: 56 };

/** When an input was made. */
export interface Instant {
  /** By the clock. */
  time: number;
  /** The turn of the last input before it that may have changed the screen. */
  since: number;
  known: Known;
}

export interface Press extends Instant {
  point: Point;
  /** The window at that point, and the app's window that it belongs to. */
  under: Window;
  owner: Window;
  /** The turn in which the button came up, which is when most controls act. */
  released: Promise<number>;
}

type Found = Pick<Pointed, 'element' | 'isDoubtful' | 'earlier' | 'afterwards' | 'wasChecked'>;

/** Whatever the person has aimed at was already there when this was asked. */
export const isFresh = ({ askedAt }: Timed, { time }: Instant): boolean => time - askedAt <= REACTION_MS;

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
  if (!element) return { point, inPopup, menus: [], ...found, ...(!inPopup && (await drawnAt(press, watch))) };

  const words = found.element && (await wordsAt(found.element, point));
  const hasIt = (snapshot?: Snapshot): boolean => !!snapshot?.elements.some((each) => isSameNode(each, element));
  const before = known.snapshots.get(owner.id);
  // A cell goes by its address, whatever else its window holds.
  const later = hasIt(before) || inPopup || isSheetCell(element) ? undefined : await watch.readWindow(owner);
  const { elements = [element], popups = [] } = [before, later].find(hasIt) ?? {};
  watch.name(owner, element);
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
  const hover = inPopup ? undefined : hoverTargetOf(own, views);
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
    if (isEarly) return { element: after, wasChecked };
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

/** Words that a window draws where its tree has nothing, such as the name of a file under its icon. */
async function drawnAt({ point, owner, known, since }: Press, watch: Watch): Promise<Partial<Pointed>> {
  const snapshot = known.snapshots.get(owner.id);
  const drawn = snapshot && snapshot.began >= since ? snapshot.drawn : undefined;
  const area = drawn?.areas.find((each) => contains(each, point));
  if (!area) return {};
  const lines = await watch.linesIn(drawn!.shot, area);
  const isUnderIcon = ({ box }: Element): boolean =>
    Math.abs(centre(box).x - point.x) <= ICON.width / 2 && box.y > point.y && box.y - point.y <= ICON.height;
  const element =
    lines.find(({ box }) => contains(grow(box, 3), point)) ??
    (kindOf(owner) === 'files' ? lines.find(isUnderIcon) : undefined);
  const target = element && targetOf(lines, element);
  // What a program draws among controls that its tree has is most often an entry of its list or sheet.
  const isEntry = target && (snapshot!.elements.length > 0 || isCommand(target.text) === false);
  const picks = isEntry && ({ picks: 'text' } as const);
  return element ? { element, target: target && { ...target, ...picks } } : {};
}

/** A control goes before text, and then the smallest. In a menu, only what lies in that menu counts. */
function listedAt({ elements, popups }: Snapshot, under: Window, point: Point): Element | undefined {
  if (under.kind === 'popup' && !popups.some(({ id }) => id === under.id)) return undefined;
  const area = ({ box }: Element): number => box.width * box.height;
  const hits = reachable(elements)
    .filter((each) => contains(each.visible!, point))
    .toSorted((a, b) => area(a) - area(b));
  return under.kind === 'popup' ? hits.find(isOffered) : (hits.find((each) => !isProse(each)) ?? hits[0]);
}
