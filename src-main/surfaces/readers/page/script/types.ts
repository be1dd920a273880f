import type { Mapping, Point, Rect } from '../../../../../src-shared/geometry.ts';
import type { Container, ElementAction, Element as ReaderElement } from '../../../reader.ts';

/** A node as it travels in JSON, where its parent is that container's ref. */
type Flat<Kind> = Omit<Kind, 'ref' | 'parent' | 'range' | 'glyphs'> & { ref: string; parent?: string };

export type PageElement = Flat<ReaderElement>;
export type PageContainer = Flat<Container>;

/** A frame from another origin, which the script cannot enter. */
export interface PageFrame {
  ref: string;
  parent?: string;
  /** How many of the answer's elements come before it. */
  after: number;
  /** From its own viewport to the answer's coordinates. */
  mapping: Mapping;
  visible?: Rect;
}

export type Question =
  | { ask: 'read'; selector?: string }
  /** Only what a node holds, or whatever holds a text, in view or not. */
  | { ask: 'read'; ref: string }
  | { ask: 'read'; text: string }
  | { ask: 'focused' }
  | { ask: 'at'; point: Point }
  | { ask: 'refresh'; ref: string }
  | { ask: 'range'; ref: string; part: string; start: number; inValue: boolean }
  /** `part` is the part of a frame to scroll to. */
  | { ask: 'act'; ref: string; action: ElementAction; part?: Rect }
  /** How much shows of each of these parts of a frame. */
  | { ask: 'visible'; ref: string; parts: Rect[] };

/** The browser window around the page. */
export interface Screen {
  bounds: Rect;
  /** How many device pixels one point may be. The page works out which of these fits. */
  densities: number[];
}

export interface Input {
  question: Question;
  /** With it, positions are screen points. Without it, they are CSS pixels of the viewport. */
  screen?: Screen;
  limits: { ms: number; pageElements: number; valueChars: number };
}

/** Empty where the page cannot answer. A question about one node gives one element or one frame. */
export interface Answer {
  elements?: PageElement[];
  /** Each comes after its parent. */
  containers?: PageContainer[];
  frames?: PageFrame[];
  url?: string;
  cut?: true;
  unread?: Rect[];
  /** The box of a range, or where a node lies after it was scrolled to. */
  box?: Rect;
  parts?: (Rect | null)[];
  accepted?: true;
}

/** Where a document's viewport lies in the answer's coordinates, and how much it is enlarged. */
export interface View extends Point {
  scale: number;
}

export interface Gap {
  /** The source has some there. */
  isSpaced: boolean;
  /** What of it the page keeps as it is, as it does in code. */
  kept: string;
}

/** A text node that is drawn. */
export interface Piece {
  node: Text;
  text: string;
  box: Rect;
  /** The white space that comes before it, as far as that is drawn. */
  gap: Gap;
}

/** What can be seen at some place. */
export interface Clip {
  box: Rect;
  /** All that scrolling could bring into `box`. */
  reach: Rect;
  /** A box around it has no size, so no scrolling would show it. */
  collapsed: boolean;
  /** The nearest box or document whose scrolling moves what lies here, and the clip on that one. */
  scroller?: { node: Element; outer?: Clip };
}

/** An element of the answer, with the parts of the DOM that it came from. */
export interface Entry {
  element: PageElement;
  node: Element;
  /** The innermost box that holds it. */
  holder: Element | undefined;
  pieces: Piece[];
  clip: Clip;
  /** No scrolling could bring it into view. */
  isOutOfReach?: boolean;
  /** It keeps the place of a frame from another origin. */
  isFrame?: true;
}
