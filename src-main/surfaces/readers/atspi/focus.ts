import { isControl } from '../tree/node.ts';
import { span, type Position } from '../tree/rows.ts';
import type { Accessible } from './accessible.ts';
import { MENU_ITEMS, OFFICE_DOCUMENTS, ROLE, TABLES } from './constants.ts';
import type { FormulaBar } from './formula-bar.ts';
import { glimpse, roleOf, type Glimpse } from './glimpse.ts';
import { cellAt, gridOf } from './grid.ts';
import { cursorIn } from './sheet.ts';
import { isBrowser, type Roots, type Toolkit } from './toolkit.ts';
import { search, trailUp, type Trail } from './trail.ts';

const CLAIM = {
  none: 0,
  page: 1,
  inPage: 2,
  pane: 3,
  table: 4,
  cell: 5,
  inBar: 6,
  sheet: 7,
  paragraph: 8,
  control: 9,
  menu: 10,
};

interface Surroundings {
  toolkit: Toolkit;
  inWeb: boolean;
  inBar: boolean;
  /** In a document of LibreOffice. */
  inDocument: boolean;
}

/**
 * How much a node's claim to the keys counts, or 0 if it makes none. Several may claim them at once: a page keeps its
 * focus while the address bar has the keys, and a sheet keeps its cell while that is edited. In LibreOffice a document
 * may keep its focus after a click into a field, and a toolbar's button keeps its own after it was pressed.
 */
export function claimOf(seen: Glimpse, { toolkit, inWeb, inBar, inDocument }: Surroundings): number {
  const { kind, is } = seen;
  if (!inWeb && MENU_ITEMS.includes(kind) && is('selected') && is('showing')) return CLAIM.menu;
  // Qt calls the current tab focused.
  if (!is('focused') || (toolkit === 'qt' && kind === ROLE.pageTab)) return CLAIM.none;
  if (kind === ROLE.documentWeb) return CLAIM.page;
  if (inWeb) return CLAIM.inPage;
  if (inDocument) return TABLES.includes(kind) ? CLAIM.sheet : CLAIM.paragraph;
  if (kind === ROLE.tableCell) return CLAIM.cell;
  if (kind === ROLE.paragraph) return CLAIM.paragraph;
  const role = roleOf(seen, false);
  if (isControl(role)) return inBar && role === 'button' ? CLAIM.inBar : CLAIM.control;
  return TABLES.includes(kind) ? CLAIM.table : CLAIM.pane;
}

/** Finds the node that has the keys, by asking only what shows. */
export class FocusFinder {
  readonly #formulaBar: FormulaBar;

  /** Where a table's focus was last found. It seldom moves far. */
  #lastCell: Position = { row: 0, column: 0 };

  /** The ids of the way to the field or sheet that last had the keys, and of what could take them unnoticed. */
  #lastField?: { way: string[]; rivals: string[]; isSheet: boolean };

  constructor(formulaBar: FormulaBar) {
    this.#formulaBar = formulaBar;
  }

  async trail(roots: Roots): Promise<Trail | undefined> {
    return (await this.#toSameField(roots)) ?? this.#search(roots);
  }

  /** Typing asks again and again, and mostly the same field still has the keys. */
  async #toSameField({ frame, popups }: Roots): Promise<Trail | undefined> {
    const last = this.#lastField;
    if (last?.way[0] !== frame.id || popups.length > 0) return undefined;
    const [way = [], rivals = []] = [last.way.slice(1), last.rivals].map((ids) =>
      ids.flatMap((id) => frame.other(id) ?? []),
    );
    const [onWay, ofRivals] = await Promise.all([
      Promise.all(way.map(async (node) => (await glimpse(node)).is)),
      Promise.all(rivals.map((node) => node.states())),
    ]);
    const hasKeys = onWay.at(-1)?.('focused') && onWay.every((is) => is('showing'));
    if (!hasKeys || ofRivals.some((is) => is('selected') || is('focused'))) return undefined;
    const trail = { nodes: [frame, ...way] };
    if (!last.isSheet) return trail;
    // The box in which a cell is edited comes beside the sheet.
    return (await way.at(-2)?.childCount()) === 1 ? this.#toCursor(trail) : undefined;
  }

  async #search({ frame, popups, toolkit }: Roots): Promise<Trail | undefined> {
    const menus: string[] = [];
    const fields: string[] = [];
    const claims: { rank: number; trail: () => Promise<Trail | undefined> }[] = [];
    const visit = async (seen: Glimpse, trail: Trail) => {
      const kinds = await Promise.all(trail.nodes.slice(0, -1).map((node) => node.role()));
      const inDocument = kinds.some((kind = 0) => OFFICE_DOCUMENTS.includes(kind));
      const rank = claimOf(seen, { toolkit, inWeb: false, inBar: kinds.includes(ROLE.toolBar), inDocument });
      if (seen.kind === ROLE.text) fields.push(seen.node.id);
      if (MENU_ITEMS.includes(seen.kind)) menus.push(seen.node.id);
      const isTable = TABLES.includes(seen.kind) && !isBrowser(toolkit) && !kinds.includes(ROLE.documentText);
      const toCell = () => (inDocument ? this.#toCursor(trail) : this.#toCell(trail));
      if (rank > 0) claims.push({ rank, trail: async () => (isTable ? toCell() : trail) });
      const isPage = seen.kind === ROLE.documentWeb || (toolkit === 'chromium' && seen.node === frame);
      if (!isPage) return !isTable;
      for (const node of await seen.node.focusedDescendants()) {
        const [inner, attributes] = await Promise.all([glimpse(node), node.attributes()]);
        const rank = claimOf(inner, { toolkit, inWeb: 'tag' in attributes, inBar: false, inDocument: false });
        if (rank > 0) claims.push({ rank, trail: () => trailUp(node, trail) });
      }
      return false;
    };
    await search([frame, ...popups], visit);
    const best = Math.max(...claims.map(({ rank }) => rank));
    const trails = await Promise.all(claims.filter(({ rank }) => rank === best).map(({ trail }) => trail()));
    // Of open menus, the innermost has the keys.
    const trail = trails.toSorted((a, b) => (a?.nodes.length ?? 0) - (b?.nodes.length ?? 0)).at(-1);
    const holder = trail && best === CLAIM.control && !isBrowser(toolkit) && (await glimpse(trail.nodes.at(-1)!));
    const isSheet = best === CLAIM.sheet;
    const inDocument = isSheet || best === CLAIM.paragraph;
    const staysPut = trail && (inDocument || (holder && roleOf(holder, false) === 'field'));
    this.#lastField = staysPut
      ? { way: trail.nodes.map(({ id }) => id), rivals: inDocument ? [...menus, ...fields] : menus, isSheet }
      : undefined;
    return trail;
  }

  /** The trail ends at the sheet, since its cell is known by its position. */
  async #toCursor({ nodes }: Trail): Promise<Trail | undefined> {
    const position = await cursorIn(nodes.at(-1)!, [await this.#formulaBar.address(nodes[0]!)]);
    return position && { nodes, position };
  }

  async #toCell({ nodes }: Trail): Promise<Trail | undefined> {
    const table = nodes.at(-1)!;
    const { row, column } = this.#lastCell;
    const near = (index: number) => span(Math.max(0, index - 1), index + 1);
    let found = await focusedCell(table, near(row), near(column));
    if (!found) {
      const { rows, columns } = await gridOf(table, await table.box());
      found = await focusedCell(table, rows, columns);
    }
    if (!found) return undefined;
    this.#lastCell = found.position;
    return { nodes: [...nodes, found.cell], position: found.position };
  }
}

async function focusedCell(table: Accessible, rows: number[], columns: number[]) {
  for (const row of rows) {
    const cells = await Promise.all(
      columns.map(async (column) => {
        const cell = await cellAt(table, { row, column });
        return cell && (await cell.states())('focused') ? { cell, position: { row, column } } : undefined;
      }),
    );
    const found = cells.find(Boolean);
    if (found) return found;
  }
  return undefined;
}
