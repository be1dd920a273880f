// A page changes under a pointer that rests on it: a label unfolds, or a row shows its buttons. A play looks for its
// target before the pointer is there.
import { contains, type Point } from '../../../src-shared/geometry.ts';
import type { ShownTarget } from '../../../src-shared/recording.ts';
import type { Element } from '../../surfaces/reader.ts';
import { ancestorsOf, isInside, isSameNode } from '../screen/tree.ts';
import { targetOf } from './field-names.ts';

/** What a window held, and where the pointer was then. */
export interface View {
  elements: Element[];
  pointer: Point;
}

/** The elements as they were before the pointer came to this one, if it had another label then. `views` are oldest first. */
export function beforeHover(element: Element, views: View[]): Element[] | undefined {
  const { elements } = views.findLast(({ pointer }) => !contains(element.box, pointer)) ?? {};
  const old = elements?.find((each) => isSameNode(each, element));
  return old && old.text !== '' && old.text !== element.text && element.role !== 'field' ? elements : undefined;
}

/** Where the pointer has to rest for this element to show: on the name of its row, or the title of its menu. */
export function hoverTargetOf(element: Element, views: View[]): ShownTarget | undefined {
  for (const entry of ancestorsOf(element).filter(({ role }) => role === 'row' || role === 'item')) {
    const { elements = [] } = views.findLast((view) => !view.elements.some((each) => isSameNode(each, element))) ?? {};
    const shown = elements.filter((each) => each.visible && isInside(each, entry));
    const [target] = shown.flatMap((each) => (/\p{L}/u.test(each.text) && targetOf(elements, each)) || []);
    if (target) return target;
  }
  return undefined;
}
