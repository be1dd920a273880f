// What GTK 4 does otherwise than the toolkits that speak through GTK 3's bridge.
import { centre, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import type { ElementAction } from '../../reader.ts';
import type { Window } from '../../surface.ts';
import type { Accessible } from './accessible.ts';
import { ROLE } from './constants.ts';
import type { Glimpse } from './glimpse.ts';
import type { Roots } from './toolkit.ts';
import { search } from './trail.ts';

/** The border that a window draws around its content where there are no shadows, on both sides together. */
const MOST_BORDER = 14;
const LINE = 3;
const CORNER: Point = { x: 0, y: 0 };

/** A widget that has no label is named by its class. */
const isClassName = (name: string): boolean => /^([A-Z][a-z]+|GL){2,}$/.test(name);

/** A button's name may be its label with the mark of its shortcut, followed by that label again. */
export function withoutClassName(name: string): string {
  if (isClassName(name)) return '';
  const words = name.split(' ');
  const [first, second] = [words.slice(0, words.length / 2), words.slice(words.length / 2)].map((half) =>
    half.join(' '),
  );
  return first!.replace('_', '') === second ? second : name;
}

/** These list none of the rows or shapes that they draw. */
export const hidesContent = (name: string): boolean => /^Gtk(TreeView|IconView|DrawingArea|GLArea)$/.test(name);

export const isSearchEntry = (name: string): boolean => isClassName(name) && name.endsWith('SearchEntry');

/** A menu button is a box with a button's role around the true button. */
export async function wrapsButton({ node, kind, is }: Glimpse): Promise<boolean> {
  return kind === ROLE.pushButton && !is('focusable') && (await (await node.child(0))?.role()) === ROLE.pushButton;
}

/** A widget also lists the commands of its part of the app, so its first action need not be a press. */
export async function withoutCommands(
  node: Accessible,
  can: ElementAction['kind'][],
): Promise<ElementAction['kind'][]> {
  const isPress = can.includes('press') && /^(click|toggle|activate)$/i.test((await node.actionName(0)) ?? '');
  return isPress ? can : can.filter((kind) => kind !== 'press');
}

/** An entry that hides its text has a plain field's role, and would give that text. Its drawn line has the dots. */
export async function drawsDots(entry: Accessible): Promise<boolean> {
  const [line = ''] = (await entry.ask<[string]>('Text', 'GetStringAtOffset', 'iu', 0, LINE)) ?? [];
  return /^([•●∙*✱✺])\1*$/.test(line);
}

/** A popover is a window of its own, and its positions say nothing of where that lies. */
export async function isPopover({ node, kind }: Glimpse, parentKind?: number): Promise<boolean> {
  if (kind !== ROLE.filler) return kind === ROLE.menu;
  return (
    (parentKind === ROLE.pushButton && (await node.childCount()) > 0) ||
    /(Popover|TooltipWindow)$/.test(await node.name())
  );
}

/**
 * GTK 4 gives positions from the corner of a window's content, and never the place of that. So a window is known by its
 * size and title, and X11 tells where it lies.
 */
export async function gtk4Roots(app: Accessible, window: Window): Promise<Roots | undefined> {
  const isPopup = window.kind === 'popup';
  const tops = await app.placed(1, CORNER).children();
  const candidates = await Promise.all(
    (isPopup ? await popoversIn(tops) : tops).map(async (node) => {
      const [box, name, is] = await Promise.all([node.box(), node.name(), node.states()]);
      const place = box && is('showing') && placeIn(window, box);
      return place ? [{ name, frame: node.placed(place.scale, place.origin) }] : [];
    }),
  );
  const sized = candidates.flat();
  const [only, other] = sized.length > 1 ? sized.filter(({ name }) => name === window.title) : sized;
  return only && !other ? { app, toolkit: 'gtk4', frame: only.frame, popups: [] } : undefined;
}

async function popoversIn(tops: Accessible[]): Promise<Accessible[]> {
  const popovers: Accessible[] = [];
  await search(tops, async (seen, { nodes }) => {
    if (await isPopover(seen, await nodes.at(-2)?.role())) popovers.push(seen.node);
    return true;
  });
  return popovers;
}

/** What turns a top node's positions into the screen's, if it is as large as this window. */
function placeIn({ bounds, client = bounds }: Window, box: Rect): { scale: number; origin: Point } | undefined {
  const scale = Math.max(1, Math.round(bounds.width / box.width));
  const area = [client, bounds].find(({ width, height }) =>
    [width / scale - box.width, height / scale - box.height].every((border) => border >= 0 && border <= MOST_BORDER),
  );
  if (!area) return undefined;
  const [real, own] = [centre(area), centre(box)];
  return { scale, origin: { x: Math.round(real.x - own.x * scale), y: Math.round(real.y - own.y * scale) } };
}
