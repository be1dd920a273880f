import type { ElementAction, Role } from '../../reader.ts';
import { isControl } from '../tree/node.ts';
import { Accessible, NotResponding } from './accessible.ts';
import { open } from './bus.ts';
import { ROLE, TABLES } from './constants.ts';
import type { Context, Glimpse } from './glimpse.ts';
import { positionOf } from './grid.ts';
import { endAfterDialogs } from './own-socket.ts';
import { isBrowser, type Toolkit } from './toolkit.ts';

/** A field's first action is Return, and a cell's opens the selected row, whichever that is. */
const NEVER_PRESSED: (Role | undefined)[] = ['field', 'terminal', 'slider', 'cell'];
const SELECTABLE: (Role | undefined)[] = ['option', 'tab', 'cell'];

type Kind = ElementAction['kind'];

/** Firefox takes an action only after its name has been read, which this does. */
export async function actionsOf(seen: Glimpse, role: Role | undefined, { inWeb, toolkit }: Context): Promise<Kind[]> {
  const { node, kind, is } = seen;
  const isSection = inWeb && kind === ROLE.section && !role;
  const mayPress = isSection || (isControl(role) && !NEVER_PRESSED.includes(role));
  // Firefox accepts a text and does nothing with it.
  const mayEdit = role === 'field' && is('editable') && !is('readOnly') && toolkit !== 'firefox';
  const [action, hasText] = await Promise.all([
    mayPress ? node.actionName(0) : undefined,
    mayEdit && node.has('EditableText'),
  ]);
  const offers: Record<Kind, boolean> = {
    press: isSection ? action === 'click' : Boolean(action),
    setText: hasText,
    setValue: (role === 'slider' || kind === ROLE.spinButton) && !is('readOnly'),
    select: SELECTABLE.includes(role) && is('selectable'),
    scrollTo: inWeb,
  };
  return (Object.keys(offers) as Kind[]).filter((each) => offers[each] && (is('enabled') || each === 'scrollTo'));
}

/** Sends an action once. */
export async function perform(
  node: Accessible,
  action: ElementAction,
  app: Accessible,
  toolkit: Toolkit,
): Promise<boolean> {
  switch (action.kind) {
    case 'press':
      return press(node, app);
    case 'setText':
      return (await node.send('EditableText', 'SetTextContents', 's', action.text)) === true;
    case 'setValue':
      return node.setValue(action.value);
    case 'select':
      if (!isBrowser(toolkit)) return select(node);
      // A press on what is selected already may clear it.
      return (await node.states())('selected') || press(node, app);
    case 'scrollTo':
      return node.scrollIntoView();
  }
}

/**
 * While a dialog that a press has opened is up, GTK answers nothing more on the connection that the press came by.
 * So a press goes by the app's own socket, where it has one.
 */
export async function press(node: Accessible, app: Accessible, index = 0): Promise<boolean> {
  const socket = await app.ask<string>('Application', 'GetApplicationBusAddress');
  const own = socket && /^unix:path=[^;]+$/.test(socket) ? open(socket, true) : undefined;
  try {
    return (await (own ? new Accessible(own, node.address) : node).send('Action', 'DoAction', 'i', index)) === true;
  } catch (error) {
    // Qt answers only when that dialog has closed.
    if (error instanceof NotResponding) return true;
    throw error;
  } finally {
    if (own) endAfterDialogs(own, app).catch((error: unknown) => console.error('A connection was not ended.', error));
  }
}

/** Makes the node, or a cell's row, the only one that is selected. */
async function select(node: Accessible): Promise<boolean> {
  const parent = await node.parent();
  if (!parent) return false;
  if ((await parent.role()) === ROLE.tableCell) return select(parent);
  const isTable = TABLES.includes((await parent.role()) ?? 0);
  const index = isTable ? (await positionOf(parent, node))?.row : await node.indexInParent();
  if (index === undefined) return false;
  await parent.send('Selection', 'ClearSelection');
  const [owner, member] = isTable ? ['Table', 'AddRowSelection'] : ['Selection', 'SelectChild'];
  return (await parent.send(owner, member, 'i', index)) === true;
}
