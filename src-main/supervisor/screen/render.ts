// A window's elements as the lines that a model reads.
import { bottom, centre } from '../../../src-shared/geometry.ts';
import type { CellRange, Container, Element } from '../../surfaces/reader.ts';
import { addressOf, columnName, nameOfRange, rangeAround } from './cells.ts';
import { withoutOutline } from './outline.ts';
import { sectionsOf, type Section } from './sections.ts';
import { closest, labelOf, mayBeWords, type ReadElement } from './tree.ts';

/** In characters: how much of a bar's line its buttons may take. */
const BAR_LENGTH = 800;
/** In characters. A table whose cell holds more than this, in several parts, only lays out a page. */
const LAYOUT_CELL = 400;

export interface Line {
  text: string;
  /** The same without the focus and the marks, which come and go with most steps and are no news. */
  key: string;
  /** Absent for a line that has no place of its own. */
  isInView?: boolean;
  hasFocus?: boolean;
  /** The lines without which it cannot be understood, such as the letters of a sheet's columns. */
  context?: Line[];
  /** For a menu bar or a toolbar: its name, and each of its controls. */
  bar?: { head: string; controls: Line[] };
}

export interface Style {
  /** The elements to number. */
  marks?: Element[];
  /** The elements are one part of a window that was asked for, so nothing is moved or shrunk. */
  isPart?: boolean;
  /** The cells of a sheet that were asked for. */
  range?: CellRange;
}

/** Such as "button Save". Plain text is its own name. */
export const nameOfElement = ({ role, text }: Pick<Element, 'role' | 'text'>): string =>
  (role === 'text' ? text : `${role} ${text}`).trim().slice(0, 120);

/** `isBare` leaves out the role, where the place tells it: for a table's cell, and a button or a menu on a bar. */
export function describe(element: ReadElement, mark?: number, isBare = false): string {
  const { role, text, value, selected } = element;
  if (mayBeWords(element)) return `[${mark ? `#${mark} ` : ''}unread]`;
  const states = [
    !text && element.guess && 'guessed',
    element.password && 'password',
    element.focused && 'focused',
    selected && 'selected',
    element.checked && !(selected && (role === 'tab' || role === 'option')) && 'checked',
    element.expanded !== undefined && (element.expanded ? 'expanded' : !isBare && 'collapsed'),
    element.disabled && 'disabled',
    element.readOnly && 'read-only',
  ].filter(Boolean);
  const isPlain = role === 'text' || (isBare && !value);
  const head = [mark && `#${mark}`, !isPlain && role, labelOf(element), states.length > 0 && `(${states.join(', ')})`]
    .filter(Boolean)
    .join(' ');
  if (isPlain) return head;
  if (!value || element.password) return `[${head}]`;
  return value.includes('\n') ? `[${head} =\n${value}\n]` : `[${head} = ${value}]`;
}

/** Says where the lines pass from what shows to what is scrolled away or covered, and back. */
export function joinLines(lines: Line[]): string {
  let wasInView = true;
  return lines
    .map(({ text, isInView = wasInView }) => {
      const edge = isInView === wasInView ? '' : `(${isInView ? 'in view' : 'out of view'})\n`;
      wasInView = isInView;
      return edge + text;
    })
    .join('\n');
}

export const barLine = (head: string, controls: string[]): string => `${head} ${controls.join(' | ')}`;

export function linesOf(all: ReadElement[], { marks = [], isPart, range }: Style = {}): Line[] {
  // A part's elements are other objects than the window's, which were marked.
  const numbers = new Map(marks.map((element, index) => [element.ref ?? element, index + 1]));
  const markOf = (element: Element): number | undefined => numbers.get(element.ref ?? element);

  /** `write` is given the way to describe each of the elements. */
  function lineOf(elements: Element[], write: (say: (element: Element, isBare?: boolean) => string) => string): Line {
    const hasFocus = elements.some(({ focused }) => focused);
    const text = write((element, isBare) => describe(element, markOf(element), isBare));
    const key =
      hasFocus || elements.some(markOf)
        ? write((element, isBare) => describe({ ...element, focused: undefined }, undefined, isBare))
        : text;
    return { text, key, hasFocus, isInView: elements.some(({ visible }) => visible) };
  }

  /** Elements that stand side by side share a line. */
  function flow(elements: Element[]): Line[] {
    return runsOf(elements, isBeside).flatMap((run) => {
      if (run.every((element) => isStraySign(element) && !markOf(element))) return [];
      const isSelected = closest(run[0]!, 'item', 'row')?.selected && !run.some(({ selected }) => selected);
      const line = lineOf(run, (say) => run.map((element) => say(element)).join('  ') + selection(isSelected));
      if (!line.text.includes('\n')) return [line];
      const keys = line.key.split('\n');
      const parts = line.text
        .split('\n')
        .map((text, index): Line => ({ text, key: keys[index]!, isInView: line.isInView }));
      if (!run[0]!.value?.includes('\n')) return parts;
      const context = [parts[0]!, parts.at(-1)!];
      return parts.map((part, index) => Object.assign(part, { context, hasFocus: index === 0 && line.hasFocus }));
    });
  }

  /** `columns` are the first and the last that the line has room for. */
  function row(elements: Element[], [first, last]: [number, number], start = ''): Line {
    const isSelected = closest(elements[0]!, 'row')?.selected;
    const isSheet = start !== '';
    return lineOf(elements, (say) => {
      const cells = Array.from({ length: last - first + 1 }, (): string[] => []);
      for (const [index, element] of elements.entries()) {
        const own = {
          ...element,
          ...((isSelected || isSheet) && { selected: undefined }),
          ...(isSheet && { focused: undefined }),
        };
        (cells[(element.cell?.column ?? first + index) - first] ??= []).push(say(own, element.role === 'cell'));
      }
      const texts = Array.from(cells, (parts = []) =>
        parts.join(' ').replaceAll('\t', ' ').replaceAll(/\r?\n/g, '\\n'),
      );
      return start + texts.join('\t') + selection(isSelected && !isSheet);
    });
  }

  function table(elements: Element[]): Line[] {
    const width = rangeAround(elements.flatMap(({ cell }) => cell ?? [])).right;
    const isSameRow = (a: Element, b: Element): boolean =>
      a.cell && b.cell ? a.cell.row === b.cell.row : closest(a, 'row', 'table') === closest(b, 'row', 'table');
    return runsOf(elements, isSameRow).flatMap((run) => {
      const isPlaced = run.every(({ cell }) => cell);
      const isRow = isPlaced || run.every((each, index) => index === 0 || isBeside(run[index - 1]!, each));
      return isRow && !isLayout(run) ? [row(run, [0, isPlaced ? width : 0])] : flow(run);
    });
  }

  /** The letters of the columns come first, and each row begins with its number. */
  function sheet(container: Container, elements: Element[]): Line[] {
    const cells = elements.filter(({ cell }) => cell);
    const filled = cells.filter(({ text, value }) => text || value);
    const { left, right } = range ?? rangeAround(filled.map(({ cell }) => cell!));
    const focus = cells.find(({ focused }) => focused)?.cell;
    const chosen = cells.flatMap(({ selected, cell }) => (selected ? [cell!] : []));
    const title = `[${['sheet', container.text].join(' ').trim()}`;
    const states = [
      focus && `${addressOf(focus)} focused`,
      chosen.some((cell) => cell !== focus) && `${nameOfRange(rangeAround(chosen))} selected`,
    ].filter(Boolean);
    const name = {
      text: `${title}${states.length > 0 ? ` (${states.join(', ')})` : ''}]`,
      key: title,
      hasFocus: states.length > 0,
    };
    if (filled.length === 0) return [name, label('(no cell here holds anything)')];
    const letters = label(
      Array.from({ length: right - left + 1 }, (_, index) => `\t${columnName(left + index)}`).join(''),
    );
    const rows = [...Map.groupBy(filled, ({ cell }) => cell!.row)].toSorted(([a], [b]) => a - b);
    return [
      name,
      letters,
      ...rows.map(([index, run]) => ({
        ...row(run, [left, left], `${index + 1}\t`),
        hasFocus: false,
        isInView: undefined,
        context: [name, letters],
      })),
      ...flow(elements.filter(({ cell }) => !cell)),
    ];
  }

  function bar(head: string, elements: Element[]): Line[] {
    let room = BAR_LENGTH;
    const named = elements.filter((element) => labelOf(element) || element.value || element.focused || markOf(element));
    const controls = named.flatMap((element) => {
      const isBare = ['button', 'menu', 'menuitem'].includes(element.role);
      const line = lineOf([element], (say) => say(element, isBare).replaceAll('\n', '\\n'));
      // What a field holds is content, wherever it stands.
      return !isBare || (room -= line.key.length) >= 0 || line.text !== line.key ? [line] : [];
    });
    if (controls.length < named.length) controls.push(label(`and ${named.length - controls.length} more`));
    const [text, key] = [
      barLine(
        head,
        controls.map((each) => each.text),
      ),
      barLine(
        head,
        controls.map((each) => each.key),
      ),
    ];
    return named.length > 0
      ? [{ text, key, hasFocus: controls.some(({ hasFocus }) => hasFocus), bar: { head, controls } }]
      : [];
  }

  function content(elements: Element[]): Line[] {
    const holderOf = (element: Element): Container | undefined =>
      isPart ? closest(element, 'table') : closest(element, 'table', 'toolbar');
    return runsOf(elements, (a, b) => holderOf(a) === holderOf(b)).flatMap((run) => {
      const holder = holderOf(run[0]!);
      if (holder?.role === 'toolbar') return bar(headOf(holder), run);
      return !holder ? flow(run) : holder.isSheet ? sheet(holder, run) : table(run);
    });
  }

  function section({ kind, container, elements }: Section): Line[] {
    if (kind === 'menus') return bar('[menus]', elements);
    if (kind !== 'dialog') return content(elements);
    const context = [label(headOf(container!)), label('[end of dialog]')];
    const inside = content(elements).map((line) =>
      Object.assign(line, { context: [...context, ...(line.context ?? [])] }),
    );
    return [context[0]!, ...inside, context[1]!];
  }

  const once = withoutOutline(all, (element) => markOf(element) !== undefined);
  const said = once.filter((element) => element.role !== 'image' || labelOf(element) || mayBeWords(element));
  return isPart ? content(said) : sectionsOf(said).flatMap(section);
}

/** OCR takes the strokes of many an icon for dashes and dots. */
export const isStraySign = ({ ocr, text }: ReadElement): boolean => !!ocr && /^[-. ]+$/.test(text);

export const label = (text: string): Line => ({ text, key: text });

const headOf = ({ role, text }: Container): string => `[${`${role} ${text}`.trim()}]`;

const selection = (isSelected: boolean | undefined): string => (isSelected ? ' (selected)' : '');

function runsOf(elements: Element[], goesOn: (last: Element, next: Element) => boolean): Element[][] {
  const runs: Element[][] = [];
  for (const element of elements) {
    const run = runs.at(-1);
    if (run && goesOn(run.at(-1)!, element)) run.push(element);
    else runs.push([element]);
  }
  return runs;
}

const hasLines = ({ text, value, multiline }: Element): boolean => !!multiline || (text + (value ?? '')).includes('\n');

function isBeside(left: Element, next: Element): boolean {
  const { y } = centre(next.box);
  const flat = left.box.height < 3 * next.box.height && !hasLines(left) && !hasLines(next);
  return flat && !left.visible === !next.visible && next.box.x > left.box.x && y > left.box.y && y < bottom(left.box);
}

/** Whether a row holds a page's paragraphs or code, which one line would not do justice to. */
function isLayout(row: Element[]): boolean {
  if (row.some((element) => element.role !== 'cell' && hasLines(element))) return true;
  return [...Map.groupBy(row, ({ cell }) => cell?.column).values()].some(
    (parts) => parts.length > 3 && parts.reduce((sum, { text }) => sum + text.length, 0) > LAYOUT_CELL,
  );
}
