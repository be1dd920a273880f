import type { Mapping, Point, Rect } from '../../../../../src-shared/geometry.ts';
import type { Screen, View } from './types.ts';

type Tags = HTMLElementTagNameMap;

/** The computed style of an element, with those properties at hand that are asked of nearly every one. */
interface Style {
  all: CSSStyleDeclaration;
  display: string;
  visibility?: string;
  cursor?: string;
}

export interface Dom {
  isElement: (node: Node) => node is Element;
  isText: (node: Node) => node is Text;
  isTag: <Name extends keyof Tags>(node: Element, name: Name) => node is Tags[Name];
  styleOf: (node: Element) => CSSStyleDeclaration;
  displayOf: (node: Element) => string;
  cursorOf: (node: Element) => string;
  isVisible: (node: Element) => boolean;
  childrenOf: (node: Element) => Node[];
  /** It and all in it are not drawn, although they take room. */
  isSeeThrough: (node: Element) => boolean;
  isRoot: (node: Element) => boolean;
  /** The element that it is drawn in, within its document. */
  parentOf: (node: Element) => Element | undefined;
  /** The same, and for the root of a frame's document that frame. */
  outerOf: (node: Element) => Element | undefined;
  /** The node and those that it is drawn in, up to its document's root. */
  ancestry: (node: Element) => Element[];
  /** The same, through the frames around it. */
  framedAncestry: (node: Element) => Element[];
  /** The node and all that are drawn in it, through shadow roots and frames. */
  descendants: (node: Element) => Element[];
  /** Takes a box from a document's own coordinates to those of the answer. */
  placed: (box: Rect, page: Document) => Rect;
  boxOf: (node: Element) => Rect;
  viewportOf: (page: Document) => Rect;
  pageIn: (node: Element) => Document | null | undefined;
  frameOf: (page: Document) => Element | undefined;
  isForeignFrame: (node: Element) => boolean;
  /** How large one of its CSS pixels is in the answer's coordinates. */
  scaleOf: (node: Element) => number;
  /** From the inside of a frame or a scroller to the answer's coordinates. */
  mappingOf: (node: Element) => Mapping;
  /** The element that holds its scroll position. */
  scrollerOf: (node: Element) => Element;
  /** Call this after scrolling, which may have moved frames. */
  forgetPlaces: () => void;
  /** The innermost element at a point. With `page`, the innermost of that document. */
  hitAt: (point: Point, page?: Document) => Element | undefined;
  /** All the elements of a document at a point, from the top down. */
  stackAt: (point: Point, page: Document) => Element[];
  focus: Element | undefined;
}

/**
 * Finds the way through shadow roots and frames, and tells where things are. Undefined if the page's place on the screen
 * cannot be told. Nodes are told apart by name, because each frame has classes of its own.
 */
export function dom(screen: Screen | undefined, hasKeys = document.hasFocus()): Dom | undefined {
  const top = screen ? placeIn(screen) : { x: 0, y: 0, scale: 1 };

  /**
   * No browser tells a page where its viewport is. It is taken to fill the window below the toolbars, and where the
   * sizes say otherwise (a side panel, docked developer tools, a pinch), there is no answer rather than a wrong one.
   */
  function placeIn({ bounds, densities }: Screen): View | undefined {
    const MOST = { border: 8, toolbars: 220 };
    const unit = Math.max(1, bounds.width / outerWidth);
    if (Math.abs((visualViewport?.scale ?? 1) - 1) > 0.01) return undefined;
    for (const density of densities) {
      const scale = devicePixelRatio / density;
      const border = (bounds.width - innerWidth * scale) / 2;
      const toolbars = bounds.height - border - innerHeight * scale;
      const fits = (size: number, most: number) => size >= -scale && size <= most * unit;
      if (fits(border, MOST.border) && fits(toolbars, MOST.toolbars)) {
        return { x: bounds.x + border, y: bounds.y + toolbars, scale };
      }
    }
    return undefined;
  }

  const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
  const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
  const isTag = <Name extends keyof Tags>(node: Element, name: Name): node is Tags[Name] => node.localName === name;

  // Each reading of a property has the browser work it out again.
  const styles = new Map<Element, Style>();
  function known(node: Element): Style {
    let style = styles.get(node);
    if (!style) {
      const all = getComputedStyle(node);
      style = { all, display: all.getPropertyValue('display'), visibility: undefined, cursor: undefined };
      styles.set(node, style);
    }
    return style;
  }
  const styleOf = (node: Element) => known(node).all;
  const displayOf = (node: Element) => known(node).display;
  const cursorOf = (node: Element) => (known(node).cursor ??= styleOf(node).getPropertyValue('cursor'));
  const isVisible = (node: Element) =>
    (known(node).visibility ??= styleOf(node).getPropertyValue('visibility')) === 'visible';

  /** A form's field can shadow any of its properties, and these could then lead round in a circle. */
  const getter = <Value>(kind: object, name: string) =>
    (Object.getOwnPropertyDescriptor(kind, name) as { get: (this: Node) => Value | null }).get;
  const nextOf = getter<ChildNode>(Node.prototype, 'nextSibling');
  const parentNodeOf = getter<Node>(Node.prototype, 'parentNode');
  const slotOf = getter<Element>(Element.prototype, 'assignedSlot');

  /** The children that are drawn in it. */
  function childrenOf(node: Element): Node[] {
    if (isTag(node, 'details') && !node.open) return Array.from(node.querySelectorAll(':scope > summary'));
    const children = isTag(node, 'slot') ? node.assignedNodes() : [];
    if (children.length > 0) return children;
    for (let child = (node.shadowRoot ?? node).firstChild; child; child = nextOf.call(child)) children.push(child);
    return children;
  }

  // A see-through input usually lies over a drawn one, and takes its clicks.
  const isSeeThrough = (node: Element) =>
    styleOf(node).getPropertyValue('opacity') === '0' && !node.matches('input, select, textarea');

  const isRoot = (node: Element) => node === node.ownerDocument.documentElement;
  const frameOf = (page: Document) => (page === document ? undefined : (page.defaultView?.frameElement ?? undefined));

  function parentOf(node: Element): Element | undefined {
    const parent = slotOf.call(node) ?? parentNodeOf.call(node);
    return parent && isElement(parent)
      ? parent
      : parent?.nodeType === Node.DOCUMENT_FRAGMENT_NODE
        ? (parent as ShadowRoot).host
        : undefined;
  }
  const outerOf = (node: Element) => parentOf(node) ?? frameOf(node.ownerDocument);

  const chainBy = (step: typeof parentOf) => (node: Element) => {
    const chain = [];
    for (let next: Element | undefined = node; next; next = step(next)) chain.push(next);
    return chain;
  };

  function scaleOf(node: Element): number {
    const [drawn, laidOut] = [node.getBoundingClientRect().width, (node as HTMLElement).offsetWidth];
    // The second width is rounded, which must not count as a transform.
    const own = Math.abs(drawn - laidOut) >= 1 && !isRoot(node) ? drawn / laidOut || 1 : 1;
    return own * viewOf(node.ownerDocument).scale;
  }

  function mappingOf(node: Element): Mapping {
    const [box, scale] = [boxOf(node), scaleOf(node)];
    const padding = (side: string) => parseFloat(styleOf(node).getPropertyValue(`padding-${side}`));
    const width = Math.max(1, node.clientWidth - padding('left') - padding('right'));
    const height = Math.max(1, node.clientHeight - padding('top') - padding('bottom'));
    const x = box.x + (node.clientLeft + padding('left')) * scale;
    const y = box.y + (node.clientTop + padding('top')) * scale;
    return { area: { x, y, width: width * scale, height: height * scale }, size: { width, height } };
  }

  const views = new Map<Document, View>();
  function viewOf(page: Document): View {
    if (page === document) return top!;
    if (!views.has(page)) {
      const { area, size } = mappingOf(frameOf(page)!);
      views.set(page, { x: area.x, y: area.y, scale: area.width / size.width });
    }
    return views.get(page)!;
  }

  function placed({ x, y, width, height }: Rect, page: Document): Rect {
    const view = viewOf(page);
    const { scale } = view;
    return { x: view.x + x * scale, y: view.y + y * scale, width: width * scale, height: height * scale };
  }

  const boxOf = (node: Element): Rect => placed(node.getBoundingClientRect(), node.ownerDocument);

  function viewportOf(page: Document): Rect {
    const { innerWidth: width, innerHeight: height } = page.defaultView!;
    return placed({ x: 0, y: 0, width, height }, page);
  }

  /** Null for a frame from another site, and undefined for what is no frame. */
  const pageIn = (node: Element) => (node as Partial<HTMLIFrameElement>).contentDocument;

  function descendants(node: Element): Element[] {
    const inner = pageIn(node)?.documentElement;
    return [node, ...(inner ? [inner] : childrenOf(node).filter(isElement)).flatMap(descendants)];
  }

  /** Follows `pick` down through shadow roots, and through frames unless it is to stay in one `page`. */
  function innermost(pick: (root: DocumentOrShadowRoot, page: Document) => Element | null, page?: Document) {
    let node = pick(page ?? document, page ?? document);
    while (node) {
      const root = node.shadowRoot ?? (page ? undefined : pageIn(node));
      const inner = root && pick(root, pageIn(node) ?? node.ownerDocument);
      if (!inner || inner === node) break;
      node = inner;
    }
    return node ?? undefined;
  }

  function local(point: Point, page: Document): [number, number] {
    const { x, y, scale } = viewOf(page);
    return [(point.x - x) / scale, (point.y - y) / scale];
  }

  /** Nothing in the page has the focus while the address bar or another window has it. */
  const focus = hasKeys ? innermost((root) => root.activeElement) : undefined;

  return (
    top && {
      isElement,
      isText,
      isTag,
      isRoot,
      childrenOf,
      parentOf,
      outerOf,
      descendants,
      pageIn,
      frameOf,
      focus,
      styleOf,
      displayOf,
      cursorOf,
      isVisible,
      isSeeThrough,
      placed,
      boxOf,
      viewportOf,
      scaleOf,
      mappingOf,
      ancestry: chainBy(parentOf),
      framedAncestry: chainBy(outerOf),
      isForeignFrame: (node) => pageIn(node) === null && node.matches('iframe, frame'),
      scrollerOf: (node) => (isRoot(node) && node.ownerDocument.scrollingElement) || node,
      forgetPlaces: () => views.clear(),
      hitAt: (point, only) => innermost((root, page) => root.elementFromPoint(...local(point, page)), only),
      stackAt: (point, page) => page.elementsFromPoint(...local(point, page)),
    }
  );
}
