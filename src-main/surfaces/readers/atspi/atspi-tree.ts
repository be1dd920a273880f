import { centre, contains, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import type { ElementAction } from '../../reader.ts';
import type { Window } from '../../surface.ts';
import { elementAt, flatten, layerAt } from '../tree/flatten.ts';
import { allNodes, isControl, type Tree, type TreeElement, type TreeNode, type TreeReading } from '../tree/node.ts';
import { actorOf, offeredBy, parseRef, refOf } from '../tree/refs.ts';
import { unreadAreas } from '../tree/unread.ts';
import { Accessible, type Address } from './accessible.ts';
import { perform } from './actions.ts';
import { moved, NO_SHIFT } from './alignment.ts';
import { AccessibilityBus } from './bus.ts';
import { CHILD_MARK, ROLE } from './constants.ts';
import { FocusFinder } from './focus.ts';
import { glimpse, roleOf } from './glimpse.ts';
import { cellAt } from './grid.ts';
import { boxOfText } from './own-text.ts';
import { hitTest, openSelect } from './page-hit.ts';
import { positionIn } from './table.ts';
import type { Roots } from './toolkit.ts';
import { trailTo, type Trail } from './trail.ts';
import { Walk } from './walk.ts';
import { rootsOf } from './windows.ts';

type Element = TreeElement<Address>;
type Node = TreeNode<Address>;

/** The accessibility tree of a Linux desktop. */
export class AtspiTree implements Tree<Address> {
  readonly #bus = new AccessibilityBus();
  readonly #focus = new FocusFinder();

  async read(window: Window): Promise<TreeReading<Address> | undefined> {
    const roots = await this.#rootsOf(window);
    if (!roots) return undefined;
    const walk = new Walk(roots.toolkit);
    const popups = await walkPopups(roots, walk);
    const all = [...asWindow(await walk.from([roots.frame])), ...popups];
    if (walk.focus) walk.focus.node.traits.focused = true;
    const nodes = window.kind === 'popup' ? layerAt(all, centre(window.bounds)) : all;
    const elements = flatten(nodes);
    const page = walk.pages.find(({ node }) => node.children.length > 0)?.trail.nodes.at(-1);
    // A browser that shows its toolbar but keeps its page back would pass for an empty page.
    const lacksPage = !page && window.kind === 'normal' && roots.toolkit === 'chromium';
    if (elements.length === 0 || lacksPage) return undefined;
    const url = await page?.ask<string>('Document', 'GetAttributeValue', 's', 'URI');
    const unread = unreadAreas(nodes, window.bounds);
    return {
      elements,
      ...(url && { url }),
      ...(walk.budget.cut && { cut: true }),
      ...(unread.length > 0 && { unread }),
    };
  }

  async focused(window: Window): Promise<Element | undefined> {
    const roots = await this.#rootsOf(window);
    const trail = roots && (await this.#focus.trail(roots));
    if (!trail) return undefined;
    const seen = await glimpse(trail.nodes.at(-1)!);
    // A page or a pane that has the keys is no element, and all that it holds would be read for nothing.
    if (!roleOf(seen, false) && !roleOf(seen, true) && (await seen.node.actionName(0)) !== 'click') return undefined;
    return flatten(await walkAlong(roots, trail)).find(({ focused }) => focused);
  }

  async at(window: Window, point: Point): Promise<Element | undefined> {
    const roots = await this.#rootsOf(window);
    if (!roots) return undefined;
    const walk = new Walk(roots.toolkit, { point });
    const [frame, popups] = await Promise.all([walk.from([roots.frame]), walkPopups(roots, new Walk(roots.toolkit))]);
    const all = [...asWindow(frame), ...popups];
    const layer = allNodes(layerAt(all, point));
    const ids = new Set(layer.map(({ ref }) => parseRef(ref).id));
    const element = elementAt(
      flatten(all).filter(({ ref }) => ids.has(parseRef(ref).id)),
      point,
    );
    const page = walk.pages.findLast(({ node }) => layer.includes(node) && contains(node.box!, point));
    return element ?? (page && elementInPage(roots, page.trail, point));
  }

  async refresh(window: Window, ref: string): Promise<Element | undefined> {
    return (await this.#elementsIn(window, ref)).find((element) => element.ref === ref);
  }

  async offers(window: Window, ref: string): Promise<ElementAction['kind'][]> {
    return offeredBy(await this.#elementsIn(window, ref), ref);
  }

  async act(window: Window, ref: string, action: ElementAction): Promise<boolean> {
    const roots = await this.#rootsOf(window);
    const node = roots?.frame.other(actorOf(ref));
    return node ? perform(node, action, roots!.app, roots!.toolkit) : false;
  }

  async range(address: Address, text: string, start: number, end: number): Promise<Rect | undefined> {
    const bus = await this.#bus.get();
    if (!bus) return undefined;
    const node = new Accessible(bus, address);
    const kind = await node.role();
    // The field may have turned into a password field since it was read.
    const drawn = kind === ROLE.passwordText ? undefined : await node.text(kind === ROLE.terminal);
    const offset = drawn?.text.indexOf(text) ?? -1;
    if (!drawn || offset < 0) return undefined;
    const codePoints = (index: number) => drawn.start + Array.from(drawn.text.slice(0, offset + index)).length;
    const box = await boxOfText(node, codePoints(start), codePoints(end), drawn.text[offset + end] === CHILD_MARK);
    return box && moved(box, address.shift ?? NO_SHIFT);
  }

  /** The connection ends with the worker. */
  async close(): Promise<void> {}

  async #rootsOf(window: Window): Promise<Roots | undefined> {
    const bus = await this.#bus.get();
    return bus && rootsOf(bus, window);
  }

  /** What the node that a ref names or lies in holds now, if it is still in this window. */
  async #elementsIn(window: Window, ref: string): Promise<Element[]> {
    const roots = await this.#rootsOf(window);
    const { id, part } = parseRef(ref);
    const node = roots?.frame.other(id);
    const trail = node && (await trailTo(node, roots!));
    if (!trail) return [];
    const position = positionIn(part);
    const cell = position && (await cellAt(node, position));
    return flatten(await walkAlong(roots!, cell ? { nodes: [...trail.nodes, cell], position } : trail));
  }
}

/** A window clips its content, but does not scroll it. */
const asWindow = (nodes: Node[]): Node[] => nodes.map((node) => Object.assign(node, { clips: true, scrolls: false }));

async function walkAlong({ toolkit }: Roots, trail: Trail): Promise<Node[]> {
  const walk = new Walk(toolkit, { trail });
  const nodes = asWindow(await walk.from(trail.nodes.slice(0, 1)));
  if (walk.focus) walk.focus.node.traits.focused = true;
  return nodes;
}

async function walkPopups({ popups }: Roots, walk: Walk): Promise<Node[]> {
  const filled = (await walk.from(popups)).filter((popup) => flatten([popup]).length > 0);
  return filled.map((popup) => ({ ...popup, floats: true }));
}

/** The element of a web page that a click would act on. */
async function elementInPage(roots: Roots, toPage: Trail, point: Point): Promise<Element | undefined> {
  const [select, hit] = await Promise.all([openSelect(toPage), hitTest(toPage, point)]);
  const option = select && elementAt(flatten(await walkAlong(roots, select)), point);
  if (option || !hit) return option;
  const elements = flatten(await walkAlong(roots, hit));
  // A label may lie apart from the control that it presses.
  const control = elements.find(({ ref, role }) => ref === refOf(hit.nodes.at(-1)!.id) && isControl(role));
  return control ?? elementAt(elements, point);
}
