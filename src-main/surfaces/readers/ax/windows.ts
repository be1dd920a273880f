import type { Ref } from '../../desktop/macos/native/library.ts';
import type { Window } from '../../surface.ts';
import { textOf } from './describe.ts';
import type { Inspector } from './inspector.ts';

const WINDOWS = ['AXWindow', 'AXSheet', 'AXPopover'];
/** A faulty tree may loop. */
const MOST_DEPTH = 100;

/** A sheet or a popover is a window to the window server, but a child of one here. */
export async function findWindow(inspector: Inspector, { id }: Window): Promise<Ref | undefined> {
  const windows = await inspector.list(inspector.app, 'AXWindows');
  for (const each of windows) if (String(await inspector.query.windowId(each)) === id) return each;
  for (const each of windows) {
    for (const sheet of await childrenWith(inspector, each, ['AXSheet', 'AXPopover'])) {
      if (String(await inspector.query.windowId(sheet)) === id) return sheet;
      windows.push(sheet);
    }
  }
  return undefined;
}

/** Whether the app's keys go to this window. For a sheet, the app may name the window that it hangs from. */
export async function hasKeyboard({ query, app }: Inspector, { id, kind }: Window): Promise<boolean> {
  const focused = await query.element(app, 'AXFocusedWindow');
  if (focused === undefined) return false;
  if (String(await query.windowId(focused)) === id) return true;
  const field = kind === 'normal' ? undefined : await query.element(app, 'AXFocusedUIElement');
  const top = field === undefined ? undefined : await query.element(field, 'AXTopLevelUIElement');
  return top !== undefined && String(await query.windowId(top)) === id;
}

/** A hit test goes by app, so where two of its windows overlap it answers for the upper one. */
export async function liesInAnother({ query }: Inspector, element: Ref, { id, kind }: Window): Promise<boolean> {
  if (kind === 'popup') return false;
  let isInAnother = false;
  let next: Ref | undefined = element;
  for (let depth = 0; next && depth < MOST_DEPTH; depth++) {
    const number = WINDOWS.includes(textOf(await query.get(next, 'AXRole'))) ? await query.windowId(next) : undefined;
    if (String(number) === id) return false;
    isInAnother ||= number !== undefined;
    next = await query.element(next, 'AXParent');
  }
  return isInAnother;
}

export async function menusOf(inspector: Inspector): Promise<Ref[]> {
  if (!(await inspector.query.get(inspector.app, 'AXFrontmost'))) return [];
  const bar = await inspector.query.elements(inspector.app, 'AXMenuBar');
  return [...bar, ...(await childrenWith(inspector, inspector.app, ['AXMenu']))];
}

async function childrenWith(inspector: Inspector, parent: Ref, roles: string[]): Promise<Ref[]> {
  const found: Ref[] = [];
  for (const child of await inspector.list(parent, 'AXChildren')) {
    if (roles.includes(textOf(await inspector.query.get(child, 'AXRole')))) found.push(child);
  }
  return found;
}
