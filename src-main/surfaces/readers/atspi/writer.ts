// Writer lists only what shows of a document. Each paragraph also names the one before and the one after it.
import { bottom, union, type Rect } from '../../../../src-shared/geometry.ts';
import type { Budget } from '../limits.ts';
import { isParagraph } from '../tree/document.ts';
import { allNodes, type TreeNode } from '../tree/node.ts';
import { parseRef, refOf } from '../tree/refs.ts';
import { positionAt, rowsOf } from '../tree/rows.ts';
import type { Accessible, Address } from './accessible.ts';
import { RELATION, ROLE } from './constants.ts';
import type { Glimpse } from './glimpse.ts';

type Node = TreeNode<Address>;

/** Writer gives no place for a paragraph out of view, so one is guessed from these. */
const LINE = { height: 18, characters: 90 };

interface Paragraph {
  node: Node;
  cell?: { source: Accessible; address: string; table: Accessible };
}

/** A paragraph that was first read out of view goes on saying so after it has scrolled in. What is listed does show. */
export const asShowing = (seen: Glimpse): Glimpse => ({
  ...seen,
  is: (state) => state === 'showing' || seen.is(state),
});

/** Adds to a document's shown children up to `most` paragraphs on either side, and gives its tables their rows. */
export async function completeDocument(
  source: Accessible,
  document: Node,
  most: number,
  budget: Budget,
): Promise<void> {
  if (document.box) putSpecksAway(document.children, document.box);
  // Headers, footnotes and frames have flows of their own.
  const body = document.children.filter((child) => isParagraph(child) || child.holds === 'table');
  const shown = allNodes(body).filter(isParagraph);
  const [first, last] = [shown[0], shown.at(-1)].map((node) => node && source.other(parseRef(node.ref).id));
  if (first && last && document.box) {
    const [before, after] = await Promise.all([
      follow(first, RELATION.flowsFrom, source, most, budget),
      follow(last, RELATION.flowsTo, source, most, budget),
    ]);
    placeAway(before, document.box, -1);
    placeAway(after, document.box, 1);
    const tables = new Map(body.map((node) => [node.ref, node]));
    const [above, below] = [before.toReversed(), after].map((side) => side.flatMap((each) => asBlock(each, tables)));
    document.children = [...above!, ...document.children, ...below!];
  } else {
    budget.cut = true;
  }
  for (const table of allNodes([document]).filter(({ holds }) => holds === 'table')) {
    if (table.children.every(({ cell }) => cell)) table.children = rowsOf(table, table.children);
  }
}

/**
 * What was first read out of view, and has come in by a jump, is listed as a speck in the corner until the view moves again.
 * It keeps its words and counts as still away, so that a step which aims at it scrolls first.
 */
function putSpecksAway(blocks: Node[], view: Rect): void {
  const isSpeck = ({ box }: Node): boolean => box !== undefined && box.width <= 1;
  const firstPlaced = blocks.findIndex((block) => !isSpeck(block));
  for (const [index, block] of blocks.entries()) {
    for (const node of isSpeck(block) ? allNodes([block]) : []) {
      node.traits.offscreen = true;
      placeAway([{ node }], view, index < firstPlaced ? -1 : 1);
    }
  }
}

async function follow(from: Accessible, relation: number, document: Accessible, most: number, budget: Budget) {
  const paragraphs: Promise<Paragraph>[] = [];
  for (let [next] = await from.related(relation); next; [next] = await next.related(relation)) {
    if (paragraphs.length >= most || !budget.take()) {
      budget.cut = true;
      break;
    }
    const reading = paragraphOf(next, document);
    // A failure is thrown below, and must not count as unhandled until then.
    reading.catch(() => {});
    paragraphs.push(reading);
  }
  return Promise.all(paragraphs);
}

async function paragraphOf(source: Accessible, document: Accessible): Promise<Paragraph> {
  const [kind, name = '', parent] = await Promise.all([source.role(), source.allText(), source.parent()]);
  const node = awayNode(source, { role: kind === ROLE.heading ? 'heading' : 'text', name });
  if (!parent || parent.id === document.id || (await parent.role()) !== ROLE.tableCell) return { node };
  const [address, table] = await Promise.all([parent.name(), parent.parent()]);
  return { node, cell: table && { source: parent, address, table } };
}

function awayNode({ id, address }: Accessible, more: Partial<Node>): Node {
  return { ref: refOf(id), address, name: '', traits: { offscreen: true }, children: [], ...more };
}

/** `side` is 1 below the view and -1 above it. */
function placeAway(paragraphs: Paragraph[], view: Rect, side: number): void {
  let edge = side > 0 ? bottom(view) : view.y;
  for (const { node } of paragraphs) {
    const height = LINE.height * Math.max(1, Math.ceil(node.name.length / LINE.characters));
    node.box = { ...view, y: side > 0 ? edge : edge - height, height };
    node.address = { ...node.address, away: node.box };
    edge += side * height;
  }
}

/** What a paragraph adds to the document: itself, a new table, or nothing if it goes into one of `tables`. */
function asBlock({ node, cell }: Paragraph, tables: Map<string, Node>): Node[] {
  if (!cell) return [node];
  const known = tables.get(refOf(cell.table.id));
  const table = known ?? awayNode(cell.table, { holds: 'table', box: node.box });
  tables.set(table.ref, table);
  if (table.traits.offscreen) table.box = union(table.box!, node.box!);
  const holder = table.children.find(({ ref }) => ref === refOf(cell.source.id));
  if (holder) holder.children.push(node);
  else {
    const more = { role: 'cell' as const, cell: positionAt(cell.address), box: node.box, children: [node] };
    table.children.push(awayNode(cell.source, more));
  }
  return known ? [] : [table];
}
