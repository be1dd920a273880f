import type { Rect } from '../../../../../src-shared/geometry.ts';
import type { Boxes } from './boxes.ts';
import type { Dom } from './dom.ts';
import type { Clip } from './types.ts';

/** A positioned element escapes the clips of those ancestors that are not its containing block. */
export interface Clips {
  flow: Clip;
  /** The element that passes them on, and those that it got. */
  from?: { node: Element; position: string; outer: Clips };
  /** Worked out when a positioned element first needs them. */
  absolute?: Clip;
  fixed?: Clip;
}

export interface Clipping {
  /** The clip on the element itself, and those that it passes on to its children. */
  clipsAt: (node: Element) => { own: Clip; inner: Clips };
  /** The part of `box` that the clip leaves. */
  shownOf: (box: Rect, clip: Clip) => Rect | undefined;
  isOutOfReach: (node: Element, box: Rect, clip: Clip) => boolean;
  /** Along which axes a wheel moves its content. The root element stands for its document. */
  wheelAxes: (node: Element) => { x: boolean; y: boolean };
  scrolls: (node: Element) => boolean;
}

/** Tells what scrollers clip, and what scrolling could show. */
export function clipping(
  {
    styleOf,
    displayOf,
    boxOf,
    viewportOf,
    parentOf,
    ancestry,
    frameOf,
    isRoot,
    scrollerOf,
    scaleOf,
    isTag,
    placed,
  }: Dom,
  { overlap, area, isSpeck }: Boxes,
): Clipping {
  const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
  const meets = (a: Rect, b: Rect) => area(overlap(a, b)) > 0;

  const known = new Map<Element, { own: Clip; inner: Clips }>();
  function clipsAt(node: Element): { own: Clip; inner: Clips } {
    let clips = known.get(node);
    if (!clips) {
      const parent = parentOf(node);
      clips = clipsWithin(node, parent ? clipsAt(parent).inner : clipsOfPage(node));
      known.set(node, clips);
    }
    return clips;
  }

  function clipsOfPage(root: Element): Clips {
    const viewport = viewportOf(root.ownerDocument);
    const frame = frameOf(root.ownerDocument);
    const outer = frame && clipsAt(frame).own;
    const isLost = outer && isOutOfReach(frame, viewport, outer);
    const box = outer ? overlap(viewport, outer.box) : viewport;
    const collapsed = outer?.collapsed ?? false;
    return {
      flow: { box, collapsed, reach: isLost ? NOWHERE : scrollAreaOf(root, viewport), scroller: { node: root, outer } },
      fixed: { box, collapsed, reach: isLost ? NOWHERE : viewport, scroller: outer?.scroller },
    };
  }

  function clipFor(position: 'absolute' | 'fixed', clips: Clips): Clip {
    const { flow, from } = clips;
    if (!from) return clips[position] ?? flow;
    if (position === 'absolute' && from.position !== 'static') return flow;
    return (clips[position] ??= holdsFixed(from.node) ? flow : clipFor(position, from.outer));
  }

  const isMoved = (node: Element) => styleOf(node).transform !== 'none' || styleOf(node).translate !== 'none';

  const holdsFixed = (node: Element) =>
    isMoved(node) ||
    /transform/.test(styleOf(node).willChange) ||
    /paint|layout|strict|content/.test(styleOf(node).contain) ||
    (styleOf(node).filter !== 'none' && !isRoot(node));

  function clipsWithin(node: Element, outer: Clips): { own: Clip; inner: Clips } {
    const style = styleOf(node);
    const position = style.getPropertyValue('position');
    let own = outer.flow;
    if (position === 'fixed' || position === 'absolute') {
      // A modal dialog or a popover is drawn over the whole page, wherever it stands in the document.
      const isOnTop = node.matches('dialog:modal') || node.hasAttribute('popover');
      own = clipFor(position, isOnTop ? clipsAt(node.ownerDocument.documentElement).inner : outer);
    }
    if (position === 'absolute' && /^rect\((\dpx),? \1,? \1,? \1\)$/.test(style.clip))
      own = { ...own, collapsed: true };
    const flow = clipsItself(node) && style.getPropertyValue('overflow') !== 'visible' ? clipTo(node, own) : own;
    return { own, inner: { flow, from: { node, position, outer } } };
  }

  /** The overflow of the root, or else of the body, belongs to the viewport. */
  function clipsItself(node: Element): boolean {
    if (isTag(node, 'body')) return styleOf(node.ownerDocument.documentElement).overflow !== 'visible';
    return !isTag(node, 'html') && !['inline', 'contents'].includes(displayOf(node));
  }

  function clipTo(node: Element, outer: Clip): Clip {
    const { overflowX, overflowY } = styleOf(node);
    const opened = ({ x, y, width, height }: Rect) => ({
      ...(overflowX === 'visible' ? { x: -1e9, width: 2e9 } : { x, width }),
      ...(overflowY === 'visible' ? { y: -1e9, height: 2e9 } : { y, height }),
    });
    const own = node.getBoundingClientRect();
    const collapsed = outer.collapsed || isSpeck(opened(own));
    const edges = opened(placed(own, node.ownerDocument));
    const box = overlap(outer.box, edges);
    if (overflowX === 'clip' || overflowY === 'clip') {
      return { ...outer, box, collapsed, reach: overlap(outer.reach, edges) };
    }
    const reach = isOutOfReach(node, edges, outer) ? NOWHERE : scrollAreaOf(node, edges);
    return { box, collapsed, reach, scroller: { node, outer } };
  }

  /** Content that runs from the right or from the bottom is scrolled the other way, so there both ways count. */
  function scrollAreaOf(node: Element, box: Rect): Rect {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scrollerOf(node);
    if (scrollWidth <= clientWidth && scrollHeight <= clientHeight) return box;
    const { direction, writingMode, flexFlow } = styleOf((isRoot(node) && node.ownerDocument.body) || node);
    const isReversed = /reverse/.test(flexFlow) || writingMode !== 'horizontal-tb';
    const scale = scaleOf(node);
    const along = (start: number, size: number, scrolled: number, more: number, isTwoWay: boolean) =>
      isTwoWay ? [start - more * scale, size + 2 * more * scale] : [start - scrolled * scale, size + more * scale];
    const [x, width] = along(
      box.x,
      box.width,
      scrollLeft,
      scrollWidth - clientWidth,
      isReversed || direction === 'rtl',
    );
    const [y, height] = along(box.y, box.height, scrollTop, scrollHeight - clientHeight, isReversed);
    return { x, y, width, height } as Rect;
  }

  /** Some pages scroll by moving a long box with a script. What lies in such a box is in reach while part of it is. */
  function isOutOfReach(node: Element, box: Rect, { reach }: Clip): boolean {
    if (meets(box, reach) || area(box) === 0) return false;
    return !ancestry(node).some((outer) => isMoved(outer) && meets(boxOf(outer), reach) && meets(boxOf(outer), box));
  }

  function shownOf(box: Rect, clip: Clip): Rect | undefined {
    const shown = overlap(box, clip.box);
    return area(shown) > 0 ? shown : undefined;
  }

  function wheelAxes(node: Element): { x: boolean; y: boolean } {
    const { body } = node.ownerDocument;
    const { overflowX, overflowY } = styleOf(isRoot(node) && body && !clipsItself(body) ? body : node);
    const moving = isRoot(node) ? /auto|scroll|visible/ : /auto|scroll/;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = scrollerOf(node);
    return {
      x: moving.test(overflowX) && scrollWidth > clientWidth + 1,
      y: moving.test(overflowY) && scrollHeight > clientHeight + 1,
    };
  }

  const scrolls = (node: Element) =>
    clipsAt(node).inner.flow.scroller?.node === node && Object.values(wheelAxes(node)).includes(true);

  return { clipsAt, shownOf, isOutOfReach, wheelAxes, scrolls };
}
