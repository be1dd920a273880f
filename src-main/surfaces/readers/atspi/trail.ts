import { Budget } from '../limits.ts';
import type { Position } from '../tree/rows.ts';
import type { Accessible } from './accessible.ts';
import { ROLE, TABLES } from './constants.ts';
import { glimpse, type Glimpse } from './glimpse.ts';
import type { Roots } from './toolkit.ts';

/** A faulty tree may loop. */
const MOST_DEPTH = 200;
/** Only below these does it take more than a node's states to tell whether it shows. */
const AROUND_PANES: number[] = [ROLE.scrollPane, ROLE.documentSpreadsheet];

/** The way from a window's root down to one node. */
export interface Trail {
  nodes: Accessible[];
  /** Where the last node lies in its table, if it is a cell that was reached by row and column. */
  position?: Position;
}

/**
 * Visits the nodes that show, with few questions to each. It enters neither a closed menu nor a node for
 * which `visit` gives false. A search that a limit has cut short throws, since what it sought may lie in the rest.
 */
export async function search(
  roots: Accessible[],
  visit: (seen: Glimpse, trail: Trail) => boolean | Promise<boolean>,
): Promise<void> {
  const budget = new Budget();
  const met = new Set<string>();
  const enter = async (node: Accessible, above: Accessible[]): Promise<void> => {
    if (met.has(node.id) || !budget.take()) return;
    met.add(node.id);
    const mayBePane = AROUND_PANES.includes((await above.at(-1)?.role()) ?? 0);
    const is = mayBePane ? (await glimpse(node)).is : await node.states();
    if (!is('showing') && !(await isInWriter(above))) return;
    const [seen] = await Promise.all([glimpse(node), node.childCount()]);
    const nodes = [...above, node];
    if (!(await visit(seen, { nodes })) || (await isClosedMenu(seen))) return;
    await Promise.all((await node.children()).map((child) => enter(child, nodes)));
  };
  await Promise.all(roots.map((root) => enter(root, [])));
  if (budget.cut) throw new Error('The window holds too much to be searched in time.');
}

/** Writer lists only what shows of a document, though a paragraph that was first read out of view goes on denying it. */
const isInWriter = async (above: Accessible[]): Promise<boolean> =>
  (await Promise.all(above.map((node) => node.role()))).includes(ROLE.documentText);

export async function isClosedMenu({ node, kind, is }: Glimpse): Promise<boolean> {
  // GTK 4 lists a menu only while it is open.
  if (node.address.origin) return false;
  if (kind !== ROLE.menu || is('selected') || is('expanded') || is('focused') || (await node.name()) === '')
    return false;
  // The list of Firefox's select is a menu that bears the chosen option's name, and only its select says that it is open.
  const parent = await node.parent();
  return !parent || (await parent.role()) !== ROLE.comboBox || !(await parent.states())('expanded');
}

/** A node and all that it names as lying above it, from the top down. It ends early at one of `stops`. */
async function lineage(node: Accessible, stops: Accessible[]): Promise<Accessible[]> {
  const nodes: Accessible[] = [];
  for (let next: Accessible | undefined = node; next && nodes.length < MOST_DEPTH; next = await next.parent()) {
    const stop = stops.find(({ id }) => id === next!.id);
    nodes.unshift(stop ?? next);
    if (stop) break;
  }
  return nodes;
}

/** Extends a trail to a node that lies below its end. */
export async function trailUp(node: Accessible, { nodes }: Trail): Promise<Trail | undefined> {
  const [top, ...below] = await lineage(node, nodes.slice(-1));
  return top === nodes.at(-1) ? { nodes: [...nodes, ...below] } : undefined;
}

/** The way to a node, if it lies in this window. */
export async function trailTo(node: Accessible, { frame, popups, toolkit }: Roots): Promise<Trail | undefined> {
  const roots = [frame, ...popups];
  const nodes = await lineage(node, roots);
  if (toolkit !== 'gtk' && toolkit !== 'gtk4') return roots.includes(nodes[0]!) ? { nodes } : undefined;
  // LibreOffice's widgets name parents that do not list them, and GTK 4's pages name none, so
  // the way is sought from above for as far as it shows.
  let lowest = { index: -1, above: [] as Accessible[] };
  await search(roots, (seen, trail) => {
    const index = nodes.findIndex(({ id }) => id === seen.node.id);
    if (index > lowest.index) lowest = { index, above: trail.nodes };
    return lowest.index < nodes.length - 1 && seen.kind !== ROLE.documentWeb && !TABLES.includes(seen.kind);
  });
  return lowest.index < 0 ? undefined : { nodes: [...lowest.above, ...nodes.slice(lowest.index + 1)] };
}
