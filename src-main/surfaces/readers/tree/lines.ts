import { bottom, right, union } from '../../../../src-shared/geometry.ts';
import type { Span, TreeElement } from './node.ts';
import { partRef } from './refs.ts';

/** Puts the texts of `parts` one after another, and keeps track of which node draws what. */
export function joinTexts<Address>(
  parts: TreeElement<Address>[],
  separatorBefore: (index: number) => string,
): { text: string; spans: Span<Address>[] } {
  let text = '';
  const spans: Span<Address>[] = [];
  for (const [index, part] of parts.entries()) {
    if (index > 0) text += separatorBefore(index);
    spans.push(...shifted(part.spans, text.length));
    text += part.text;
  }
  return { text, spans };
}

export const shifted = <Address>(spans: Span<Address>[], by: number): Span<Address>[] =>
  spans.map((span) => ({ ...span, start: span.start + by }));

/** A part of a line, with its text as it was before the spaces around it were trimmed. */
export interface Run<Address> {
  element: TreeElement<Address>;
  untrimmed: string;
}

/** Runs of text and links that share a line, as that one line followed by its links. `owner` holds them. */
export function joinLine<Address>(runs: Run<Address>[], owner: string): TreeElement<Address>[] {
  const parts = runs.map((run) => run.element);
  const links = parts.filter((part) => part.role !== 'text');
  const hasWords = parts.some((part) => part.role === 'text' && /[\p{L}\p{N}]/u.test(part.text));
  if (parts.length < 2 || (links.length > 0 && !hasWords)) return parts;
  const shown = parts.flatMap((part) => part.visible ?? []);
  const line: TreeElement<Address> = {
    ref: partRef(owner, parts[0]!.ref),
    role: 'text',
    ...joinTexts(parts, (index) => (areApart(runs[index - 1]!, runs[index]!) ? ' ' : '')),
    box: parts.map((part) => part.box).reduce(union),
    valueSpans: [],
    ...(shown.length > 0 && { visible: shown.reduce(union) }),
    ...(parts[0]!.can?.includes('scrollTo') && { can: ['scrollTo'] }),
  };
  return [line, ...links];
}

/** A browser drops the spaces that it does not draw, so those that start a line are meant. */
export const isIndented = (text: string): boolean => /(^|\n)(\t|[ \u00a0]{2})[ \t\u00a0]*\S/.test(text);

/** Gives the line that `joinLine` has made of these runs the spaces and breaks with which it is drawn. */
export function joinAsDrawn<Address>(
  joined: TreeElement<Address>[],
  runs: Run<Address>[],
  drawn: string,
): TreeElement<Address>[] {
  const [line, ...links] = joined;
  if (line?.role !== 'text' || links.some(({ role }) => role === 'text')) return joined;
  const text = drawn.replace(/^\n+/, '').trimEnd();
  let end = 0;
  const spans = runs.flatMap(({ element }) => {
    const start = text.indexOf(element.text, end);
    if (start < 0) return [];
    end = start + element.text.length;
    return shifted(element.spans, start);
  });
  return [{ ...line, text, spans }, ...links];
}

function areApart<Address>(before: Run<Address>, after: Run<Address>): boolean {
  const [a, b] = [before.element.box, after.element.box];
  return /\s$/.test(before.untrimmed) || /^\s/.test(after.untrimmed) || b.x - right(a) > 2 || b.y >= bottom(a);
}
