import { centre, bottom } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';

const CHANGE_LINES = 4;
const CHANGE_LENGTH = 160;

/** Such as "button Save". Plain text is its own name. */
export const nameOfElement = ({ role, text }: Pick<Element, 'role' | 'text'>): string =>
  (role === 'text' ? text : `${role} ${text}`).trim().slice(0, 120);

/** A window's elements as lines to read. Those that stand side by side share a line. `marks` numbers some of them. */
export function render(elements: Element[], marks: Element[] = []): string {
  let text = '';
  let previous: Element | undefined;
  for (const element of elements) {
    const crossesEdge = !element.visible !== (!!previous && !previous.visible);
    if (crossesEdge) text += `${previous ? '\n' : ''}(${element.visible ? 'in view' : 'out of view'})\n`;
    else if (previous) text += isBeside(previous, element) ? '  ' : '\n';
    text += renderOne(element, marks.indexOf(element) + 1);
    previous = element;
  }
  return text;
}

function renderOne(element: Element, mark: number): string {
  const { role, text, value } = element;
  const number = mark ? `#${mark} ` : '';
  if (role === 'text') return `${number}${text}`;
  const states = [
    element.password && 'password',
    element.focused && 'focused',
    element.checked && 'checked',
    element.expanded !== undefined && (element.expanded ? 'expanded' : 'collapsed'),
    element.disabled && 'disabled',
    element.readOnly && 'read-only',
  ].filter(Boolean);
  const head = `${number}${role}${text && ` ${text}`}${states.length > 0 ? ` (${states.join(', ')})` : ''}`;
  if (!value || element.password) return `[${head}]`;
  return value.includes('\n') ? `[${head} =\n${value}\n]` : `[${head} = ${value}]`;
}

function isBeside(left: Element, next: Element): boolean {
  const { y } = centre(next.box);
  const flat = left.box.height < 3 * next.box.height && !left.multiline && !next.multiline;
  return flat && next.box.x > left.box.x && y > left.box.y && y < bottom(left.box);
}

/** What came and went between two readings of a window, in a few lines. */
export function changesBetween(before: Element[], after: Element[]): string[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  return [...few('+', without(now, old)), ...few('-', without(old, now))];
}

/** The focus moves with most steps, and is no news. */
const linesOf = (elements: Element[]): string[] =>
  elements
    .flatMap((element) =>
      (element.multiline && element.value ? element.value : renderOne({ ...element, focused: undefined }, 0)).split(
        '\n',
      ),
    )
    .filter((line) => line.trim() !== '');

function without(lines: string[], others: string[]): string[] {
  const spare = Map.groupBy(others, (line) => line);
  return lines.filter((line) => spare.get(line)?.pop() === undefined);
}

function few(sign: string, lines: string[]): string[] {
  const shown = lines.slice(0, CHANGE_LINES).map((line) => `${sign} ${line.slice(0, CHANGE_LENGTH)}`);
  return lines.length > CHANGE_LINES ? [...shown, `${sign} and ${lines.length - CHANGE_LINES} more`] : shown;
}
