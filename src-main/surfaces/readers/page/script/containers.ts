import type { Rect } from '../../../../../src-shared/geometry.ts';
import type { ContainerRole } from '../../../reader.ts';
import type { Tools } from './tools.ts';
import type { Entry, PageContainer } from './types.ts';

/**
 * Gives each of `wanted` its parent, and returns the containers around them, outermost first. `all` is what the walk
 * found, and `crowded` has the boxes around the walk's root that hold something else as well.
 */
export function containers(tools: Tools, wanted: Entry[], all: Entry[], crowded: Element[]): PageContainer[] {
  const { outerOf, isRoot, isTag, area } = tools;
  const table = (rows: Partial<Record<ContainerRole, string>>) =>
    new Map(Object.entries(rows).flatMap(([role, names]) => names.split(' ').map((name) => [name, role])));
  const BY_ARIA = table({
    dialog: 'dialog alertdialog',
    document: 'document',
    form: 'form search',
    item: 'listitem',
    list: 'list listbox menu menubar tablist tree feed',
    row: 'row',
    table: 'table grid treegrid',
    toolbar: 'toolbar',
  });
  const BY_TAG = table({
    dialog: 'dialog',
    form: 'form',
    item: 'li',
    list: 'ul ol menu dl select',
    row: 'tr',
    table: 'table',
  });

  /** How many things lie side by side in each box. */
  const branches = new Map<Element, number>();
  for (const { holder } of all) {
    for (let node = holder; node; node = outerOf(node)) {
      const count = branches.get(node) ?? 0;
      branches.set(node, count + 1);
      if (count > 0) break;
    }
  }
  for (const node of crowded) branches.set(node, 2);

  function roleOf(node: Element): ContainerRole | undefined {
    if (isRoot(node)) return 'document';
    if (node === tools.overBackdrop(node.ownerDocument)) return 'dialog';
    const said = node.getAttribute('role')?.split(' ')[0] ?? '';
    const isPlain = (said === 'presentation' || said === 'none') && !isTag(node, 'form');
    return (BY_ARIA.get(said) ?? (isPlain ? undefined : BY_TAG.get(node.localName))) as ContainerRole | undefined;
  }

  function labelOf(node: Element, role: ContainerRole): string {
    if (isRoot(node)) return tools.tidy(node.ownerDocument.title);
    const given = node.hasAttribute('aria-label') || node.hasAttribute('aria-labelledby') ? tools.givenName(node) : '';
    const hasTitle = role === 'dialog' || role === 'table' || isTag(node, 'fieldset');
    const titles = role === 'dialog' ? 'h1, h2, h3, h4, h5, h6, [role=heading]' : ':scope > :is(caption, legend)';
    const title = !given && hasTitle && node.querySelector(titles);
    return title ? tools.tidy(tools.wordsIn(title)) : given;
  }

  /** A box whose children all float, or that has `display: contents`, has no size of its own. */
  function extentOf(node: Element): Rect {
    const box = isRoot(node) ? tools.viewportOf(node.ownerDocument) : tools.boxOf(node);
    if (area(box) > 0) return box;
    const children = tools.childrenOf(node).filter(tools.isElement);
    const parts = children.filter((child) => tools.displayOf(child) !== 'none').map(extentOf);
    return parts.filter(area).reduce((whole, part) => (area(whole) > 0 ? tools.union(whole, part) : part), box);
  }

  function describe(node: Element, role: ContainerRole, parent: string | undefined): PageContainer {
    const box = extentOf(node);
    const isModal =
      role === 'dialog' &&
      (node.matches(':modal, [aria-modal=true]') || node === tools.overBackdrop(node.ownerDocument));
    return {
      ref: `${tools.refOf(node)}.box`,
      role,
      text: labelOf(node, role),
      box,
      visible: tools.shownOf(box, tools.clipsAt(node).own),
      parent,
      can: ['scrollTo'],
      modal: isModal || undefined,
      scrolls: tools.scrolls(node) || undefined,
      selected: node.getAttribute('aria-selected') === 'true' || undefined,
    };
  }

  /** The nearest container at or around a box. `isAll`: the box holds all that this container holds. */
  interface Place {
    container?: PageContainer;
    isAll: boolean;
  }
  const made = new Map<string | undefined, { container: PageContainer; node: Element }>();
  const places = new Map<Element, Place>();

  function placeOf(node: Element | undefined): Place {
    if (!node) return { isAll: false };
    let place = places.get(node);
    if (!place) {
      const outer = placeOf(outerOf(node));
      const isFork = branches.get(node)! > 1;
      const isGroup = isFork && !outer.isAll && !node.matches('thead, tbody, tfoot, [role=rowgroup]');
      const role = roleOf(node) ?? (isGroup || tools.scrolls(node) ? 'group' : undefined);
      const container = role ? describe(node, role, outer.container?.ref) : outer.container;
      if (role) made.set(container!.ref, { container: container!, node });
      place = { container, isAll: !isFork && (role !== undefined || outer.isAll) };
      places.set(node, place);
    }
    return place;
  }

  for (const { element, holder } of wanted) element.parent = placeOf(holder).container?.ref;

  // A container in which something shows is not wholly covered, so it needs no hit test.
  const showing = new Set(wanted.flatMap(({ element }) => (element.visible ? [element.parent] : [])));
  for (const { container, node } of [...made.values()].reverse()) {
    if (showing.has(container.ref)) showing.add(container.parent);
    else container.visible = tools.uncovered(node, container.visible);
  }
  return Array.from(made.values(), ({ container }) => container);
}
