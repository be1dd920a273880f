import type { Point, Rect } from '../../../../../src-shared/geometry.ts';
import type { operate } from './actions.ts';
import type { backdrop } from './backdrop.ts';
import type { boxes } from './boxes.ts';
import type { cells } from './cells.ts';
import type { clipping } from './clips.ts';
import type { containers } from './containers.ts';
import type { covers } from './covers.ts';
import type { dom } from './dom.ts';
import type { formValues } from './form.ts';
import type { icons } from './icons.ts';
import type { refs } from './refs.ts';
import type { roles } from './roles.ts';
import type { scrollTo } from './scroll.ts';
import type { search } from './search.ts';
import type { texts } from './text.ts';
import type { Tools } from './tools.ts';
import type { traits } from './traits.ts';
import type { Answer, Entry, Input, PageFrame, Piece, Question } from './types.ts';
import type { walk } from './walk.ts';

export interface Parts {
  backdrop: typeof backdrop;
  boxes: typeof boxes;
  cells: typeof cells;
  clipping: typeof clipping;
  containers: typeof containers;
  covers: typeof covers;
  dom: typeof dom;
  formValues: typeof formValues;
  icons: typeof icons;
  operate: typeof operate;
  refs: typeof refs;
  roles: typeof roles;
  scrollTo: typeof scrollTo;
  search: typeof search;
  texts: typeof texts;
  traits: typeof traits;
  walk: typeof walk;
}

/** Puts the parts together inside the page, and answers one question. */
export function answer(parts: Parts, { question, screen, limits }: Input): Answer {
  // The background browser asks only the frame that has the keys, which denies it if a script gave it the focus.
  const found = parts.dom(screen, document.hasFocus() || (!screen && question.ask === 'focused'));
  if (!found || !document.documentElement) return {};
  const geometry = parts.boxes();
  const tools: Tools = {
    ...found,
    ...geometry,
    ...parts.refs(),
    ...parts.roles(found),
    ...parts.traits(found),
    ...parts.cells(found),
    ...parts.icons(found),
    ...parts.backdrop(found, geometry),
    ...parts.clipping(found, geometry),
    ...parts.covers(found, geometry),
    ...parts.texts(found, geometry),
  };
  const { focus, isTag, holds } = tools;

  /** One entry, with the root of the walk that found it and all that this walk found. */
  interface Single {
    entry: Entry;
    root: Element;
    all: Entry[];
  }

  function findIn(root: Element | undefined, isIt: (entry: Entry) => boolean): Single | undefined {
    const all = root ? parts.walk(tools, root, limits, 'part').entries : [];
    const entry = all.find(isIt);
    return root && entry && { entry, root, all: all.filter((other) => other === entry || !other.isOutOfReach) };
  }

  function describe(wanted: Entry[], all: Entry[], crowded: Element[]): Answer {
    for (const { node, holder, element, clip, isFrame } of wanted) {
      element.cell = tools.cellOf(element.role === 'text' ? holder : node);
      const shown = tools.shownOf(element.box, clip);
      element.visible = isFrame ? shown : tools.uncovered(node, shown);
    }
    const around = parts.containers(tools, wanted, all, crowded);
    const frames: PageFrame[] = [];
    for (const [index, { node, element, isFrame }] of wanted.entries()) {
      const { ref, parent, visible } = element;
      if (isFrame) frames.push({ ref, parent, visible, after: index - frames.length, mapping: tools.mappingOf(node) });
    }
    return { elements: wanted.flatMap(({ element, isFrame }) => (isFrame ? [] : element)), containers: around, frames };
  }

  /** The boxes around it are not walked. Each is only asked whether it holds anything else. */
  function describeOne(single: Single | undefined): Answer {
    if (!single) return {};
    const { node, element } = single.entry;
    if (tools.isControl(element.role) && element.role !== 'link')
      element.form = parts.formValues(tools, node, limits.valueChars);
    const chain = tools.framedAncestry(single.root);
    const crowded = chain
      .slice(1)
      .filter((outer, index) => parts.walk(tools, outer, limits, { beside: chain[index]! }).hasFound);
    return describe([single.entry], single.all, crowded);
  }

  function read(selector: string | undefined): Answer {
    const { entries: all, unread, cut } = parts.walk(tools, document.documentElement, limits, 'whole');
    const entries = all.filter(({ isOutOfReach }) => !isOutOfReach);
    if (selector !== undefined && CSS.supports(`selector(:is(${selector}))`)) mark(entries, selector);
    return { ...describe(entries, entries, []), url: location.href, unread, ...(cut && { cut }) };
  }

  /** A part may be far larger than what is read of a whole page. */
  function readAll(roots: Element[], isCut = false): Answer {
    const roomy = { ...limits, ms: 2 * limits.ms, pageElements: 5 * limits.pageElements };
    const walks = roots.map((root) => parts.walk(tools, root, roomy, 'whole'));
    const entries = walks.flatMap((each) => each.entries).filter(({ isOutOfReach }) => !isOutOfReach);
    const around = new Set(roots.flatMap((root) => tools.framedAncestry(root).slice(1)));
    const crowded = [...around].filter((outer) => outer.childElementCount > 1);
    const cut = isCut || walks.some((each) => each.cut);
    return {
      ...describe(entries, entries, crowded),
      unread: walks.flatMap(({ unread }) => unread),
      ...(cut && { cut }),
    };
  }

  function readPart(part: { ref: string } | { text: string }): Answer {
    if ('text' in part) {
      const { roots, cut } = parts.search(tools, part.text, limits.ms);
      return readAll(roots, cut);
    }
    // A frame from another origin that lies in the part is asked the same question, and all of it belongs there.
    const root = tools.nodeOf(part.ref) ?? (window === top ? undefined : document.documentElement);
    return root ? readAll([root]) : {};
  }

  function mark(entries: Entry[], selector: string): void {
    for (const node of tools.descendants(document.documentElement).filter((other) => other.matches(selector))) {
      const listed = entries.find((entry) => entry.node === node && !entry.isFrame);
      const entry = listed ?? bareEntry(node);
      if (!entry || entry.isOutOfReach) continue;
      entry.element.matched = true;
      const { y } = entry.element.box;
      if (!listed) entries.splice(entries.findLastIndex(({ element }) => element.box.y <= y) + 1, 0, entry);
    }
  }

  /** Stands for what is neither text nor a control, such as an empty box that a selector matches. */
  function bareEntry(node: Element): Entry | undefined {
    const box = tools.boxOf(node);
    if (tools.isSpeck(box) || !node.checkVisibility({ visibilityProperty: true })) return undefined;
    const clip = tools.clipsAt(node).own;
    const text = tools.tidy(tools.wordsIn(node)).slice(0, 80);
    return {
      element: { ref: `${tools.refOf(node)}.bare`, role: 'text', text, box, can: ['scrollTo'] },
      node,
      holder: tools.outerOf(node),
      pieces: [],
      clip,
      isOutOfReach: tools.isOutOfReach(node, box, clip),
    };
  }

  function controlOf(control: Element): Single | undefined {
    const ref = tools.refOf(control);
    const drawn = [control, ...tools.labelsOf(control)];
    return drawn.map((root) => findIn(root, ({ element }) => element.ref === ref)).find(Boolean);
  }

  const blockAround = (node: Element) =>
    tools.ancestry(node).find((outer) => !/^(inline|contents|ruby)/.test(tools.displayOf(outer)));

  function at(point: Point): Single | undefined {
    // While the page lacks the focus or a select is open, something of the browser's may lie over it unseen.
    const isListOpen = focus && isTag(focus, 'select') && (!CSS.supports('selector(:open)') || focus.matches(':open'));
    if (screen && (!focus || isListOpen)) return undefined;
    const hit = holds(tools.viewportOf(document), point) ? tools.hitAt(point) : undefined;
    if (!hit) return undefined;
    if (tools.isForeignFrame(hit)) return controlOf(hit);
    const chain = tools.ancestry(hit);
    const controls = chain.flatMap((node) => {
      const target = isTag(node, 'label') ? node.control : node;
      return target && tools.isControl(tools.roleOf(target)) ? [target] : [];
    });
    if (controls[0]) return controlOf(controls[0]);
    const handle = chain.find((node) => tools.handleAt(node) !== undefined);
    const clickable = handle ?? chain.find(tools.looksClickable);
    const button = clickable && controlOf(clickable);
    if (button && tools.isControl(button.entry.element.role)) return button;

    const isHit = ({ node, element, pieces }: Entry) =>
      element.role === 'text'
        ? pieces.some(({ box }) => holds(box, point)) && liesOn(pieces, hit)
        : chain.includes(node);
    return findIn(blockAround(hit), isHit);
  }

  /** Text that merely lies under the element that was hit does not count. */
  const liesOn = (pieces: Piece[], hit: Element) =>
    pieces.some(({ node }) => node.parentNode === hit || node.parentNode === hit.shadowRoot);

  /** What a reading would leave out has gone, unless keys still go to it. */
  function byRef(ref: string): Single | undefined {
    const node = tools.nodeOf(ref);
    const suffix = ref.split('.')[1];
    if (!node) return undefined;
    let single: Single | undefined;
    if (suffix === undefined) single = controlOf(node);
    else if (suffix === 'bare') {
      const entry = bareEntry(node);
      single = entry && { entry, root: node, all: [entry] };
    } else single = findIn(blockAround(node), ({ element }) => element.ref === ref);
    if (!single || node === focus) return single;
    const { entry, root } = single;
    const isHidden = entry.isOutOfReach || entry.clip.collapsed || tools.framedAncestry(root).some(tools.isSeeThrough);
    return isHidden ? undefined : single;
  }

  function range({ ref, part, start, inValue }: Extract<Question, { ask: 'range' }>): Rect | undefined {
    const entry = byRef(ref)?.entry;
    if (!entry || (entry.element.role === 'field') !== inValue) return undefined;
    const whole = inValue ? (entry.element.value ?? '') : entry.element.text;
    return tools.boxOfPart(entry.pieces, whole.slice(0, start), part);
  }

  function act({ ref, action, part }: Extract<Question, { ask: 'act' }>): Answer {
    const node = tools.nodeOf(ref);
    const entry = node && ref.endsWith('.box') ? boxEntry(node) : byRef(ref)?.entry;
    if (!entry) return {};
    if (action.kind !== 'scrollTo') return parts.operate(tools, entry, action) ? { accepted: true } : {};
    // A hidden input has no box to follow, so the label that is drawn for it is followed.
    const drawn = [entry.node, ...tools.labelsOf(entry.node)].find((each) => tools.area(tools.boxOf(each)) > 0);
    const followed = drawn ?? entry.holder ?? entry.node;
    return { accepted: true, box: parts.scrollTo(tools, followed, part ?? entry.element.box, entry.clip) };
  }

  function boxEntry(node: Element): Entry | undefined {
    const frame = tools.isRoot(node) ? tools.frameOf(node.ownerDocument) : undefined;
    const entry = bareEntry(frame ?? node) ?? parts.walk(tools, node, limits, 'whole').entries[0];
    if (!entry || frame || !tools.isRoot(node)) return entry;
    // The document is the outermost scroller, so there is nothing to move.
    const clip = { ...entry.clip, scroller: undefined };
    return { ...entry, clip, element: { ...entry.element, box: tools.viewportOf(document) } };
  }

  function visible({ ref, parts: wanted }: Extract<Question, { ask: 'visible' }>): Answer {
    const frame = tools.nodeOf(ref);
    const partOf = (box: Rect) => frame && tools.uncovered(frame, tools.shownOf(box, tools.clipsAt(frame).own));
    return { parts: wanted.map((box) => partOf(box) ?? null) };
  }

  switch (question.ask) {
    case 'read':
      return 'ref' in question || 'text' in question ? readPart(question) : read(question.selector);
    case 'focused':
      return describeOne(focus && (!isTag(focus, 'body') || focus.isContentEditable) ? controlOf(focus) : undefined);
    case 'at':
      return describeOne(at(question.point));
    case 'refresh':
      return describeOne(byRef(question.ref));
    case 'range':
      return { box: range(question) };
    case 'act':
      return act(question);
    case 'visible':
      return visible(question);
  }
}
