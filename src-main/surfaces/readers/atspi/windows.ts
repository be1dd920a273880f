import type { MessageBus } from 'dbus-native';
import { centre, distance, intersect, type Rect } from '../../../../src-shared/geometry.ts';
import type { Window } from '../../surface.ts';
import { allNodes } from '../tree/node.ts';
import type { Accessible } from './accessible.ts';
import { appsOf } from './bus.ts';
import { ROLE } from './constants.ts';
import { gtk4Roots } from './gtk4.ts';
import { toolkitOf, type Roots, type Toolkit } from './toolkit.ts';
import { Walk } from './walk.ts';

/** A toolkit may count the title bar and the shadow as part of a window, or not. */
const SLACK = { centre: 24, size: 140, corner: 3 };

const POPUP_ROLES: number[] = [ROLE.window, ROLE.menu, ROLE.popupMenu];

type TopLevel = NonNullable<Awaited<ReturnType<typeof topLevel>>>;

/** Finds a window's own part of its app's tree. AT-SPI knows no window ids, so this goes by place and title. */
export async function rootsOf(bus: MessageBus, window: Window): Promise<Roots | undefined> {
  for (const app of await appsOf(bus, window.pid)) {
    const [toolkit, children] = await Promise.all([toolkitOf(app), app.children()]);
    if (toolkit === 'gtk4') {
      const roots = await gtk4Roots(app, window);
      if (roots) return roots;
      continue;
    }
    const tops = (await Promise.all(children.map(topLevel))).filter((top) => top !== undefined);
    const own = match(tops, window) ?? (await ownerOfMenu(tops, window, toolkit));
    if (!own) continue;
    const anotherIsActive = tops.some((top) => top !== own.top && top.active && !top.isPopup);
    const isOver = (top: TopLevel) => intersect(times(top.box, own.scale), window.bounds);
    const popups = anotherIsActive ? [] : tops.filter((top) => top !== own.top && top.isPopup && isOver(top));
    return {
      app,
      toolkit,
      frame: own.top.node.placed(own.scale),
      popups: popups.map(({ node }) => node.placed(own.scale)),
    };
  }
  return undefined;
}

async function topLevel(node: Accessible) {
  const [role = 0, is, name, box, child] = await Promise.all([
    node.role(),
    node.states(),
    node.name(),
    node.box(),
    node.child(0),
  ]);
  if (!is('showing') || !box || !child) return undefined;
  const isPopup = POPUP_ROLES.includes(role) || (role === ROLE.frame && name === '');
  return { node, name, box, isPopup, active: is('active') };
}

/** How far `box` is from a window's bounds and at what scale, if it is the same place. */
function fit(box: Rect, bounds: Rect) {
  // GTK reports in its own units, which on a dense screen are two or three pixels.
  const scale = Math.max(1, Math.round(bounds.width / box.width));
  const scaled = times(box, scale);
  const off = distance(centre(scaled), centre(bounds));
  const sizeOff = Math.max(Math.abs(scaled.width - bounds.width), Math.abs(scaled.height - bounds.height));
  return off <= SLACK.centre * scale && sizeOff <= SLACK.size * scale ? [{ scale, off }] : [];
}

/** A toolkit that is wrong about where its window lies is as wrong about all in it. */
function isTrue(box: Rect, { bounds, client = bounds }: Window, scale: number): boolean {
  return [bounds, client].some((real) => distance(box, real) <= SLACK.corner * scale);
}

/** Of two windows with one place and one title, neither is taken: the wrong one's text would be worse than none. */
function match(tops: TopLevel[], window: Window) {
  const { bounds, title } = window;
  const placed = tops
    .flatMap((top) => fit(top.box, bounds).map((found) => ({ top, ...found })))
    .filter(({ top, scale }) => isTrue(times(top.box, scale), window, scale));
  const titled = placed.filter(({ top }) => top.name === title);
  const [best, second] = (titled.length > 0 ? titled : placed).sort((a, b) => a.off - b.off);
  return best?.off === second?.off ? undefined : best;
}

/** A menu that drops from a menu bar or a select is a window to X11, but part of its owner to AT-SPI. */
async function ownerOfMenu(tops: TopLevel[], { kind, bounds }: Window, toolkit: Toolkit) {
  if (kind !== 'popup') return undefined;
  for (const top of tops.filter(({ isPopup }) => !isPopup)) {
    const nodes = allNodes(await new Walk(toolkit, { isForMenus: true }).from([top.node]));
    const [found] = nodes.flatMap(({ floats, box }) => (floats && box ? fit(box, bounds) : []));
    if (found) return { top, ...found };
  }
  return undefined;
}

function times({ x, y, width, height }: Rect, scale: number): Rect {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}
