// A word processor's document is one editor, which is followed by its headings and cells as elements of their own.
import type { Element } from '../../surfaces/reader.ts';

/** Each editor with the elements that repeat a line of it. */
function outlinesIn(elements: Element[]): Map<Element, Element[]> {
  const outlines = new Map<Element, Element[]>();
  let outline: Element[] = [];
  for (const element of elements) {
    if (element.multiline) outlines.set(element, (outline = []));
    else if (element.line !== undefined) outline.push(element);
  }
  return outlines;
}

/** Says each thing once: a heading is named in its line of the editor. What `isKept` also stays an element. */
export function withoutOutline(elements: Element[], isKept: (element: Element) => boolean): Element[] {
  const outlines = outlinesIn(elements);
  const repeats = new Set([...outlines.values()].flat());
  return elements.flatMap((element) => {
    const headings = new Set(outlines.get(element)?.flatMap(({ role, line }) => (role === 'heading' ? [line] : [])));
    if (headings.size === 0) return repeats.has(element) && !isKept(element) ? [] : element;
    const lines = element.value?.split('\n').map((text, line) => (headings.has(line) ? `[heading ${text}]` : text));
    return { ...element, value: lines?.join('\n') };
  });
}

/** An editor with only the lines from one of its headings to the next. Undefined for any other heading. */
export function sectionInEditor(heading: Element, elements: Element[]): Element | undefined {
  const [editor, outline = []] = [...outlinesIn(elements)].find(([, parts]) => parts.includes(heading)) ?? [];
  const next = outline.slice(outline.indexOf(heading) + 1).find(({ role }) => role === 'heading');
  const value = editor?.value?.split('\n').slice(heading.line, next?.line).join('\n');
  return editor && { ...editor, value, ref: undefined, range: undefined };
}
