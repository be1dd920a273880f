import { Semaphore } from 'async-mutex';
import { bottom, centre, contains, intersect, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import type { Part } from '../../reader.ts';
import { Budget, budgetFor, PARAGRAPHS_BEYOND_VIEW, READ_LIMITS } from '../limits.ts';
import { hasStackedFields } from '../tree/bars.ts';
import { allNodes, isControl, subtree, type TreeNode } from '../tree/node.ts';
import { parseRef } from '../tree/refs.ts';
import { rowIn, span } from '../tree/rows.ts';
import type { Accessible, Address } from './accessible.ts';
import { moved, NO_SHIFT, shiftOf } from './alignment.ts';
import { inBatches, PARALLEL_NODES } from './batches.ts';
import { BARS, OFFICE_DOCUMENTS, RELATION, ROLE, TABLES } from './constants.ts';
import { describe } from './describe.ts';
import { claimOf } from './focus.ts';
import { glimpse, roleOf, type Context, type Glimpse } from './glimpse.ts';
import { isPopover } from './gtk4.ts';
import { runsOfText } from './own-text.ts';
import { PageSearch } from './page-search.ts';
import { floatItems, placeOutside } from './placement.ts';
import { readSheet } from './read-sheet.ts';
import type { Pane } from './sheet.ts';
import { readTable, type TableQuestion } from './table.ts';
import { isBrowser, type Toolkit } from './toolkit.ts';
import { isClosedMenu, trailUp, type Trail } from './trail.ts';
import type { Vicinity } from './vicinity.ts';
import { asShowing, completeDocument } from './writer.ts';

/** Of a node with too many children, this many are read, around the one in the middle of the view. */
const LIST_WINDOW = 200;

const IGNORED: number[] = [ROLE.scrollBar, ROLE.separator];
const SCROLLERS: number[] = [ROLE.viewport, ROLE.table, ROLE.treeTable, ROLE.documentWeb];
const MENUS: number[] = [ROLE.menu, ROLE.comboBox];
/** Their children may lie outside their boxes. */
const OUTGROWN: number[] = [...MENUS, ROLE.pageTab, ROLE.menuItem];

type Node = TreeNode<Address>;

/** What a walk is after, if not the whole window. */
export interface Aim {
  /** It leaves out the insides of web pages, and whatever cannot lie at this point. */
  point?: Point;
  /** It goes down this way alone, and takes in all that lies below its end. */
  trail?: Trail;
  /** It reads this with a larger budget, in view or not. A trail leads to a container or a sheet. */
  part?: Part;
  /** It leaves out what lies elsewhere in a page. */
  near?: Vicinity;
  /** Only open menus are wanted, and no sheet or document holds one. */
  isForMenus?: boolean;
}

interface Place extends Context {
  /** The nodes that lead here. */
  above: Accessible[];
  /** What shows of this place. */
  view?: Rect;
  /** The scroller around this place, in which something that does not show may be merely scrolled away. */
  scroller?: Rect;
  /** The role of the office document around this place. */
  document?: number;
  budget: Budget;
  /** It lies in something that has had to wait, and is read in its turn. */
  hasWaited?: boolean;
  /** Its table finds a place for what is scrolled away. */
  inGrid?: boolean;
  /** Only what leads to a text is wanted here. */
  search?: PageSearch;
}

/**
 * One walk through an app's tree. The content that shows is read first, so a limit cuts off what is scrolled away. Menu
 * bars and toolbars come last, and take nothing from the content's budget.
 */
export class Walk {
  readonly budget: Budget;
  /** The outermost web pages that were met, each with the way to it. */
  readonly pages: { trail: Trail; node: Node }[] = [];
  /** The node with the best claim to the keys, or the field that it is a part of. */
  focus?: { rank: number; node: Node };
  readonly #toolkit: Toolkit;
  readonly #aim: Aim;
  readonly #met = new Set<string>();
  readonly #slots = new Semaphore(PARALLEL_NODES);
  readonly #scrolledAway: (() => Promise<void>)[] = [];
  readonly #bars: ((budget: Budget) => Promise<void>)[] = [];
  readonly #panes: Pane[] = [];
  /** Each puts late children in their places among a node's others. */
  readonly #unsettled = new Set<() => void>();

  constructor(toolkit: Toolkit, aim: Aim = {}) {
    this.#toolkit = toolkit;
    this.#aim = aim;
    this.budget = budgetFor(aim.part);
  }

  async from(roots: Accessible[]): Promise<Node[]> {
    const place: Place = {
      toolkit: this.#toolkit,
      inWeb: false,
      inField: false,
      inWriter: false,
      inBar: false,
      isTop: true,
      shift: NO_SHIFT,
      above: [],
      budget: this.budget,
    };
    // The nodes of a trail are known beforehand, so they are asked about at once. Each keeps its answers for the walk.
    const ahead = await Promise.all(this.#aim.trail?.nodes.map(glimpse) ?? []);
    const page = ahead.findIndex(({ kind }) => kind === ROLE.documentWeb);
    await Promise.all(
      ahead.map((seen, index) => describe(seen, { ...place, inWeb: page >= 0 && index > page }, new Budget())),
    );
    const visited = await Promise.all(roots.map(async (root) => this.#visit(await glimpse(root), place)));
    await inBatches(this.#scrolledAway, (visit) => visit());
    const forBars = new Budget();
    await inBatches(this.#bars, (visit) => visit(forBars));
    this.budget.cut ||= forBars.cut;
    for (const collect of this.#unsettled) collect();
    const nodes = visited.filter((node) => node !== undefined);
    if (this.#panes.length > 0) await this.#readSheet(nodes);
    return nodes;
  }

  async #visit(seen: Glimpse, place: Place): Promise<Node | undefined> {
    // Chromium lists the address bar's suggestions under two parents, and a faulty tree may even loop.
    if (this.#met.has(seen.node.id)) return undefined;
    this.#met.add(seen.node.id);
    const node = await this.#slots.runExclusive(() =>
      place.budget.take() ? describe(seen, place, place.budget) : undefined,
    );
    const { kind } = seen;
    // Chromium keeps popups that claim to be showing, whose page has no size. LibreOffice keeps such a menu bar.
    if (!node || (!node.box && (kind === ROLE.documentWeb || kind === ROLE.menuBar))) return undefined;
    // The list of Qt's closed combo box has no size, while its options claim to show.
    if (!node.box && kind === ROLE.list && this.#toolkit === 'qt') return undefined;
    const rank = claimOf(seen, { ...place, inDocument: place.document !== undefined });
    if (rank > 0 && rank >= (this.focus?.rank ?? 0)) this.focus = { rank, node };
    // GTK's popovers are children of the window, and only this relation tells them from its content.
    if (place.above.length === 1) node.floats ||= (await seen.node.related(RELATION.popupFor)).length > 0;
    const above = [...place.above, seen.node];
    if (kind === ROLE.documentWeb && !place.inWeb) this.pages.push({ trail: { nodes: above }, node });
    // A page that is still loading may hold more than its tree has yet.
    if (kind === ROLE.documentWeb && seen.is('busy') && seen.is('showing')) this.budget.cut = true;
    if (!(await this.#opens(seen, node))) return node;

    const narrows = node.clips || node.floats || !place.view;
    // Thunderbird's recipients lie in a toolbar that scrolls.
    const mayScroll = SCROLLERS.includes(kind) || (this.#toolkit === 'firefox' && kind === ROLE.toolBar);
    const inside: Place = {
      ...place,
      above,
      inWeb: place.inWeb || kind === ROLE.documentWeb,
      inField: place.inField || node.role === 'field',
      inWriter: place.inWriter || kind === ROLE.documentText,
      isTop: false,
      inBar: place.inBar || kind === ROLE.toolBar,
      document: OFFICE_DOCUMENTS.includes(kind) ? kind : place.document,
      view: narrows && node.box ? (intersect(node.box, place.view ?? node.box) ?? node.box) : place.view,
      scroller: mayScroll && !place.inWeb ? node.box : place.scroller,
    };
    // What does not show under a menu or a tab is closed, not scrolled away.
    if (!place.inWeb && (MENUS.includes(kind) || kind === ROLE.pageTab)) inside.scroller = undefined;
    const isGrid = TABLES.includes(kind) && !isBrowser(this.#toolkit) && !place.inField && !place.inWriter;
    const { part, point } = this.#aim;
    if (isGrid && place.document) this.#panes.push({ source: seen.node, table: node });
    else if (isGrid && (await seen.node.has('Table'))) await this.#readTable(seen.node, node, inside);
    else if (kind === ROLE.documentWeb && !place.inWeb && part && 'text' in part) {
      const search = new PageSearch(part.text);
      await search.through(seen.node);
      this.budget.cut ||= search.budget.cut;
      await this.#visitChildren(seen, node, { ...inside, search });
    } else await this.#visitChildren(seen, node, inside);

    if (kind === ROLE.documentText) {
      await completeDocument(seen.node, node, point ? 0 : part ? Infinity : PARAGRAPHS_BEYOND_VIEW, this.budget);
    }
    // The letters and numbers along a sheet are drawn in plain boxes, and the positions of its cells say the same.
    if (
      kind === ROLE.scrollPane &&
      node.children.some((child) => this.#panes.some(({ table }) => child.children.includes(table)))
    ) {
      for (const child of node.children) child.unread = false;
    }
    if (node.unread && !isGrid && rowsFill(node, inside.view) && !place.budget.isSpent()) node.unread = false;
    if (node.holds === 'toolbar' && hasStackedFields(node)) node.holds = undefined;
    if (!place.inWeb && kind === ROLE.menu) floatItems(node);
    if (kind === ROLE.dateEditor) nameParts(node, await seen.node.name());
    if (kind === ROLE.comboBox) {
      if (place.inWeb || this.#toolkit === 'qt') node.children.filter((list) => !list.role).forEach(floatItems);
      for (const item of subtree(node)) if (item.role === 'menuitem') item.role = 'option';
    }
    // A form may be laid out as a table, whose cells hold its fields.
    const isWhole = node.role === 'field' || (node.role === 'cell' && this.focus?.node.role !== 'field');
    if (isWhole && this.focus && subtree(node).some((each) => each === this.focus!.node)) this.focus.node = node;
    return node;
  }

  #readTable(source: Accessible, table: Node, place: Place): Promise<void> {
    const { point, trail, part } = this.#aim;
    const row = part && 'ref' in part ? rowIn(parseRef(part.ref).part) : undefined;
    const rows: TableQuestion['rows'] = part && ('text' in part ? part : row === undefined ? 'all' : { row });
    table.holds = 'table';
    // Qt has no pane around a table.
    table.clips ||= this.#toolkit === 'qt';
    return readTable(source, table, {
      budget: place.budget,
      view: ownView(table, place),
      point: point && { x: point.x - place.shift.x, y: point.y - place.shift.y },
      cell: this.#nextStep(table, place),
      position: trail?.position,
      rows,
      canScroll: this.#toolkit === 'gtk',
      visit: (cell) => this.#visit(cell, { ...place, hasWaited: true, scroller: table.box, inGrid: true }),
    });
  }

  async #readSheet(roots: Node[]): Promise<void> {
    const { point, trail, part } = this.#aim;
    const hasKeys = this.#panes.some(({ table }) => table === this.focus?.node);
    const fields = allNodes(roots).flatMap(({ role, traits }) => (role === 'field' ? (traits.value ?? []) : []));
    const { cursor, isCut } = await readSheet(this.#panes, { point, position: trail?.position, part, hasKeys, fields });
    if (cursor) this.focus!.node = cursor;
    this.budget.cut ||= isCut;
  }

  async #opens(seen: Glimpse, { role, name, box, traits, clips }: Node): Promise<boolean> {
    const { kind } = seen;
    if (this.#aim.isForMenus && OFFICE_DOCUMENTS.includes(kind)) return false;
    if (role === 'field' || role === 'terminal') return !traits.password && traits.value === undefined;
    if (kind === ROLE.static && name !== '') return false;
    if (kind === ROLE.menu && role) return !(await isClosedMenu(seen));
    const { point } = this.#aim;
    if (!point) return true;
    // In Chromium every node lies inside its parent. In GTK, an open menu does not.
    const canMiss = this.#toolkit === 'chromium' || clips || kind === ROLE.toolBar || TABLES.includes(kind);
    if (kind === ROLE.documentWeb) return false;
    return !canMiss || !box || contains(box, point) || wrapsMenuBar(seen);
  }

  /** The next node of the trail, unless all that lies in this place is wanted. A control is read whole. */
  #nextStep({ role, clickable }: Node, { above, inField, inWriter }: Place): Accessible | undefined {
    const nodes = this.#aim.trail?.nodes;
    const isWhole = inField || inWriter || role === 'field' || role === 'cell' || clickable;
    return !isWhole && nodes?.[above.length - 1] === above.at(-1) ? nodes?.[above.length] : undefined;
  }

  /** A batch at a time, so that a node with thousands of children does not use up the time before any is read. */
  async #visitChildren(parent: Glimpse, node: Node, given: Place): Promise<void> {
    const step = this.#nextStep(node, given);
    const steps = step ? [step] : await given.search?.leadsFrom(parent.node);
    const place = steps ? given : { ...given, search: undefined };
    const count = await parent.node.childCount();
    // Gecko's own windows are made as its pages are.
    const hasRuns = this.#toolkit === 'firefox' && (place.inWeb || parent.kind === ROLE.section) && !steps;
    const [children, runs] = await Promise.all([
      steps ?? this.#childrenOf(parent.node, node, place),
      hasRuns ? runsOfText(parent.node, node, place.budget) : [],
    ]);
    node.hasOthers = steps && count > steps.length;
    const visited: (Node | undefined)[] = [];
    const collect = () => {
      const places = span(0, Math.max(children.length, runs.length));
      node.children = places.flatMap((index) => [runs[index], visited[index]]).filter((child) => child !== undefined);
      if (place.scroller && !place.inGrid) placeOutside(node, place.scroller);
    };
    const isWrapper = count === 1 && !node.role && !node.clips && !place.scroller && this.#toolkit === 'gtk';

    const visit = async (child: Accessible, index: number) => {
      const near = place.inWeb && this.#aim.near;
      if (near && (await this.#slots.runExclusive(() => near.isFar(child)))) return void (node.hasOthers = true);
      const told = await this.#slots.runExclusive(() => glimpse(child));
      const seen = place.inWriter ? asShowing(told) : told;
      if (IGNORED.includes(seen.kind) || (this.#toolkit === 'gtk4' && (await isPopover(seen, parent.kind)))) return;
      const visitLate = async (more: Partial<Place>) => {
        visited[index] = await this.#visit(seen, { ...place, hasWaited: true, ...more });
        this.#unsettled.add(collect);
      };
      // In Gecko, a box with `display: contents` is said not to show while its children do.
      const mayHoldShowing =
        this.#toolkit === 'firefox' && !place.inWeb && seen.kind === ROLE.section && seen.is('visible');
      if (seen.is('showing') || mayHoldShowing) {
        const box = isWrapper && node.box && !MENUS.includes(seen.kind) && (await child.box());
        const shift = box ? shiftOf(box, node.box!, place.shift) : place.shift;
        if (shift && (await this.#misses(seen, shift))) return void (node.hasOthers = true);
        if (shift && BARS.includes(seen.kind) && !place.inWeb && !place.hasWaited) {
          return void this.#bars.push((budget) => visitLate({ shift, budget }));
        }
        visited[index] = shift && (await this.#visit(seen, { ...place, shift }));
        if (!visited[index] && (!shift || place.budget.isSpent())) node.unread = true;
      } else if (seen.is('visible') && place.scroller && !this.#aim.point) {
        if (place.hasWaited || this.#aim.part) visited[index] = await this.#visit(seen, place);
        else this.#scrolledAway.push(() => visitLate({}));
      }
    };
    const visitAt = ([index, child]: [number, Accessible]) => visit(child, index);
    if (!(await inBatches(children.entries(), visitAt, () => place.budget.isSpent()))) node.unread = true;
    collect();
  }

  /** Whether this is a control that lies away from the point that is asked about. */
  async #misses(seen: Glimpse, shift: Point): Promise<boolean> {
    const { point } = this.#aim;
    if (!point || !isControl(roleOf(seen, false)) || OUTGROWN.includes(seen.kind)) return false;
    const box = await seen.node.box();
    return box !== undefined && !contains(moved(box, shift), point);
  }

  async #childrenOf(source: Accessible, node: Node, place: Place): Promise<Accessible[]> {
    const count = await source.childCount();
    if (count <= READ_LIMITS.children) return source.children();
    if (this.#aim.part && place.inWeb) return source.childrenInPage();
    // Any of the others may show too, since nothing binds a child's place to its index.
    this.budget.cut = node.unread = true;
    const view = this.#aim.part ? undefined : ownView(node, place);
    const hit = view && (await source.childAt(centre(view)));
    const middle = hit && (await trailUp(hit, { nodes: [source] }))?.nodes[1];
    const first = Math.max(0, ((await middle?.indexInParent()) ?? 0) - LIST_WINDOW / 2);
    const children = await Promise.all(
      span(first, Math.min(count, first + LIST_WINDOW) - 1).map((index) => source.child(index)),
    );
    return children.filter((child) => child !== undefined);
  }
}

/** LibreOffice keeps its menu bar in a pane that scrolls, and the open menus hang from there. */
async function wrapsMenuBar({ node, kind }: Glimpse): Promise<boolean> {
  if (kind !== ROLE.scrollPane && kind !== ROLE.viewport) return kind === ROLE.menuBar;
  const first = await node.child(0);
  return first !== undefined && wrapsMenuBar(await glimpse(first));
}

/** Whether the rows that were read of a long table reach over all that shows of it. Other children may lie anywhere. */
function rowsFill({ holds, box, children }: Node, view: Rect | undefined): boolean {
  const shown = holds === 'table' && box && view && intersect(box, view);
  const [first, last] = [children[0]?.box, children.at(-1)?.box];
  if (!shown || !first || !last) return false;
  // A border or a caption may lie between the table's edge and its rows.
  return first.y - first.height < shown.y && bottom(last) + last.height > bottom(shown);
}

/** Chromium calls a part of a date "Month Due date". Firefox leaves out which date it is. */
function nameParts(date: Node, name: string): void {
  for (const part of subtree(date)) if (part.role === 'field' && !part.name.includes(name)) part.name += ` ${name}`;
}

/** What shows of a node, by its toolkit's own positions. */
function ownView({ box }: Node, { view, shift }: Place): Rect | undefined {
  const shown = box && intersect(box, view ?? box);
  return shown && moved(shown, { x: -shift.x, y: -shift.y });
}
