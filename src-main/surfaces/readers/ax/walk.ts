import { bottom, intersect, right, type Rect } from '../../../../src-shared/geometry.ts';
import type { Ref } from '../../desktop/macos/native/library.ts';
import type { CellRange, Part } from '../../reader.ts';
import { Budget, READ_LIMITS } from '../limits.ts';
import type { TreeNode } from '../tree/node.ts';
import { rowsOf } from '../tree/rows.ts';
import { describe, isRoomy, type Described, type Setting } from './describe.ts';
import type { Address } from './inspector.ts';
import { RowSearch } from './search.ts';
import { cellsIn } from './sheet.ts';

/** Of a table with more rows than this, only those that show are read. */
const MOST_ROWS = 100;
const MOST_SHEET_ROWS = 200;

/** A column holds the same cells as the rows do. */
const IGNORED = ['AXScrollBar', 'AXColumn', 'AXRuler'];
const LEAVES = ['AXStaticText', 'AXImage', 'AXTextField', 'AXTextArea', 'AXSecureTextField'];
/** One of these that lists no children draws its own content, or has none. */
const PLAIN_BOXES = ['AXGroup', 'AXUnknown', 'AXLayoutArea', 'AXScrollArea', 'AXSplitGroup'];

type Node = TreeNode<Address>;

/**
 * One walk through an app's tree, a question at a time, since the app answers them on one thread anyway. What shows is
 * read first, so a limit cuts off what is scrolled away. Toolbars come last, and take nothing from the content's budget.
 */
export class Walk {
  readonly pages: Ref[] = [];
  /** The item that is lit in the innermost open menu. */
  lit?: Node;
  readonly #setting: Setting;
  readonly #scrolledAway: (() => Promise<void>)[] = [];
  readonly #bars: Described[] = [];
  readonly #part?: Part;
  readonly #search?: RowSearch;
  #hasWaited = false;

  /** For a `part`, long tables are read beyond what shows. */
  constructor(setting: Setting, part?: Part) {
    this.#setting = setting;
    this.#part = part;
    this.#search = part && 'text' in part ? new RowSearch(setting.inspector, part.text) : undefined;
  }

  async from(roots: Ref[]): Promise<Node[]> {
    const nodes = await this.#visitAll(roots, undefined, undefined);
    await this.#finish();
    return nodes;
  }

  /** Reads all that lies below an element that is described already. */
  async below(described: Described): Promise<void> {
    const part = this.#part;
    await (part && 'cells' in part ? this.#openRange(described, part.cells) : this.#open(described, undefined));
    await this.#finish();
  }

  async #finish(): Promise<void> {
    // Each is read whole in its turn, so that a limit leaves whole rows and not many empty ones.
    this.#hasWaited = true;
    for (const visit of this.#scrolledAway) await visit();
    const forBars = { ...this.#setting, budget: new Budget() };
    for (const bar of this.#bars) await new Walk(forBars).below(bar);
    this.#setting.budget.cut ||= forBars.budget.cut;
  }

  async #openRange(sheet: Described, range: CellRange): Promise<void> {
    const cells = await this.#visitAll(await cellsIn(sheet.element, range, this.#setting), sheet, undefined);
    const placed = cells.filter(({ cell }) => cell);
    for (const cell of placed) cell.isWanted = range.top === range.bottom && range.left === range.right;
    sheet.node.children = rowsOf(sheet.node, placed);
  }

  async #visitAll(elements: Ref[], parent: Described | undefined, view: Rect | undefined): Promise<Node[]> {
    const nodes: Node[] = [];
    for (const element of elements) {
      if (!this.#setting.budget.take()) {
        if (parent) parent.node.unread = true;
        break;
      }
      const described = await describe(element, parent, this.#setting);
      const { node, axRole, isSelected, isWeb } = described;
      // A closed menu has all its items, but no size.
      if (IGNORED.includes(axRole) || (axRole === 'AXMenu' && !node.box)) continue;
      // Separators are menu items without a title.
      if (axRole === 'AXMenuItem' && !isWeb && node.name === '') continue;
      nodes.push(node);
      if (axRole === 'AXWebArea') this.pages.push(element);
      if (axRole === 'AXMenuItem' && isSelected && !isWeb) this.lit = node;

      const open = () => this.#open(described, node.clips || node.floats ? node.box : view);
      const shows = !view || node.floats || (node.box && !node.traits.offscreen && intersect(node.box, view));
      if (axRole === 'AXToolbar' && !isWeb) this.#bars.push(described);
      else if (shows || this.#hasWaited) await open();
      else this.#scrolledAway.push(open);
    }
    return nodes;
  }

  async #open(described: Described, view: Rect | undefined): Promise<void> {
    const { node, axRole, isSelected, isWeb } = described;
    const isClosedMenu = !isWeb && (axRole === 'AXMenuBarItem' || axRole === 'AXMenuItem') && !isSelected;
    const hasPills = axRole === 'AXTextField' && node.traits.value?.includes('\ufffc');
    if ((LEAVES.includes(axRole) && !hasPills) || node.traits.password || isClosedMenu) return;
    if (this.#setting.budget.isSpent()) return void (node.unread = true);
    const children = await this.#childrenOf(described);
    node.children = await this.#visitAll(children, described, view);
    if (!isWeb && (node.holds === 'item' || node.role === 'cell')) node.children = withoutTwins(node.children);
    if (isWeb && node.children.some((child) => isPinnedTo(node, child))) node.scrolls = true;
    this.#placeColumns(described);
    if (node.children.length === 0 && PLAIN_BOXES.includes(axRole) && isRoomy(node.box, isWeb)) node.unread = true;
  }

  async #childrenOf({ element, node, isWeb, table }: Described): Promise<Ref[]> {
    const { inspector, budget } = this.#setting;
    const isTable = node.holds === 'table' && !isWeb;
    const rows = isTable ? await inspector.count(element, 'AXRows') : 0;
    const attribute = rows > 0 ? 'AXRows' : 'AXChildren';
    const header = rows > 0 && table?.header ? [table.header] : [];
    const count = rows > 0 ? rows : this.#search ? await inspector.count(element, attribute) : 0;
    if (this.#search && count > MOST_ROWS) {
      const found = await this.#search.among(element, attribute, count);
      budget.cut ||= this.#search.budget.cut;
      node.hasOthers = true;
      return found;
    }
    if (rows > (table?.isSheet ? MOST_SHEET_ROWS : MOST_ROWS) && !this.#part) {
      budget.cut = true;
      const shown = await inspector.list(element, 'AXVisibleRows');
      node.unread = shown.length === 0;
      return [...header, ...shown];
    }
    const children = await inspector.list(element, attribute);
    if (children.length === READ_LIMITS.children) budget.cut = true;
    if (children.length < READ_LIMITS.children || this.#part) return [...header, ...children];
    const shown = await inspector.list(element, 'AXVisibleChildren');
    node.unread = shown.length === 0 || shown.length === READ_LIMITS.children;
    return node.unread ? children : shown;
  }

  /** A table's header and the rows of an older table have plain children, which do not say in which column they lie. */
  #placeColumns({ node, element, table, row }: Described): void {
    const { inspector } = this.#setting;
    const isHeader = table?.header && inspector.addressOf(table.header).id === inspector.addressOf(element).id;
    const index = isHeader ? 0 : row;
    if (index === undefined) return;
    for (const [column, child] of node.children.entries()) child.cell ??= { row: index, column };
  }
}

/**
 * Chromium gives a scroller no role of its own, and pins what is scrolled away to its edge. That is the only sign of one.
 * A rule has nothing to read, and text for screen readers is thin both ways.
 */
function isPinnedTo({ box: view, traits }: Node, { box, role, children, traits: { offscreen } }: Node): boolean {
  if (!view || !box || traits.offscreen || !offscreen || (!role && children.length === 0)) return false;
  const gaps =
    box.width > 1
      ? [box.y - view.y, bottom(view) - bottom(box)]
      : box.height > 1
        ? [box.x - view.x, right(view) - right(box)]
        : [];
  return gaps.some((gap) => Math.abs(gap) <= 1);
}

/** In Finder's columns, a file's icon has its name too. */
function withoutTwins(nodes: Node[]): Node[] {
  return nodes.filter(({ role, name }, index) => {
    const next = nodes[index + 1];
    return !((role === 'option' || role === 'text') && next?.role === role && next.name === name && nodes.length === 2);
  });
}
