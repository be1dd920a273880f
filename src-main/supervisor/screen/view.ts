import { centre, contains, intersect, union, type Rect } from '../../../src-shared/geometry.ts';
import type { Display, Window } from '../../surfaces/surface.ts';
import { isOrdinary, type TaskScope } from '../access/scope.ts';

/** What a frame is of. `screen` is whichever display has the front window. */
export type View =
  | { of: 'screen' }
  | { of: 'display'; id: string }
  | { of: 'window'; id: string }
  | { of: 'region'; area: Rect; within: View };

export interface Layout {
  displays: Display[];
  windows: Window[];
  front?: Window;
}

/** A view as things stand now. */
export interface Scene extends Layout {
  view: View;
  area: Rect;
  /** The window that was asked for, and whether others lie over it. */
  subject?: Window;
  covered: boolean;
}

export const ALL_DISPLAYS = 'all';

/** A zoom is for aiming. What comes after it is shown as it was before the zoom. */
export const wider = (view: View): View => (view.of === 'region' ? view.within : view);

/** Falls back to the screen where the window or display has gone. */
export function sceneOf(view: View, layout: Layout, scope: TaskScope): Scene {
  const { displays, windows, front } = layout;
  const everything = displays.map(({ bounds }) => bounds).reduce(union);
  const base = wider(view);
  const subject = base.of === 'window' ? windows.find(({ id }) => id === base.id) : undefined;
  const covered = subject !== undefined && isCovered(subject, windows, scope);
  const scene = { ...layout, subject, covered };

  if (view.of === 'region') return { ...scene, view, area: view.area };
  const shown = subject && (covered ? subject.bounds : intersect(subject.bounds, everything));
  if (shown) return { ...scene, view, area: shown };
  if (view.of === 'display') {
    const area = view.id === ALL_DISPLAYS ? everything : displays.find(({ id }) => id === view.id)?.bounds;
    if (area) return { ...scene, view, area };
  }
  const granted = displays.filter(({ id }) => scope.info.displays?.includes(id) ?? true);
  const display =
    granted.find(({ bounds }) => front && contains(bounds, centre(front.bounds))) ?? granted[0] ?? displays[0]!;
  return { ...scene, view: { of: 'screen' }, area: display.bounds, subject: undefined, covered: false };
}

/** A window's own dialogs and menus belong in its picture, and ours are masked. */
function isCovered(subject: Window, windows: Window[], scope: TaskScope): boolean {
  return windows
    .slice(0, windows.indexOf(subject))
    .filter((above) => isOrdinary(above) && scope.exclusionOf(above) !== 'own')
    .some((above) => intersect(above.bounds, subject.bounds) && (above.kind === 'normal' || above.pid !== subject.pid));
}
