// The ways to operate each toolkit that open no menu, and do not make its window ask for the focus.
import { contains, type Point } from '../../../../src-shared/geometry.ts';
import type { QuietAction } from '../../reader.ts';
import { actorOf, parseRef } from '../tree/refs.ts';
import { span } from '../tree/rows.ts';
import type { Accessible } from './accessible.ts';
import { perform, press } from './actions.ts';
import { opensMenu } from './closed-menus.ts';
import { BARS, OFFICE_DOCUMENTS, ROLE, TABLES } from './constants.ts';
import { glimpse, type Glimpse } from './glimpse.ts';
import { cellAt } from './grid.ts';
import { positionIn } from './sheet.ts';
import { isBrowser, type Roots } from './toolkit.ts';
import { search } from './trail.ts';

type Scroll = QuietAction & { kind: 'scroll' };

/** A notch moves this many lines, where a bar counts lines. A page is about this many notches. */
const LINES = 3;
const NOTCHES_IN_PAGE = 5;
/** The actions of LibreOffice's scroll bars, which have no names. */
const TURN = { lineBack: 0, lineOn: 1 };

export async function actQuietly(roots: Roots, action: QuietAction): Promise<boolean> {
  const { frame, app, toolkit } = roots;
  if (action.kind === 'scroll') return toolkit === 'chromium' ? scrollPage(roots, action) : moveBar(roots, action);
  if (action.kind === 'save') return toolkit === 'gtk4' && save(roots);
  const node = frame.other(actorOf(action.ref));
  const seen = node && (await glimpse(node));
  if (!node || !seen?.is('enabled')) return false;
  switch (action.kind) {
    case 'press':
      // Firefox takes an action only after its name has been read.
      return (
        !(await opensMenu(seen)) &&
        !(await isMenuButton(seen, roots)) &&
        Boolean(await node.actionName(0)) &&
        press(node, app)
      );
    case 'select':
      return perform(node, { kind: 'select' }, app, toolkit);
    case 'focus':
      return focus(node, action.ref, roots);
    case 'confirm':
      return toolkit.startsWith('gtk') && (await node.actionName(0)) === 'activate' && press(node, app);
    case 'setText':
      if (isBrowser(toolkit) || !(await perform(node, { kind: 'setText', text: action.text }, app, toolkit)))
        return false;
      await node.send('Text', 'SetCaretOffset', 'i', (await node.property<number>('Text', 'CharacterCount')) ?? 0);
      return true;
    case 'insertText':
      return !isBrowser(toolkit) && insertText(node, action, toolkit === 'qt');
  }
}

/** GTK 3 lists the menu as the button's child. GTK 4 wraps the button in another. */
async function isMenuButton({ node, kind }: Glimpse, { toolkit }: Roots): Promise<boolean> {
  if (kind !== ROLE.pushButton && kind !== ROLE.toggleButton) return false;
  if (toolkit === 'gtk4') return (await (await node.parent())?.role()) === ROLE.pushButton;
  return toolkit === 'gtk' && (await node.childCount()) > 0 && (await (await node.child(0))?.role()) === ROLE.menu;
}

/** `GrabFocus` makes GTK's widgets and Chromium bring their window forward. In a page, a field's action only focuses it. */
async function focus(node: Accessible, ref: string, { app, toolkit }: Roots): Promise<boolean> {
  if (isBrowser(toolkit))
    return 'tag' in (await node.attributes()) && (await node.actionName(0)) === 'activate' && press(node, app);
  const position = positionIn(parseRef(ref).part);
  const target = position ? await cellAt(node, position) : node;
  if (!position && toolkit !== 'qt') return false;
  return (await target?.send('Component', 'GrabFocus')) === true;
}

/** Offsets count characters. GTK takes the length in bytes, and Qt in UTF-16 units and would pad the text up to it. */
async function insertText(
  node: Accessible,
  { text, atEnd }: QuietAction & { kind: 'insertText' },
  isQt: boolean,
): Promise<boolean> {
  const [caret = -1, [from, to] = [0, 0]] = await Promise.all([
    node.property<number>('Text', atEnd ? 'CharacterCount' : 'CaretOffset'),
    atEnd ? undefined : node.ask<[number, number]>('Text', 'GetSelection', 'i', 0),
  ]);
  if (caret < 0 || !(await node.has('EditableText'))) return false;
  const start = from === to ? caret : Math.min(from, to);
  if (from !== to) await node.send('EditableText', 'DeleteText', 'ii', start, Math.max(from, to));
  await node.send('EditableText', 'InsertText', 'isi', start, text, isQt ? text.length : Buffer.byteLength(text));
  await node.send('Text', 'SetCaretOffset', 'i', start + (isQt ? text : Array.from(text)).length);
  return true;
}

async function actionNamed(node: Accessible, isIt: (name: string) => boolean): Promise<number | undefined> {
  const count = (await node.property<number>('Action', 'NActions')) ?? 0;
  const names = await Promise.all(span(0, count - 1).map((index) => node.actionName(index)));
  const index = names.findIndex((name) => name !== undefined && isIt(name));
  return index < 0 ? undefined : index;
}

/** GTK 4 takes no sent keys, but a window lists its own commands as actions. */
async function save({ frame, app }: Roots): Promise<boolean> {
  const index = await actionNamed(frame, (name) => /^\w+\.save$/.test(name));
  return index !== undefined && press(frame, app, index);
}

/** Chromium's scrollers have an action for a page in each direction. */
async function scrollPage({ frame, app }: Roots, { point, direction, notches }: Scroll): Promise<boolean> {
  const [page] = await frame.descendantsWithRoles([ROLE.documentWeb]).then((pages) => showingAt(pages, point));
  for (let node = page && ((await page.childAt(point)) ?? page); node; node = await node.parent()) {
    const index = await actionNamed(node, (name) => name.toLowerCase() === `scroll${direction}`);
    if (index === undefined && node.id === page!.id) break;
    if (index === undefined) continue;
    for (let pages = Math.ceil(notches / NOTCHES_IN_PAGE); pages > 0; pages--) await press(node, app, index);
    return true;
  }
  return false;
}

async function showingAt(nodes: Accessible[], point: Point): Promise<Accessible[]> {
  const boxes = await Promise.all(nodes.map(async (node) => (await node.states())('showing') && node.box()));
  return nodes.filter((_, index) => boxes[index] && contains(boxes[index], point));
}

/** Moves the bar of the innermost pane around the point. */
async function moveBar({ frame, toolkit }: Roots, { point, direction, notches }: Scroll): Promise<boolean> {
  const isVertical = direction === 'up' || direction === 'down';
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  let found: { bar: Accessible; pane: Accessible; depth: number } | undefined;
  await search([frame], async ({ node, kind }, { nodes }) => {
    if (kind !== ROLE.scrollBar) return ![...BARS, ...TABLES, ...OFFICE_DOCUMENTS, ROLE.documentWeb].includes(kind);
    // Qt keeps each bar in a box of its own.
    const pane = nodes.at(toolkit === 'qt' ? -3 : -2)!;
    const [own, around] = await Promise.all([node.box(), pane.box()]);
    const fits = own && around && own.height > own.width === isVertical && contains(around, point);
    if (fits && nodes.length > (found?.depth ?? 0)) found = { bar: node, pane, depth: nodes.length };
    return false;
  });
  if (!found) return false;
  const { bar, pane } = found;
  const kinds = await Promise.all((await pane.children()).map((child) => child.role()));
  if (kinds.some((kind = 0) => OFFICE_DOCUMENTS.includes(kind))) {
    // LibreOffice does not follow the value of its bars.
    for (let lines = notches * LINES; lines > 0; lines--)
      await bar.send('Action', 'DoAction', 'i', sign > 0 ? TURN.lineOn : TURN.lineBack);
    return true;
  }
  const names = ['CurrentValue', 'MinimumValue', 'MaximumValue', 'MinimumIncrement'];
  const [now = 0, least = 0, most = 0, step = 0] = await Promise.all(
    names.map((name) => bar.property<number>('Value', name)),
  );
  return bar.setValue(Math.max(least, Math.min(most, now + sign * notches * (step > 1 ? step : LINES))));
}
