import type { Point, Rect } from '../../../../src-shared/geometry.ts';
import type { ContainerRole, Element, ElementAction, Item, Part, QuietAction, Reading, Role } from '../../reader.ts';
import type { Window } from '../../surface.ts';

export type Traits = Omit<
  Element,
  'cell' | 'ref' | 'role' | 'text' | 'box' | 'visible' | 'parent' | 'range' | 'glyphs'
> & {
  /** The toolkit says that the node does not show, whatever its box. */
  offscreen?: true;
};

/** One node of an accessibility tree, in words that no platform owns. */
export interface TreeNode<Address> {
  ref: string;
  /** Finds the node that draws this one's text. */
  address: Address;
  /** Absent for what only holds other nodes. */
  role?: Role;
  /** What it is as a container, where it is more than a group. */
  holds?: ContainerRole;
  name: string;
  /** Its tooltip or description, which names it if nothing else does. */
  hint?: string;
  /** Where it lies in the nearest table, if it is a cell. */
  cell?: Element['cell'];
  isSheet?: boolean;
  /** It is given even if it says nothing. */
  isWanted?: boolean;
  /** An editor whose paragraphs make up its value, and whose headings and cells are listed after it. */
  isOutlined?: boolean;
  /** Its spaces and line breaks are drawn as they are. */
  isPreformatted?: boolean;
  /** Absent where the node has no place of its own. */
  box?: Rect;
  traits: Traits;
  children: TreeNode<Address>[];
  /** It has other children that were left out, because the question was not about them. */
  hasOthers?: boolean;
  /** It may show something that neither it nor its children tell. */
  unread?: boolean;
  modal?: boolean;
  /** Shows only the part of its children that lies in its box. */
  clips?: boolean;
  /** Absent where the toolkit does not say. A node that clips then scrolls if its content sticks out. */
  scrolls?: boolean;
  /** A menu or popup: it lies over the rest of the window, and nothing around it clips it. */
  floats?: boolean;
  /** Shares a line of text with its neighbours. */
  inline?: boolean;
  /** Its children come in reading order already, as those of a web page do. */
  ordered?: boolean;
  /** Names a control that lies elsewhere. */
  isLabel?: boolean;
  /** Has no control's role, but reacts to a click. */
  clickable?: boolean;
}

/** Says that `text`, which the node at `address` draws, starts at `start` in an element's text or value. */
export interface Span<Address> {
  address: Address;
  text: string;
  start: number;
}

/** An Element as plain data, which can leave a worker. */
export interface TreeElement<Address> extends Omit<Element, 'range'> {
  ref: string;
  spans: Span<Address>[];
  valueSpans: Span<Address>[];
}

export interface TreeReading<Address> extends Omit<Reading, 'elements'> {
  elements: TreeElement<Address>[];
}

/** A platform's side of a tree reader, which runs in a worker. Every method ends by its own time limit. */
export interface Tree<Address> {
  read(window: Window): Promise<TreeReading<Address> | undefined>;
  readPart(window: Window, part: Part): Promise<TreeReading<Address> | undefined>;
  readAround(window: Window, ref: string, area: Rect): Promise<TreeReading<Address> | undefined>;
  focused(window: Window): Promise<TreeElement<Address> | undefined>;
  at(window: Window, point: Point): Promise<TreeElement<Address> | undefined>;
  refresh(window: Window, ref: string): Promise<TreeElement<Address> | undefined>;
  /** Begins to keep a copy of a field's text, under a key of the caller's. */
  mirror?(window: Window, ref: string, key: string): Promise<void>;
  mirroredText?(key: string): Promise<string | undefined>;
  endMirror?(key: string): Promise<void>;
  /** The actions that a node of this window offers now. */
  offers(window: Window, ref: string): Promise<ElementAction['kind'][]>;
  /** Sends an action that the node has just offered. */
  act(window: Window, ref: string, action: ElementAction): Promise<boolean>;
  itemsOf(window: Window, ref: string | undefined): Promise<Item[]>;
  refreshItem(window: Window, ref: string): Promise<Item | undefined>;
  actQuietly(window: Window, action: QuietAction): Promise<boolean>;
  /** The box of `text.slice(start, end)`, if the node still draws `text`. */
  range(address: Address, text: string, start: number, end: number): Promise<Rect | undefined>;
  /** Lets go of all that it holds outside the worker's own memory. */
  close(): Promise<void>;
}

export const isControl = (role: Role | undefined): boolean =>
  role !== undefined && role !== 'text' && role !== 'heading' && role !== 'image';

/** The node and all below it, parents first. */
export function* subtree<Address>(node: TreeNode<Address>): Generator<TreeNode<Address>> {
  yield node;
  for (const child of node.children) yield* subtree(child);
}

export const allNodes = <Address>(roots: TreeNode<Address>[]): TreeNode<Address>[] =>
  roots.flatMap((root) => [...subtree(root)]);
