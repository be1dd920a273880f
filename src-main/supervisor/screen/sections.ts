// The order in which a window is told: what takes the next click, then its content, and last its bars.
import type { Container, Element } from '../../surfaces/reader.ts';
import { closest } from './tree.ts';

const KINDS = ['open menu', 'dialog', 'document', 'other', 'menus', 'toolbars'] as const;

export interface Section {
  kind: (typeof KINDS)[number];
  /** The dialog. */
  container?: Container;
  elements: Element[];
}

const isOfMenu = ({ role, visible }: Element): boolean => !!visible && (role === 'menu' || role === 'menuitem');

/** Within a section the elements stay in reading order. */
export function sectionsOf(elements: Element[]): Section[] {
  const onBar = menuBarOf(elements);
  const dialogOf = (element: Element): Container | undefined => {
    const dialog = closest(element, 'dialog');
    return dialog?.visible && dialog;
  };
  // A dialog that is a window of its own has nothing to be set apart from.
  const isAllDialog = elements.every((element) => dialogOf(element) === dialogOf(elements[0]!));

  function placeOf(element: Element): Section['kind'] | Container {
    const isInDocument = closest(element, 'document') !== undefined;
    if (onBar.has(element) && !isInDocument) return 'menus';
    const isInToolbar = closest(element, 'toolbar') !== undefined;
    // A `menu` with no open items around it is a button that opens one.
    if (!onBar.has(element) && isOfMenu(element) && withItems.has(element.parent)) return 'open menu';
    const dialog = isAllDialog ? undefined : dialogOf(element);
    if (dialog) return dialog;
    if (isInDocument || closest(element, 'table')?.isSheet) return 'document';
    return isInToolbar ? 'toolbars' : 'other';
  }
  const withItems = new Set(
    elements.filter((each) => each.role === 'menuitem' && !onBar.has(each)).map(({ parent }) => parent),
  );

  // Of several dialogs, the last one lies on top.
  return Array.from(Map.groupBy(elements, placeOf), ([place, members]): Section =>
    typeof place === 'string'
      ? { kind: place, elements: members }
      : { kind: 'dialog', container: place, elements: members },
  )
    .toReversed()
    .toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

/** The topmost row of menus. Toolkits differ in the container that they give it, and some call its menus items. */
function menuBarOf(elements: Element[]): Set<Element> {
  const menus = elements.filter(isOfMenu);
  const top = menus.reduce((least, { box }) => Math.min(least, box.y), Infinity);
  const row = menus.filter(({ box }) => box.y - top < box.height / 2);
  return new Set(row.length > 1 ? row : []);
}
