import type { Point } from '../../../../src-shared/geometry.ts';
import type { Role } from '../../reader.ts';
import type { Accessible, States } from './accessible.ts';
import { OUR_ROLES, ROLE } from './constants.ts';
import type { Toolkit } from './toolkit.ts';

/** A node, with the two facts that decide whether it is worth more questions. */
export interface Glimpse {
  node: Accessible;
  kind: number;
  is: States;
}

/** What a node's description depends on, besides the node. */
export interface Context {
  toolkit: Toolkit;
  inWeb: boolean;
  /** Inside a rich text field, whose parts are only its text. */
  inField: boolean;
  /** Inside a word processor's document. */
  inWriter: boolean;
  inBar: boolean;
  /** It is the window itself. */
  isTop: boolean;
  shift: Point;
}

/** LibreOffice's document, and the box in which a cell is edited. Their text lies in paragraphs below them. */
const EDITORS: number[] = [ROLE.documentText, ROLE.panel];
const BOXES_IN_WEB: number[] = [ROLE.tableCell, ROLE.menu, ROLE.statusBar];

export async function glimpse(node: Accessible): Promise<Glimpse> {
  const [kind = 0, is] = await Promise.all([node.role(), node.states()]);
  const isPane = !is('showing') && (await isPaneOfSheet(node, kind));
  return { node, kind, is: isPane ? (name) => name === 'showing' || is(name) : is };
}

/** The pane with a sheet's frozen rows says that it does not show. Calc lists no pane that is hidden. */
async function isPaneOfSheet(node: Accessible, kind: number): Promise<boolean> {
  return (kind === ROLE.table ? await (await node.parent())?.role() : kind) === ROLE.documentSpreadsheet;
}

export function roleOf({ kind, is }: Glimpse, inWeb: boolean): Role | undefined {
  // A rich text editor or a combo box that takes typing has some other role, but is a field all the same.
  if ((inWeb || kind === ROLE.comboBox) && is('editable') && is('focusable') && kind !== ROLE.link) return 'field';
  if (kind === ROLE.documentWeb && is('editable')) return 'field';
  // Thunderbird puts its folders into an item that is only a box.
  if (kind === ROLE.treeItem && is('expanded') && !is('focusable') && !inWeb) return undefined;
  if (kind === ROLE.listItem) return is('selectable') ? 'option' : undefined;
  if (inWeb && BOXES_IN_WEB.includes(kind)) return undefined;
  if (!inWeb && EDITORS.includes(kind) && is('editable')) return 'field';
  if (!inWeb && kind === ROLE.paragraph) return 'text';
  return kind === ROLE.tableCell ? 'cell' : OUR_ROLES[kind];
}
