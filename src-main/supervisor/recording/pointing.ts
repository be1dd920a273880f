// Which control a press went to. By the time that a reader could be asked, the press may have taken that control away.
import { centre, contains, distance, grow, type Point } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { kindOf } from '../risk/apps.ts';
import { isProse, isSameNode, reachable } from '../screen/tree.ts';
import { targetOf } from './field-names.ts';
import type { Pointed } from './log.ts';
import type { Probe, Snapshot, Watch } from './watch.ts';

/** In points. A hand drifts this far between resting on a thing and pressing it. */
const DRIFT = 12;
/** In points: a file's icon, with the gap above its name. */
const ICON = { width: 56, height: 56 };

export interface Press {
  point: Point;
  /** The window at that point, and the app's window that it belongs to. */
  under: Window;
  owner: Window;
  /** What was known at that instant. */
  probe?: Probe;
  snapshot?: Snapshot;
  /** The turn of the last input before it that may have changed the screen. */
  since: number;
  /** The turn in which the button came up, which is when most controls act. */
  released: Promise<number>;
}

/** GTK's list opens over itself as the button goes down, so its popup may already be what lies at the point. */
function beforeItsPopup(press: Press): Press {
  const { point, under, owner, probe, snapshot, since } = press;
  if (under.kind !== 'popup') return press;
  const rested = probe?.windowId === owner.id && probe.began >= since ? probe.element : undefined;
  const isUnseen = snapshot && snapshot.began >= since && snapshot.popups.length === 0;
  const before = rested ?? (isUnseen ? listedAt(snapshot, owner, point) : undefined);
  return before?.role === 'select' && contains(before.box, point) ? { ...press, under: owner } : press;
}

export async function pointedAt(heard: Press, watch: Watch): Promise<Pointed> {
  const press = beforeItsPopup(heard);
  const { point, under, owner } = press;
  const inPopup = under.kind === 'popup';
  const element = await elementAt(press, watch);
  if (!element) return { point, inPopup, menus: [], ...(!inPopup && (await drawnAt(press, watch))) };

  const hasIt = (snapshot?: Snapshot): boolean => !!snapshot?.elements.some((each) => isSameNode(each, element));
  const later = hasIt(press.snapshot) || inPopup ? undefined : await watch.readWindow(owner);
  const { elements = [element], popups = [] } = [press.snapshot, later].find(hasIt) ?? {};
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
  return { point, inPopup, element, target: targetOf(elements, own, point), menus };
}

/** Only an answer that is known to be from before the press counts. Without one, the step goes by its position. */
async function elementAt({ point, under, probe, snapshot, since, released }: Press, watch: Watch) {
  const rested = probe?.windowId === under.id && probe.began >= since ? probe.element : undefined;
  if (rested && contains(rested.box, point) && distance(probe!.point, point) <= DRIFT) return rested;

  const asked = watch.probeAt(under, point);
  const listed = snapshot && listedAt(snapshot, under, point);
  const { element, ended } = await asked;
  const isEarly = ended < (await released);
  if (listed && (snapshot.began >= since || (element && isSameNode(element, listed)))) return listed;
  return isEarly ? element : undefined;
}

/** Words that a window draws where its tree has nothing, such as the name of a file under its icon. */
async function drawnAt({ point, owner, snapshot, since }: Press, watch: Watch): Promise<Partial<Pointed>> {
  const drawn = snapshot && snapshot.began >= since ? snapshot.drawn : undefined;
  const area = drawn?.areas.find((each) => contains(each, point));
  if (!area) return {};
  const lines = await watch.linesIn(drawn!.shot, area);
  const isUnderIcon = ({ box }: Element): boolean =>
    Math.abs(centre(box).x - point.x) <= ICON.width / 2 && box.y > point.y && box.y - point.y <= ICON.height;
  const element =
    lines.find(({ box }) => contains(grow(box, 3), point)) ??
    (kindOf(owner) === 'files' ? lines.find(isUnderIcon) : undefined);
  return element ? { element, target: targetOf(lines, element) } : {};
}

/** A control goes before text, and then the smallest. In a menu, only what lies in that menu counts. */
function listedAt({ elements, popups }: Snapshot, under: Window, point: Point): Element | undefined {
  if (under.kind === 'popup' && !popups.some(({ id }) => id === under.id)) return undefined;
  const area = ({ box }: Element): number => box.width * box.height;
  const isOffered = ({ role }: Element): boolean => ['menu', 'menuitem', 'option'].includes(role);
  const hits = reachable(elements)
    .filter((each) => contains(each.visible!, point))
    .toSorted((a, b) => area(a) - area(b));
  return under.kind === 'popup' ? hits.find(isOffered) : (hits.find((each) => !isProse(each)) ?? hits[0]);
}
