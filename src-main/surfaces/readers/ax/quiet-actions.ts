// What a Mac app takes through its accessibility tree while another app is active. Names are those of
// AXAttributeConstants.h and AXActionConstants.h.
import type { Value } from '../../desktop/macos/native/core-foundation.ts';
import type { Ref } from '../../desktop/macos/native/library.ts';
import type { Item, QuietAction } from '../../reader.ts';
import type { Window } from '../../surface.ts';
import { actorOf, parseRef, refOf } from '../tree/refs.ts';
import { textOf } from './describe.ts';
import { focusField, insertText, replaceText } from './edit-text.ts';
import type { Inspector } from './inspector.ts';
import { hasKeyboard, liesInAnother } from './windows.ts';

const ITEM = ['AXRole', 'AXTitle', 'AXEnabled', 'AXMenuItemMarkChar'] as const;
/** A scroll bar's value runs from 0 to 1, and a notch moves it by this much. */
const NOTCH = 0.05;
const MOST_DEPTH = 100;

type Attributes = Partial<Record<(typeof ITEM)[number], Value>>;

/** An app has one menu bar, whose commands go to its own key window. So no other window is offered them. */
export async function itemsOf(inspector: Inspector, window: Window, ref: string | undefined): Promise<Item[]> {
  const { query, app } = inspector;
  const owner = ref === undefined ? await query.element(app, 'AXMenuBar') : inspector.find(parseRef(ref).id);
  if (!owner || !(await hasKeyboard(inspector, window))) return [];
  const isList = (await query.get(owner, 'AXRole')) === 'AXPopUpButton';
  const entries = await entriesOf(inspector, owner);
  if (ref !== undefined) return entries.map(({ item }) => (isList ? { ...item, role: 'option' } : item));
  const items: Item[] = [];
  // The first is the Apple menu, which is the system's and no part of the app.
  for (const { element, item } of entries.slice(1)) {
    items.push(item, ...(await entriesOf(inspector, element)).map((entry) => entry.item));
  }
  return items;
}

/** The person may have made another window the key one since the item was listed. */
export async function refreshItem(inspector: Inspector, window: Window, ref: string): Promise<Item | undefined> {
  const element = inspector.find(parseRef(ref).id);
  if (!element || !(await hasKeyboard(inspector, window))) return undefined;
  return itemOf(inspector, element, await inspector.attributes(element, ITEM));
}

async function entriesOf(inspector: Inspector, owner: Ref): Promise<{ element: Ref; item: Item }[]> {
  const entries = [];
  for (const element of await inspector.list(owner, 'AXChildren')) {
    const found = await inspector.attributes(element, ITEM);
    if (found.AXRole === 'AXMenu') entries.push(...(await entriesOf(inspector, element)));
    else if (textOf(found.AXTitle) !== '') entries.push({ element, item: await itemOf(inspector, element, found) });
  }
  return entries;
}

async function itemOf(inspector: Inspector, element: Ref, found: Attributes): Promise<Item> {
  return {
    ref: refOf(inspector.addressOf(element).id),
    role: (await inspector.count(element, 'AXChildren')) > 0 ? 'menu' : 'menuitem',
    text: textOf(found.AXTitle),
    ...(found.AXEnabled === false && { disabled: true }),
    ...(textOf(found.AXMenuItemMarkChar) !== '' && { checked: true }),
  };
}

export async function actQuietly(inspector: Inspector, window: Window, action: QuietAction): Promise<boolean> {
  if (action.kind === 'scroll') return moveBar(inspector, window, action);
  const element = 'ref' in action ? inspector.find(actorOf(action.ref)) : undefined;
  if (element === undefined) return false;
  if (action.kind === 'setText') return replaceText(inspector, element, action.text);
  if (action.kind === 'insertText') return insertText(inspector, element, action.text, action.atEnd);
  if (action.kind === 'focus') return focusField(inspector, element);
  return action.kind === 'confirm' && inspector.query.perform(element, 'AXConfirm');
}

async function moveBar(
  inspector: Inspector,
  window: Window,
  { point, direction, notches }: QuietAction & { kind: 'scroll' },
): Promise<boolean> {
  const { query } = inspector;
  const side = direction === 'up' || direction === 'down' ? 'AXVerticalScrollBar' : 'AXHorizontalScrollBar';
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  let element = await inspector.at(point);
  if (element && (await liesInAnother(inspector, element, window))) return false;
  for (let depth = 0; element && depth < MOST_DEPTH; depth++) {
    const bar = await query.element(element, side);
    const now = bar && (await query.get(bar, 'AXValue'));
    if (typeof now === 'number')
      return inspector.setValue(bar!, Math.max(0, Math.min(1, now + sign * notches * NOTCH)));
    element = await query.element(element, 'AXParent');
  }
  return false;
}
