import { intersect, type Rect } from '../../../../src-shared/geometry.ts';
import type { Ref } from '../../desktop/macos/native/library.ts';
import { READ_LIMITS } from '../limits.ts';
import type { TreeNode } from '../tree/node.ts';
import { describe, isRoomy, type Described, type Setting } from './describe.ts';
import type { Address } from './inspector.ts';

/** Of a table with more rows than this, only those that show are read. */
const MOST_ROWS = 100;

/** A column holds the same cells as the rows do. */
const IGNORED = ['AXScrollBar', 'AXColumn', 'AXRuler'];
const LEAVES = ['AXStaticText', 'AXImage', 'AXTextField', 'AXTextArea', 'AXSecureTextField'];
/** One of these that lists no children draws its own content, or has none. */
const PLAIN_BOXES = ['AXGroup', 'AXUnknown', 'AXLayoutArea', 'AXScrollArea', 'AXSplitGroup'];

type Node = TreeNode<Address>;

/**
 * One walk through an app's tree, a question at a time, since the app answers them on one thread anyway. What shows is
 * read first, so a limit cuts off what is scrolled away.
 */
export class Walk {
  readonly pages: Ref[] = [];
  /** The item that is lit in the innermost open menu. */
  lit?: Node;
  readonly #setting: Setting;
  readonly #scrolledAway: (() => Promise<void>)[] = [];

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  async from(roots: Ref[]): Promise<Node[]> {
    const nodes = await this.#visitAll(roots, undefined, undefined);
    for (const visit of this.#scrolledAway) await visit();
    return nodes;
  }

  /** Reads all that lies below an element that is described already. */
  async below(described: Described): Promise<void> {
    await this.#open(described, undefined);
    for (const visit of this.#scrolledAway) await visit();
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
      if (shows) await open();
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
    if (node.children.length === 0 && PLAIN_BOXES.includes(axRole) && isRoomy(node.box, isWeb)) node.unread = true;
  }

  async #childrenOf({ element, node, axRole, isWeb }: Described): Promise<Ref[]> {
    const { inspector, budget } = this.#setting;
    const isTable = !isWeb && (axRole === 'AXTable' || axRole === 'AXOutline');
    if (isTable && (await inspector.count(element, 'AXRows')) > MOST_ROWS) {
      budget.cut = true;
      const rows = await inspector.list(element, 'AXVisibleRows');
      node.unread = rows.length === 0;
      return [...(await inspector.query.elements(element, 'AXHeader')), ...rows];
    }
    const children = await inspector.list(element, 'AXChildren');
    if (children.length < READ_LIMITS.children) return children;
    budget.cut = true;
    const shown = await inspector.list(element, 'AXVisibleChildren');
    node.unread = shown.length === 0 || shown.length === READ_LIMITS.children;
    return node.unread ? children : shown;
  }
}
