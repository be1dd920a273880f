import { setTimeout as sleep } from 'node:timers/promises';
import { centre, contains, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import type { ElementAction, Item, Part, QuietAction } from '../../reader.ts';
import type { Window } from '../../surface.ts';
import { markBars } from '../tree/bars.ts';
import { elementAt, flatten, layerAt } from '../tree/flatten.ts';
import { allNodes, isControl, type Tree, type TreeElement, type TreeNode, type TreeReading } from '../tree/node.ts';
import { holding, within } from '../tree/part.ts';
import { actorOf, offeredBy, parseRef, refOf } from '../tree/refs.ts';
import { gapsIn } from '../tree/unread.ts';
import { Accessible, type Address } from './accessible.ts';
import { perform } from './actions.ts';
import { moved, NO_SHIFT } from './alignment.ts';
import { AccessibilityBus } from './bus.ts';
import { itemOf, itemsOf } from './closed-menus.ts';
import { BARS, CHILD_MARK, ROLE, TABLES } from './constants.ts';
import { FocusFinder } from './focus.ts';
import { FormulaBar } from './formula-bar.ts';
import { glimpse, roleOf } from './glimpse.ts';
import { boxOfText } from './own-text.ts';
import { beginHitTest, hitTest, openSelect, type BegunHitTest } from './page-hit.ts';
import { actQuietly } from './quiet-actions.ts';
import { scrollListTo, scrollSheetTo } from './scroll-to-cell.ts';
import { CUT_OFF, positionIn } from './sheet.ts';
import { TextMirror } from './text-mirror.ts';
import { isBrowser, type Roots } from './toolkit.ts';
import { search, trailTo, type Trail } from './trail.ts';
import { Vicinity } from './vicinity.ts';
import { Walk, type Aim } from './walk.ts';
import { rootsOf } from './windows.ts';

type Element = TreeElement<Address>;
type Node = TreeNode<Address>;

/** Firefox begins to make a page's tree when it is first asked for one. */
const FIRST_PAGE_MS = 700;

/** The accessibility tree of a Linux desktop. */
export class AtspiTree implements Tree<Address> {
  readonly #bus = new AccessibilityBus();
  readonly #formulaBar = new FormulaBar();
  readonly #focus = new FocusFinder(this.#formulaBar);
  /** The page that was last asked what lies at a point. The next question is most likely for it too. */
  #lastPage: { windowId: string; id: string } | undefined;
  /** The apps that have been read. */
  readonly #met = new Set<string>();
  readonly #mirrors = new Map<string, Promise<TextMirror | undefined>>();

  async read(window: Window): Promise<TreeReading<Address> | undefined> {
    const roots = await this.#rootsOf(window);
    if (!roots) return undefined;
    const walk = new Walk(roots.toolkit, { isForMenus: window.kind === 'popup' });
    const popups = await walkPopups(roots, walk);
    const frame = asWindow(await walk.from([roots.frame]));
    const all = [...frame, ...popups];
    if (window.kind === 'normal') for (const node of frame) markBars(node, { withTabs: isBrowser(roots.toolkit) });
    if (walk.focus) walk.focus.node.traits.focused = true;
    const nodes = window.kind === 'popup' ? layerAt(all, centre(window.bounds)) : all;
    const elements = await this.#withFormula(roots, flatten(nodes));
    const page = walk.pages.find(({ node }) => node.children.length > 0)?.trail.nodes.at(-1);
    const isFirst = !this.#met.has(roots.frame.address.app);
    this.#met.add(roots.frame.address.app);
    if (isFirst && !page && roots.toolkit === 'firefox') return sleep(FIRST_PAGE_MS).then(() => this.read(window));
    // A browser that shows its toolbar but keeps its page back would pass for an empty page.
    const lacksPage = !page && window.kind === 'normal' && roots.toolkit === 'chromium';
    if (elements.length === 0 || lacksPage) return undefined;
    const url = await page?.ask<string>('Document', 'GetAttributeValue', 's', 'URI');
    return { elements, ...(url && { url }), ...gapsIn(nodes, window.bounds, walk.budget.cut) };
  }

  async readPart(window: Window, part: Part): Promise<TreeReading<Address> | undefined> {
    const roots = await this.#rootsOf(window);
    const aim = roots && (await aimAt(roots, part));
    if (!aim) return undefined;
    const walk = new Walk(roots.toolkit, aim);
    const nodes = asWindow(await walk.from([aim.trail?.nodes[0] ?? roots.frame]));
    if (walk.focus) walk.focus.node.traits.focused = true;
    const all = await this.#withFormula(roots, flatten(nodes));
    const elements =
      'ref' in part ? within(all, part.ref) : 'text' in part ? holding(all, part.text) : all.filter(({ cell }) => cell);
    const lacksPage = !aim.trail && walk.pages.length === 0 && window.kind === 'normal' && roots.toolkit === 'chromium';
    if (!elements || lacksPage) return undefined;
    return { elements, ...gapsIn(nodes, window.bounds, walk.budget.cut) };
  }

  async readAround(window: Window, ref: string, area: Rect): Promise<TreeReading<Address> | undefined> {
    const roots = await this.#rootsOf(window);
    const node = roots && isBrowser(roots.toolkit) && roots.frame.other(parseRef(ref).id);
    const nodes = (node && (await trailTo(node, roots))?.nodes) || [];
    const page = (await Promise.all(nodes.map((each) => each.role()))).indexOf(ROLE.documentWeb);
    if (page < 0) return undefined;
    const trail = { nodes: nodes.slice(0, page + 1) };
    const near = new Vicinity(area, nodes);
    const walk = new Walk(roots!.toolkit, { trail, near });
    const [read, url, showing] = await Promise.all([
      walk.from(nodes.slice(0, 1)).then(asWindow),
      nodes[page]!.ask<string>('Document', 'GetAttributeValue', 's', 'URI'),
      nodes[page]!.showingDescendants(),
    ]);
    if (!(await near.isWhole(nodes[page]!, showing))) return undefined;
    return { elements: flatten(read), ...(url && { url }), ...gapsIn(read, window.bounds, walk.budget.cut) };
  }

  async focused(window: Window): Promise<Element | undefined> {
    const roots = await this.#rootsOf(window);
    const trail = roots && (await this.#focus.trail(roots));
    if (!trail) return undefined;
    const seen = await glimpse(trail.nodes.at(-1)!);
    // A page or a pane that has the keys is no element, and all that it holds would be read for nothing.
    const isElement = trail.position ?? roleOf(seen, false) ?? roleOf(seen, true);
    if (!isElement && (await seen.node.actionName(0)) !== 'click') return undefined;
    return (await this.#withFormula(roots, flatten(await walkAlong(roots, trail)))).find(({ focused }) => focused);
  }

  async at(window: Window, point: Point): Promise<Element | undefined> {
    const roots = await this.#rootsOf(window);
    if (!roots) return undefined;
    const likely = this.#lastPage?.windowId === window.id ? roots.frame.other(this.#lastPage.id) : undefined;
    const begun = likely && beginHitTest(likely, point);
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
    if (page) this.#lastPage = { windowId: window.id, id: page.trail.nodes.at(-1)!.id };
    return element ?? (page && elementInPage(roots, page.trail, point, begun));
  }

  async refresh(window: Window, ref: string): Promise<Element | undefined> {
    return (await this.#elementsIn(window, ref)).find((element) => element.ref === ref);
  }

  async mirror(window: Window, ref: string, key: string): Promise<void> {
    const open = async (): Promise<TextMirror | undefined> => {
      const { id, part } = parseRef(ref);
      const node = part === undefined ? (await this.#rootsOf(window))?.frame.other(id) : undefined;
      return node && TextMirror.open(node.address);
    };
    this.#mirrors.set(
      key,
      open().catch(() => undefined),
    );
  }

  async mirroredText(key: string): Promise<string | undefined> {
    return (await this.#mirrors.get(key))?.text;
  }

  async endMirror(key: string): Promise<void> {
    const mirror = this.#mirrors.get(key);
    this.#mirrors.delete(key);
    (await mirror)?.close();
  }

  async offers(window: Window, ref: string): Promise<ElementAction['kind'][]> {
    return offeredBy(await this.#elementsIn(window, ref), ref);
  }

  async act(window: Window, ref: string, action: ElementAction): Promise<boolean> {
    const roots = await this.#rootsOf(window);
    const node = roots?.frame.other(actorOf(ref));
    if (node && action.kind === 'scrollTo' && !isBrowser(roots!.toolkit)) {
      const position = positionIn(parseRef(ref).part);
      return position ? scrollSheetTo(node, position) : scrollListTo(node);
    }
    return node ? perform(node, action, roots!.app, roots!.toolkit) : false;
  }

  async itemsOf(window: Window, ref: string | undefined): Promise<Item[]> {
    const roots = await this.#rootsOf(window);
    return roots ? itemsOf(roots, ref) : [];
  }

  async refreshItem(window: Window, ref: string): Promise<Item | undefined> {
    const node = (await this.#rootsOf(window))?.frame.other(parseRef(ref).id);
    return node && itemOf(await glimpse(node));
  }

  async actQuietly(window: Window, action: QuietAction): Promise<boolean> {
    const roots = await this.#rootsOf(window);
    return roots ? actQuietly(roots, action) : false;
  }

  async range(address: Address, text: string, start: number, end: number): Promise<Rect | undefined> {
    const bus = await this.#bus.get();
    if (!bus) return undefined;
    const node = new Accessible(bus, address);
    if (address.away) return address.away;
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

  /** Only the formula bar has the whole formula of the cell under the cursor. */
  async #withFormula({ frame }: Roots, elements: Element[]): Promise<Element[]> {
    const cell = elements.find(({ role, focused, value }) => role === 'cell' && focused && value?.endsWith(CUT_OFF));
    const formula = cell && (await this.#formulaBar.formula(frame));
    if (formula?.startsWith(cell!.value!.slice(0, -CUT_OFF.length))) cell!.value = formula;
    return elements;
  }

  /** What the node that a ref names or lies in holds now, if it is still in this window. */
  async #elementsIn(window: Window, ref: string): Promise<Element[]> {
    const roots = await this.#rootsOf(window);
    const { id, part } = parseRef(ref);
    const node = roots?.frame.other(id);
    const trail = node && (await trailTo(node, roots!));
    if (!trail) return [];
    return this.#withFormula(roots!, flatten(await walkAlong(roots!, { ...trail, position: positionIn(part) })));
  }
}

/** A window clips its content, but does not scroll it. */
const asWindow = (nodes: Node[]): Node[] => nodes.map((node) => Object.assign(node, { clips: true, scrolls: false }));

/** Undefined if the window has no such container or sheet. */
async function aimAt(roots: Roots, part: Part): Promise<Aim | undefined> {
  if ('text' in part) return { part };
  const node = 'ref' in part ? roots.frame.other(parseRef(part.ref).id) : undefined;
  const trail = 'ref' in part ? node && (await trailTo(node, roots)) : await trailToSheet(roots);
  return trail && { trail, part };
}

/** It ends at the box around the sheet's panes. */
async function trailToSheet({ frame, toolkit }: Roots): Promise<Trail | undefined> {
  if (toolkit !== 'gtk') return undefined;
  let found: Trail | undefined;
  await search([frame], ({ kind }, { nodes }) => {
    if (kind === ROLE.documentSpreadsheet) found = { nodes: nodes.slice(0, -1) };
    return !found && !TABLES.includes(kind) && !BARS.includes(kind) && kind !== ROLE.documentText;
  });
  return found;
}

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
async function elementInPage(
  roots: Roots,
  toPage: Trail,
  point: Point,
  begun?: BegunHitTest,
): Promise<Element | undefined> {
  const [select, hit] = await Promise.all([openSelect(toPage), hitTest(toPage, point, begun)]);
  const option = select && elementAt(flatten(await walkAlong(roots, select)), point);
  if (option || !hit) return option;
  const elements = flatten(await walkAlong(roots, hit));
  // A label may lie apart from the control that it presses.
  const control = elements.find(({ ref, role }) => ref === refOf(hit.nodes.at(-1)!.id) && isControl(role));
  return control ?? elementAt(elements, point) ?? lineOfItemAt(elements, point);
}

/** An item of a list is wider than its words, and takes a click beside them too. */
function lineOfItemAt(elements: Element[], point: Point): Element | undefined {
  const lines = elements.filter(({ parent }) => parent?.role === 'item' && contains(parent.box, point));
  return lines.length === 1 && lines[0]!.role === 'text' ? lines[0] : undefined;
}
