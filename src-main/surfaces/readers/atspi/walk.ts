import { Semaphore } from 'async-mutex';
import { centre, contains, intersect, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import { Budget, READ_LIMITS } from '../limits.ts';
import { isControl, subtree, type TreeNode } from '../tree/node.ts';
import type { Accessible, Address } from './accessible.ts';
import { moved, NO_SHIFT, shiftOf } from './alignment.ts';
import { RELATION, ROLE, TABLES } from './constants.ts';
import { describe } from './describe.ts';
import { claimOf } from './focus.ts';
import { glimpse, roleOf, type Context, type Glimpse } from './glimpse.ts';
import { span } from './grid.ts';
import { runsOfText } from './own-text.ts';
import { floatItems, placeOutside } from './placement.ts';
import { readTable } from './table.ts';
import { isBrowser, type Toolkit } from './toolkit.ts';
import { isClosedMenu, trailUp, type Trail } from './trail.ts';

/** Calls go out in parallel, but few enough wait in the app's queue that the time limit can end a walk promptly. */
const PARALLEL_NODES = 48;
/** Of a node with too many children, this many are read, around the one in the middle of the view. */
const LIST_WINDOW = 400;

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
}

interface Place extends Context {
  /** The nodes that lead here. */
  above: Accessible[];
  /** What shows of this place. */
  view?: Rect;
  /** The scroller around this place, in which something that does not show may be merely scrolled away. */
  scroller?: Rect;
  inSheet?: boolean;
}

/** One walk through an app's tree. What shows is read first, so a limit cuts off what is scrolled away. */
export class Walk {
  readonly budget = new Budget();
  /** The outermost web pages that were met, each with the way to it. */
  readonly pages: { trail: Trail; node: Node }[] = [];
  /** The node with the best claim to the keys, or the field that it is a part of. */
  focus?: { rank: number; node: Node };
  readonly #toolkit: Toolkit;
  readonly #aim: Aim;
  readonly #met = new Set<string>();
  readonly #slots = new Semaphore(PARALLEL_NODES);
  readonly #scrolledAway: (() => Promise<void>)[] = [];
  /** Each puts late children in their places among a node's others. */
  readonly #unsettled = new Set<() => void>();

  constructor(toolkit: Toolkit, aim: Aim = {}) {
    this.#toolkit = toolkit;
    this.#aim = aim;
  }

  async from(roots: Accessible[]): Promise<Node[]> {
    const place: Place = { toolkit: this.#toolkit, inWeb: false, inField: false, shift: NO_SHIFT, above: [] };
    // The nodes of a trail are known beforehand, so they are asked about at once. Each keeps its answers for the walk.
    const ahead = await Promise.all(this.#aim.trail?.nodes.map(glimpse) ?? []);
    const page = ahead.findIndex(({ kind }) => kind === ROLE.documentWeb);
    await Promise.all(
      ahead.map((seen, index) => describe(seen, { ...place, inWeb: page >= 0 && index > page }, new Budget())),
    );
    const nodes = await Promise.all(roots.map(async (root) => this.#visit(await glimpse(root), place)));
    while (this.#scrolledAway.length > 0) {
      await Promise.all(this.#scrolledAway.splice(0, PARALLEL_NODES).map((visit) => visit()));
    }
    for (const collect of this.#unsettled) collect();
    return nodes.filter((node) => node !== undefined);
  }

  async #visit(seen: Glimpse, place: Place): Promise<Node | undefined> {
    // Chromium lists the address bar's suggestions under two parents, and a faulty tree may even loop.
    if (this.#met.has(seen.node.id)) return undefined;
    this.#met.add(seen.node.id);
    const node = await this.#slots.runExclusive(() =>
      this.budget.take() ? describe(seen, place, this.budget) : undefined,
    );
    const { kind } = seen;
    // Chromium keeps popups that claim to be showing, whose page has no size.
    if (!node || (kind === ROLE.documentWeb && !node.box)) return undefined;
    const rank = claimOf(seen, place.inWeb, this.#toolkit);
    if (rank > 0 && rank >= (this.focus?.rank ?? 0)) this.focus = { rank, node };
    // GTK's popovers are children of the window, and only this relation tells them from its content.
    if (place.above.length === 1) node.floats ||= (await seen.node.related(RELATION.popupFor)).length > 0;
    const above = [...place.above, seen.node];
    if (kind === ROLE.documentWeb && !place.inWeb) this.pages.push({ trail: { nodes: above }, node });
    if (!(await this.#opens(seen, node))) return node;

    const narrows = node.clips || node.floats || !place.view;
    // Thunderbird's recipients lie in a toolbar that scrolls.
    const mayScroll = SCROLLERS.includes(kind) || (this.#toolkit === 'firefox' && kind === ROLE.toolBar);
    const inside: Place = {
      ...place,
      above,
      inWeb: place.inWeb || kind === ROLE.documentWeb,
      inField: place.inField || node.role === 'field',
      inSheet: kind === ROLE.documentSpreadsheet,
      view: narrows && node.box ? (intersect(node.box, place.view ?? node.box) ?? node.box) : place.view,
      scroller: mayScroll && !place.inWeb ? node.box : place.scroller,
    };
    // What does not show under a menu or a tab is closed, not scrolled away.
    if (!place.inWeb && (MENUS.includes(kind) || kind === ROLE.pageTab)) inside.scroller = undefined;
    const isGrid = TABLES.includes(kind) && !isBrowser(this.#toolkit) && !place.inField;
    if (isGrid) {
      const { point, trail } = this.#aim;
      await readTable(seen.node, node, {
        budget: this.budget,
        isSheet: place.inSheet === true,
        view: ownView(node, inside),
        point: point && { x: point.x - place.shift.x, y: point.y - place.shift.y },
        cell: this.#nextStep(node, inside),
        position: trail?.position,
        visit: (cell) => this.#visit(cell, inside),
      });
    } else {
      await this.#visitChildren(seen, node, inside);
    }

    if (!place.inWeb && kind === ROLE.menu) floatItems(node);
    if (kind === ROLE.comboBox) {
      if (place.inWeb) node.children.filter((list) => !list.role).forEach(floatItems);
      for (const item of subtree(node)) if (item.role === 'menuitem') item.role = 'option';
    }
    const isWhole = node.role === 'field' || node.role === 'cell';
    if (isWhole && this.focus && subtree(node).some((each) => each === this.focus!.node)) this.focus.node = node;
    return node;
  }

  async #opens(seen: Glimpse, { role, name, box, traits, clips }: Node): Promise<boolean> {
    const { kind } = seen;
    if (role === 'field' || role === 'terminal') return !traits.password && traits.value === undefined;
    if (kind === ROLE.static && name !== '') return false;
    if (kind === ROLE.menu && role) return !(await isClosedMenu(seen));
    const { point } = this.#aim;
    if (!point) return true;
    // In Chromium every node lies inside its parent. In GTK, an open menu does not.
    const canMiss = this.#toolkit === 'chromium' || clips || kind === ROLE.toolBar || TABLES.includes(kind);
    return kind !== ROLE.documentWeb && !(canMiss && box && !contains(box, point));
  }

  /** The next node of the trail, unless all that lies in this place is wanted. A control is read whole. */
  #nextStep({ role, clickable }: Node, { above, inField }: Place): Accessible | undefined {
    const nodes = this.#aim.trail?.nodes;
    const isWhole = inField || role === 'field' || role === 'cell' || clickable;
    return !isWhole && nodes?.[above.length - 1] === above.at(-1) ? nodes?.[above.length] : undefined;
  }

  /** A batch at a time, so that a node with thousands of children does not use up the time before any is read. */
  async #visitChildren(parent: Glimpse, node: Node, place: Place): Promise<void> {
    const step = this.#nextStep(node, place);
    const count = await parent.node.childCount();
    // Gecko's own windows are made as its pages are.
    const hasRuns = this.#toolkit === 'firefox' && (place.inWeb || parent.kind === ROLE.section) && !step;
    const [children, runs] = await Promise.all([
      step ? [step] : this.#childrenOf(parent.node, node, place),
      hasRuns ? runsOfText(parent.node, node) : [],
    ]);
    node.hasOthers = step && count > 1;
    const visited: (Node | undefined)[] = [];
    const collect = () => {
      const places = span(0, Math.max(children.length, runs.length));
      node.children = places.flatMap((index) => [runs[index], visited[index]]).filter((child) => child !== undefined);
      if (place.scroller) placeOutside(node, place.scroller);
    };
    const isWrapper = count === 1 && !node.role && !node.clips && !place.scroller && !isBrowser(this.#toolkit);

    const visit = async (child: Accessible, index: number) => {
      const seen = await this.#slots.runExclusive(() => glimpse(child));
      if (IGNORED.includes(seen.kind)) return;
      // In Gecko, a box with `display: contents` is said not to show while its children do.
      const mayHoldShowing =
        this.#toolkit === 'firefox' && !place.inWeb && seen.kind === ROLE.section && seen.is('visible');
      if (seen.is('showing') || mayHoldShowing) {
        const box = isWrapper && node.box && !MENUS.includes(seen.kind) && (await child.box());
        const shift = box ? shiftOf(box, node.box!, place.shift) : place.shift;
        if (shift && (await this.#misses(seen, shift))) return void (node.hasOthers = true);
        visited[index] = shift && (await this.#visit(seen, { ...place, shift }));
        if (!visited[index] && (!shift || this.budget.isSpent())) node.unread = true;
      } else if (seen.is('visible') && place.scroller && !this.#aim.point) {
        this.#scrolledAway.push(async () => {
          visited[index] = await this.#visit(seen, place);
          this.#unsettled.add(collect);
        });
      }
    };
    for (let start = 0; start < children.length; start += PARALLEL_NODES) {
      if (this.budget.isSpent()) {
        node.unread = true;
        break;
      }
      const batch = children.slice(start, start + PARALLEL_NODES);
      await Promise.all(batch.map((child, offset) => visit(child, start + offset)));
    }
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
    // Any of the others may show too, since nothing binds a child's place to its index.
    this.budget.cut = node.unread = true;
    const view = ownView(node, place);
    const hit = view && (await source.childAt(centre(view)));
    const middle = hit && (await trailUp(hit, { nodes: [source] }))?.nodes[1];
    const first = Math.max(0, ((await middle?.indexInParent()) ?? 0) - LIST_WINDOW / 2);
    const children = await Promise.all(
      span(first, Math.min(count, first + LIST_WINDOW) - 1).map((index) => source.child(index)),
    );
    return children.filter((child) => child !== undefined);
  }
}

/** What shows of a node, by its toolkit's own positions. */
function ownView({ box }: Node, { view, shift }: Place): Rect | undefined {
  const shown = box && intersect(box, view ?? box);
  return shown && moved(shown, { x: -shift.x, y: -shift.y });
}
