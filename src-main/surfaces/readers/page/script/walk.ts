import type { Rect } from '../../../../../src-shared/geometry.ts';
import type { Role } from '../../../reader.ts';
import type { Tools } from './tools.ts';
import type { Clip, Entry, Gap, Input, PageElement, Piece } from './types.ts';

export interface Walked {
  entries: Entry[];
  unread: Rect[];
  cut: boolean;
  hasFound: boolean;
}

/**
 * `whole`: all that a person could see. `part`: the same, but the root counts as drawn, since input reaches it even if it
 * is hidden. `beside`: only whether the root holds anything other than that child.
 */
export type Extent = 'whole' | 'part' | { beside: Element };

/** The text and controls in `root`, in the order of the document. */
export function walk(tools: Tools, root: Element, limits: Input['limits'], extent: Extent): Walked {
  const { styleOf, isVisible, isTag, roleOf, isControl, boxOf, clipsAt, shownOf, union, area } = tools;
  /** A clickable box with more text than this is a region of the page, not a button. */
  const BUTTON_CHARS = 200;
  const EMBEDDED = new Set(['iframe', 'frame', 'canvas', 'embed', 'object']);
  const NODES_PER_CLOCK = 64;
  const started = performance.now();
  const result: Walked = { entries: [], unread: [], cut: false, hasFound: false };
  const beside = typeof extent === 'object' ? extent.beside : undefined;
  const isHiddenRoot = extent === 'part' && clipsAt(root).own.collapsed;
  const isCollapsed = (clip: Clip) => clip.collapsed && !isHiddenRoot;
  let count = 0;
  let visited = 0;
  let elapsed = 0;
  /** Once a limit is near, only what is in view is read. Once that too has run out, the walk ends. */
  let stage: 'all' | 'in view' | 'ended' = 'all';

  /** Takes entries in order. The line stays open until something that is not inline ends it. */
  interface Sink {
    entries: Entry[];
    line: { pieces: Piece[]; controls: Entry[]; start?: { owner: Element; index: number }; hasWords?: boolean };
    gap: Gap;
  }
  const NO_GAP: Gap = { isSpaced: false, kept: '' };
  const newSink = (): Sink => ({ entries: [], line: { pieces: [], controls: [] }, gap: NO_GAP });

  function newEntry(
    element: PageElement,
    node: Element,
    holder: Element | undefined,
    clip: Clip,
    pieces: Piece[],
  ): Entry {
    const isOutOfReach = tools.isOutOfReach(node, element.box, clip);
    count++;
    result.hasFound ||= !isOutOfReach;
    return { element, node, holder, pieces, clip, isOutOfReach };
  }

  /** A line is named by where it starts, so it keeps its ref when the page puts other words there. */
  function endLine(sink: Sink): void {
    const { pieces, controls, start, hasWords } = sink.line;
    if (start && (hasWords || controls.every(({ element }) => element.guess && element.role === 'image'))) {
      const { owner, index } = start;
      const box = pieces.map((piece) => piece.box).reduce(union);
      const clip = clipsAt(owner).inner.flow;
      if (stage === 'all' || shownOf(box, clip)) {
        const ref = `${tools.refOf(owner)}.${index}`;
        const element: PageElement = { ref, role: 'text', text: tools.join(pieces), box, can: ['scrollTo'] };
        sink.entries.push(newEntry(element, owner, holderOf(owner, pieces), clip, pieces));
      }
    }
    if (pieces.length + controls.length === 0) return;
    sink.entries.push(...controls);
    sink.line = { pieces: [], controls: [] };
  }

  function endBlock(sink: Sink): void {
    endLine(sink);
    sink.gap = NO_GAP;
  }

  function holderOf(owner: Element, pieces: Piece[]): Element {
    if (pieces.length === 1) return owner;
    const ends = [pieces[0]!, pieces.at(-1)!].map(({ node }) =>
      tools.ancestry(node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot).host),
    );
    return ends[0]!.find((outer) => ends[1]!.includes(outer)) ?? owner;
  }

  function addText(node: Text, owner: Element, index: number, sink: Sink): void {
    const { data } = node;
    const isDrawn = /\S/.test(data) && !isCollapsed(clipsAt(owner).inner.flow) && isVisible(owner);
    const piece = isDrawn && !tools.isMasked(owner) && tools.pieceOf(node, owner, sink.gap);
    sink.gap = tools.widen(piece ? NO_GAP : sink.gap, data.slice(data.trimEnd().length), owner);
    if (!piece) return;
    sink.line.pieces.push(piece);
    sink.line.start ??= { owner, index };
    sink.line.hasWords ||= /[\p{L}\p{N}]/u.test(piece.text);
    if (beside && sink.line.hasWords) endLine(sink);
  }

  function mustEnd(): boolean {
    if (++visited % NODES_PER_CLOCK === 0) elapsed = performance.now() - started;
    if (count >= limits.pageElements * 2 || elapsed > limits.ms) stage = 'ended';
    else if (count >= limits.pageElements || elapsed > limits.ms / 2) stage = 'in view';
    result.cut ||= stage !== 'all';
    return stage === 'ended' || (beside !== undefined && result.hasFound);
  }

  function visitChildren(node: Element, sink: Sink, muted: boolean): void {
    if (tools.displayOf(node) !== 'inline' && styleOf(node).getPropertyValue('content-visibility') === 'hidden') return;
    const children = tools.childrenOf(node);
    for (let index = 0; index < children.length && !mustEnd(); index++) {
      const child = children[index]!;
      if (child === beside) continue;
      if (tools.isElement(child)) visit(child, sink, muted);
      else if (tools.isText(child) && !muted) addText(child, node, index, sink);
    }
  }

  /** Nothing in it can be in view: neither what overflows it, nor anything that is positioned apart from it. */
  function isAway(node: Element): boolean {
    const { x, y, width, height } = node.getBoundingClientRect();
    const whole = { x, y, width: Math.max(width, node.scrollWidth), height: Math.max(height, node.scrollHeight) };
    if (area(whole) === 0 || shownOf(tools.placed(whole, node.ownerDocument), clipsAt(node).own)) return false;
    const mayEscape = (inner: Element) =>
      inner.shadowRoot !== null || isTag(inner, 'slot') || /fixed|absolute/.test(getComputedStyle(inner).position);
    return !node.shadowRoot && !Array.prototype.some.call(node.querySelectorAll('*'), mayEscape);
  }

  /** `muted`: inside a label, whose words its control carries already. */
  function visit(node: Element, sink: Sink, muted: boolean): void {
    const display = tools.displayOf(node);
    const isAskedFor = node === root && extent === 'part';
    if (display === 'none' || (tools.isSeeThrough(node) && !isAskedFor)) return;
    const isInline = /^(inline|contents|ruby)/.test(display) && !isTag(node, 'br');
    if (!isInline) endBlock(sink);
    if (stage !== 'all' && isAway(node)) return;
    const labelled = isTag(node, 'label') ? node.control : null;
    const control = labelled && isStoodInFor(labelled) ? labelled : node;
    const role = roleOf(control) ?? roleByLooks(node);

    if (EMBEDDED.has(node.localName)) visitEmbedded(node, sink, isAskedFor);
    else if (role || tools.looksClickable(node)) visitControl({ node, control, role, isInline }, sink);
    else visitChildren(node, sink, muted || (labelled !== null && isNamedBy(labelled, node)));
    if (!isInline) endBlock(sink);
  }

  function roleByLooks(node: Element): Role | undefined {
    if (tools.handleAt(node) !== undefined) return 'slider';
    return EMBEDDED.has(node.localName) || !tools.isIcon(node) ? undefined : 'image';
  }

  /** Pages hide a checkbox and draw its label in its place. */
  const isStoodInFor = (control: Element) =>
    isTag(control, 'input') &&
    ['checkbox', 'radio', 'file'].includes(control.type) &&
    tools.labelsOf(control).length > 0 &&
    tools.isSpeck(control.getBoundingClientRect());

  const isNamedBy = (control: Element, label: Element) =>
    area(boxOf(control)) > 0 && tools.givenName(control).includes(tools.tidy(tools.wordsIn(label)));

  function visitEmbedded(node: Element, sink: Sink, isAskedFor: boolean): void {
    const [box, clip] = [boxOf(node), clipsAt(node).own];
    const page = tools.pageIn(node)?.documentElement;
    if (!isAskedFor && (isCollapsed(clip) || tools.isSpeck(node.getBoundingClientRect()) || !isVisible(node))) return;
    endLine(sink);
    if (page) visit(page, sink, false);
    else if (tools.isForeignFrame(node)) {
      const element: PageElement = { ref: tools.refOf(node), role: 'image', text: '', box };
      sink.entries.push({ ...newEntry(element, node, tools.outerOf(node), clip, []), isFrame: true });
    } else leaveUnread(box, clip);
  }

  function leaveUnread(box: Rect, clip: Clip): void {
    const shown = shownOf(box, clip);
    if (shown) result.unread.push(shown);
  }

  /** An iterator over the list would cost more than the boxes. */
  function partsOf(node: Element): Rect[] {
    const list = node.getClientRects();
    const parts = [];
    for (let i = 0; i < list.length; i++) parts.push(tools.placed(list.item(i)!, node.ownerDocument));
    return parts;
  }

  interface Candidate {
    node: Element;
    /** The node itself, or the hidden input that it stands in for. */
    control: Element;
    /** Absent for what only looks clickable. */
    role: Role | undefined;
    isInline: boolean;
  }

  function visitControl({ node, control, role, isInline }: Candidate, sink: Sink): void {
    if (node === control && isStoodInFor(node)) return;
    const { own } = clipsAt(node);
    const content = newSink();
    content.gap = sink.gap;
    if (!isTag(node, 'textarea') && node.localName !== 'svg') visitChildren(node, content, false);
    endLine(content);
    const nested = content.entries.filter(({ element, isFrame }) => isFrame ?? isControl(element.role));
    const captions = content.entries.filter(({ element, isFrame }) => !isFrame && !isControl(element.role));
    const words = captions.filter(({ element }) => element.role !== 'image');
    const said = (words.length > 0 ? words : captions)
      .map(({ element }) => element.text.trim())
      .join(' ')
      .trim();
    const box = tools.widestLine(partsOf(node)) ?? content.entries[0]?.element.box;
    const isRegion = (!role || role === 'heading') && (nested.length > 0 || (!role && said.length > BUTTON_CHARS));
    if (isRegion || !box || isCollapsed(own) || !isVisible(node)) {
      if (role === 'field' || content.entries.length === 0) return;
      endLine(sink);
      if (role === 'heading') for (const { element } of words) element.role = 'heading';
      sink.entries = sink.entries.concat(content.entries);
      return;
    }

    const kind = !role || (role === 'image' && tools.looksClickable(node)) ? 'button' : role;
    const state = isControl(kind) ? tools.traitsOf(control, kind) : {};
    if (kind === 'slider') state.value ??= tools.handleAt(node);
    if (state.value && state.value.length > limits.valueChars) {
      state.value = state.value.slice(0, limits.valueChars);
      result.cut = true;
      leaveUnread(box, own);
    }
    const text = tools.nameOf(control, kind === 'field' || isTag(node, 'select') ? '' : said);
    const mayBeIcon = !text && ['button', 'link', 'image'].includes(kind);
    const guess = mayBeIcon
      ? (captions.find(({ element }) => element.guess)?.element.guess ?? tools.guessOf(node))
      : undefined;
    // An empty `alt` says that an image only adorns the page.
    if (!text && !isControl(kind) && (!guess || node.getAttribute('alt') === '')) return;
    const pieces = state.password
      ? []
      : content.entries.flatMap((entry) => (nested.includes(entry) ? [] : entry.pieces));
    const element: PageElement = {
      ref: tools.refOf(control),
      role: kind,
      text,
      guess,
      box,
      can: ['scrollTo'],
      ...state,
    };
    const entry = newEntry(element, control, tools.outerOf(node), own, pieces);
    if (isInline && (kind === 'link' || kind === 'button' || kind === 'image') && words.length <= 1) {
      sink.line.pieces.push(...pieces);
      sink.line.controls.push(entry, ...nested);
      if (pieces.length > 0) sink.gap = content.gap;
    } else {
      endLine(sink);
      sink.entries.push(entry, ...(kind === 'field' ? [] : nested));
    }
  }

  const sink = newSink();
  if (beside) {
    const label = root.closest('label');
    if (!EMBEDDED.has(root.localName)) visitChildren(root, sink, !!label?.control && isNamedBy(label.control, label));
  } else visit(root, sink, false);
  endLine(sink);
  if ((stage as string) === 'ended') result.unread.push(tools.viewportOf(document));
  return { ...result, entries: sink.entries };
}
