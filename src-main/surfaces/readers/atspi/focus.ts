import { isControl } from '../tree/node.ts';
import type { Accessible } from './accessible.ts';
import { MENU_ITEMS, ROLE, TABLES } from './constants.ts';
import { glimpse, roleOf, type Glimpse } from './glimpse.ts';
import { cellAt, gridOf, span, type Position } from './grid.ts';
import { isBrowser, type Roots, type Toolkit } from './toolkit.ts';
import { search, trailUp, type Trail } from './trail.ts';

const CLAIM = { none: 0, page: 1, inPage: 2, pane: 3, table: 4, cell: 5, paragraph: 6, control: 7, menu: 8 };

/**
 * How much a node's claim to the keys counts, or 0 if it makes none. Several may claim them at once: a page keeps its
 * focus while the address bar has the keys, and a sheet keeps its cell while that is edited.
 */
export function claimOf(seen: Glimpse, inWeb: boolean, toolkit: Toolkit): number {
  const { kind, is } = seen;
  if (!inWeb && MENU_ITEMS.includes(kind) && is('selected') && is('showing')) return CLAIM.menu;
  // Qt calls the current tab focused.
  if (!is('focused') || (toolkit === 'qt' && kind === ROLE.pageTab)) return CLAIM.none;
  if (kind === ROLE.documentWeb) return CLAIM.page;
  if (inWeb) return CLAIM.inPage;
  if (kind === ROLE.tableCell) return CLAIM.cell;
  if (kind === ROLE.paragraph) return CLAIM.paragraph;
  return isControl(roleOf(seen, false)) ? CLAIM.control : TABLES.includes(kind) ? CLAIM.table : CLAIM.pane;
}

/** Finds the node that has the keys, by asking only what shows. */
export class FocusFinder {
  /** Where a table's focus was last found. It seldom moves far, and a sheet shows hundreds of cells. */
  #lastCell: Position = { row: 0, column: 0 };

  /** The ids of the way to the field that last had the keys, and of the menus that could take them from it. */
  #lastField?: { way: string[]; menus: string[] };

  async trail(roots: Roots): Promise<Trail | undefined> {
    return (await this.#toSameField(roots)) ?? this.#search(roots);
  }

  /** Typing asks again and again, and mostly the same field still has the keys. */
  async #toSameField({ frame, popups }: Roots): Promise<Trail | undefined> {
    const last = this.#lastField;
    if (last?.way[0] !== frame.id || popups.length > 0) return undefined;
    const [way = [], menus = []] = [last.way.slice(1), last.menus].map((ids) =>
      ids.flatMap((id) => frame.other(id) ?? []),
    );
    const [onWay, ofMenus] = await Promise.all(
      [way, menus].map((nodes) => Promise.all(nodes.map((node) => node.states()))),
    );
    const hasKeys = onWay!.at(-1)?.('focused') && onWay!.every((is) => is('showing'));
    return hasKeys && !ofMenus!.some((is) => is('selected')) ? { nodes: [frame, ...way] } : undefined;
  }

  async #search({ frame, popups, toolkit }: Roots): Promise<Trail | undefined> {
    const menus: string[] = [];
    const claims: { rank: number; trail: () => Promise<Trail | undefined> }[] = [];
    const visit = async (seen: Glimpse, trail: Trail) => {
      const rank = claimOf(seen, false, toolkit);
      if (MENU_ITEMS.includes(seen.kind)) menus.push(seen.node.id);
      const isTable = TABLES.includes(seen.kind) && !isBrowser(toolkit);
      if (rank > 0) claims.push({ rank, trail: async () => (isTable ? this.#toCell(trail) : trail) });
      const isPage = seen.kind === ROLE.documentWeb || (toolkit === 'chromium' && seen.node === frame);
      if (!isPage) return !isTable;
      for (const node of await seen.node.focusedDescendants()) {
        const [inner, attributes] = await Promise.all([glimpse(node), node.attributes()]);
        const rank = claimOf(inner, 'tag' in attributes, toolkit);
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
    const isField = holder && roleOf(holder, false) === 'field';
    this.#lastField = isField ? { way: trail.nodes.map(({ id }) => id), menus } : undefined;
    return trail;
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
