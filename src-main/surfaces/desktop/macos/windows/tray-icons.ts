import { centre, contains, right, type Rect } from '../../../../../src-shared/geometry.ts';
import type { Display } from '../../../surface.ts';
import { SMALLEST_SIDE } from './apps.ts';

/**
 * From macOS 26 the window server names Control Center as the owner of every icon in the menu bar, so ours is known by
 * its place. Each display's menu bar repeats it, counted from the right.
 */
export function trayIcons(icon: Rect | undefined, displays: Display[]): Rect[] {
  const home = icon && displays.find(({ bounds }) => contains(bounds, centre(icon)))?.bounds;
  if (!icon || !home) return [];
  return displays.map(({ bounds }) => ({
    ...icon,
    x: icon.x + right(bounds) - right(home),
    y: bounds.y,
    height: SMALLEST_SIDE,
  }));
}
