import { isControl } from '../tree/node.ts';
import type { Accessible } from './accessible.ts';
import { MENU_ITEMS, ROLE, TABLES } from './constants.ts';
import { glimpse, roleOf, type Glimpse } from './glimpse.ts';
import { cellAt, gridOf, span, type Position } from './grid.ts';
import { isBrowser, type Roots, type Toolkit } from './toolkit.ts';
import { search, trailUp, type Trail } from './trail.ts';

/**
 * How much a node's claim to the keys counts, or 0 if it makes none. Several may claim them at once: a page keeps its
 * focus while the address bar has the keys, and a sheet keeps its cell while that is edited.
 */
export function claimOf(seen: Glimpse, inWeb: boolean, toolkit: Toolkit): number {
  const { kind, is } = seen;
  if (!inWeb && MENU_ITEMS.includes(kind) && is('selected') && is('showing')) return 8;
  // Qt calls the current tab focused.
  if (!is('focused') || (toolkit === 'qt' && kind === ROLE.pageTab)) return 0;
  if (kind === ROLE.documentWeb) return 1;
  if (inWeb) return 2;
  if (kind === ROLE.tableCell) return 5;
  if (kind === ROLE.paragraph) return 6;
  return isControl(roleOf(seen, false)) ? 7 : TABLES.includes(kind) ? 4 : 3;
}

/** Finds the node that has the keys, by asking only what shows. */
export class FocusFinder {
  /** Where a table's focus was last found. It seldom moves far, and a sheet shows hundreds of cells. */
  #lastCell: Position = { row: 0, column: 0 };

  async trail({ frame, popups, toolkit }: Roots): Promise<Trail | undefined> {
    const claims: { rank: number; trail: () => Promise<Trail | undefined> }[] = [];
    const visit = async (seen: Glimpse, trail: Trail) => {
      const rank = claimOf(seen, false, toolkit);
      const isTable = TABLES.includes(seen.kind) && !isBrowser(toolkit);
      if (rank > 0) claims.push({ rank, trail: async () => (isTable ? this.#toCell(trail) : trail) });
      const isPage = seen.kind === ROLE.documentWeb || (toolkit === 'chromium' && seen.node === frame);
      if (!isPage) return true;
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
    return trails.toSorted((a, b) => (a?.nodes.length ?? 0) - (b?.nodes.length ?? 0)).at(-1);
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
