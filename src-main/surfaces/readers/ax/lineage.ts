import type { Ref } from '../../desktop/macos/native/library.ts';
import type { Part } from '../../reader.ts';
import { flatten } from '../tree/flatten.ts';
import type { TreeElement } from '../tree/node.ts';
import { describe, textOf, type Described, type Setting } from './describe.ts';
import type { Address } from './inspector.ts';
import { Walk } from './walk.ts';

/** A faulty tree may loop. */
const MOST_DEPTH = 100;
const TOPS = ['AXWindow', 'AXSheet', 'AXPopover', 'AXMenuBar'];

/** An element and all that lies above it in its window or menu, from the top down. Empty if it has gone. */
export async function lineageOf(element: Ref, setting: Setting): Promise<Described[]> {
  const { query } = setting.inspector;
  const elements: Ref[] = [];
  for (let next: Ref | undefined = element; next && elements.length < MOST_DEPTH;) {
    const role = textOf(await query.get(next, 'AXRole'));
    if (role === '' || role === 'AXApplication') break;
    elements.unshift(next);
    next = TOPS.includes(role) ? undefined : await query.element(next, 'AXParent');
  }
  const lineage: Described[] = [];
  for (const each of elements) lineage.push(await describe(each, lineage.at(-1), setting));
  return lineage;
}

/** What the last of a lineage holds, with the others as its containers. */
export async function elementsOf(lineage: Described[], setting: Setting, part?: Part): Promise<TreeElement<Address>[]> {
  const last = lineage.at(-1);
  if (!last) return [];
  // An empty cell of a sheet is there to be typed into.
  last.node.isWanted = last.table?.isSheet;
  await new Walk(setting, part).below(last);
  for (const [index, { node, element }] of lineage.slice(0, -1).entries()) {
    node.children = [lineage[index + 1]!.node];
    node.hasOthers = (await setting.inspector.count(element, 'AXChildren')) > 1;
  }
  return flatten([lineage[0]!.node]);
}
