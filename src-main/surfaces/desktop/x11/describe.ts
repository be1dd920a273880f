import koffi from 'koffi';
import { readFileSync } from 'node:fs';
import { bottom, fromEdges, right, type Rect, type Size } from '../../../../src-shared/geometry.ts';
import type { Window } from '../../surface.ts';
import { free, UNUSED, type Connection } from './connection.ts';
import type { DesktopEntry } from './entries.ts';
import { bind, readArray } from './native.ts';
import { attributes, isClient, screenBounds } from './tree.ts';

const xext = bind('libXext.so.6', { XShapeGetRectangles: 'void *(void *, ulong, int, _Out_ int *, void *)' });
const xres = bind('libXRes.so.1', {
  XResQueryClientIds: 'int (void *, long, ulong *, _Out_ long *, _Out_ void **)',
  XResGetClientPid: 'int (void *)',
  XResClientIdsDestroy: 'void (long, void *)',
});

const ShapeRectangle = koffi.struct({ x: 'short', y: 'short', width: 'ushort', height: 'ushort' });
const INPUT_SHAPE = 2;
const PID_MASK = 2;

/** Windows may name each other as their owner. */
const MOST_OWNERS = 4;

const MENU_TYPES = ['MENU', 'POPUP_MENU', 'DROPDOWN_MENU', 'COMBO'];
const POPUP_TYPES = [...MENU_TYPES, 'TOOLTIP', 'NOTIFICATION', 'DND', 'TOOLBAR', 'UTILITY', 'SPLASH'];

export function describe(x: Connection, window: number, entries: DesktopEntry[]): Window {
  const pid = pidOf(x, window);
  const client = screenBounds(x, window);
  const [owner] = x.property(window, 'WM_TRANSIENT_FOR');
  const speaksForOthers = serviceOf(x, window, pid);
  return {
    id: String(window),
    app: appOf(x, window, pid, entries),
    title: text(x, window, '_NET_WM_NAME', 'utf8') || text(x, window, 'WM_NAME', 'latin1'),
    pid,
    bounds: boundsOf(x, window, client),
    client,
    kind: kindOf(x, window),
    ...(speaksForOthers && { speaksForOthers }),
    ...(owner && { owner: String(owner) }),
    ...(text(x, window, 'WM_WINDOW_ROLE', 'latin1') === 'GtkFileChooserDialog' && { picksFile: 'dialog' as const }),
  };
}

/**
 * Whether this is the kind of window that grabs the keyboard: a menu, or a launcher or lock screen, which give no type.
 * Tooltips, notifications and Electron's unfocusable windows all give another.
 */
export function mayGrab(x: Connection, window: number): boolean {
  const hasNoType = x.property(window, '_NET_WM_WINDOW_TYPE').length === 0;
  return !isClient(x, window) && (hasNoType || typesOf(x, window)(MENU_TYPES));
}

/** Gives a test of whether the window has any of some types. */
function typesOf(x: Connection, window: number): (names: string[]) => boolean {
  const types = x.property(window, '_NET_WM_WINDOW_TYPE');
  return (names) => names.some((name) => types.includes(x.atom(`_NET_WM_WINDOW_TYPE_${name}`)));
}

function kindOf(x: Connection, window: number): Window['kind'] {
  if (letsClicksThrough(x, window)) return 'overlay';
  const isAny = typesOf(x, window);
  if (isAny(['DOCK', 'DESKTOP'])) return 'system';
  if (isAny(POPUP_TYPES) || attributes(x, window).unmanaged) return 'popup';
  return isAny(['DIALOG']) || x.property(window, 'WM_TRANSIENT_FOR').length > 0 ? 'dialog' : 'normal';
}

function serviceOf(x: Connection, window: number, pid: number): Window['speaksForOthers'] {
  const isAny = typesOf(x, window);
  if (isAny(['DOCK'])) return 'panel';
  // Chromium gives its own pop-ups this type too. The desktop's notifications come from a program with no ordinary window.
  const isOwners = (other: number): boolean =>
    pidOf(x, other) === pid && ['normal', 'dialog'].includes(kindOf(x, other));
  return isAny(['NOTIFICATION']) && !x.property(x.root, '_NET_CLIENT_LIST').some(isOwners) ? 'notification' : undefined;
}

function letsClicksThrough(x: Connection, window: number): boolean {
  const count = [0];
  const list = xext.XShapeGetRectangles(x.display, window, INPUT_SHAPE, count, UNUSED);
  const parts = readArray<Size>(list, ShapeRectangle, count[0]!);
  free(list);
  // Electron leaves one pixel of a window that ignores the mouse.
  return parts.reduce((area, { width, height }) => area + width * height, 0) <= 1;
}

/** The window manager's frame counts as part of the window, and a shadow that the app draws itself does not. */
function boundsOf(x: Connection, window: number, inner: Rect): Rect {
  const frame = x.property(window, '_NET_FRAME_EXTENTS');
  const shadow = x.property(window, '_GTK_FRAME_EXTENTS');
  // Both list the left, right, top and bottom side, in that order.
  const margin = (side: number) => (frame[side] ?? 0) - (shadow[side] ?? 0);
  return fromEdges(inner.x - margin(0), inner.y - margin(2), right(inner) + margin(1), bottom(inner) + margin(3));
}

/** The server's word comes first: the property is only the app's own claim, and is wrong from inside a sandbox. */
export function pidOf(x: Connection, window: number): number {
  const [count, ids] = [[0], [null]];
  xres.XResQueryClientIds(x.display, 1, [window, PID_MASK], count, ids);
  const pid = count[0]! > 0 ? xres.XResGetClientPid(ids[0]) : 0;
  xres.XResClientIdsDestroy(count[0], ids[0]);
  return pid > 0 ? pid : (x.property(window, '_NET_WM_PID')[0] ?? 0);
}

function appOf(x: Connection, window: number, pid: number, entries: DesktopEntry[], depth = 0): string {
  const classOf = (one: number): string => text(x, one, 'WM_CLASS', 'utf8');
  // Chromium's menus and lists have no class. A grant or a mask must cover them with the rest of their app.
  const borrowed = (): string => {
    const sibling = pid > 0 && x.property(x.root, '_NET_CLIENT_LIST').find((other) => pidOf(x, other) === pid);
    return sibling ? classOf(sibling) : '';
  };
  const [instance = '', name = ''] = (classOf(window) || borrowed()).split('\0');
  const program = name || programOf(pid);
  const known = [program, instance].map((word) => word.toLowerCase());
  const entry = entries.find(({ classes }) => classes.some((word) => known.includes(word)));
  // LibreOffice's dialogs have a class of their own, and belong to the app of the window that they lie over.
  const [owner] = entry || depth >= MOST_OWNERS ? [] : x.property(window, 'WM_TRANSIENT_FOR');
  const isOwned = owner && pid > 0 && pidOf(x, owner) === pid && classOf(owner);
  return entry?.name ?? (isOwned ? appOf(x, owner, pid, entries, depth + 1) : program);
}

function programOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/comm`, 'utf8').trim();
  } catch {
    return '';
  }
}

function text(x: Connection, window: number, property: string, encoding: BufferEncoding): string {
  return Buffer.from(x.property(window, property)).toString(encoding);
}
