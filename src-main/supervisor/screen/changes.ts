// What differs between two readings of a window.
import type { Element } from '../../surfaces/reader.ts';
import { addressOf } from './cells.ts';
import { barLine, describe, isStraySign, label, type Line } from './render.ts';
import { closest, labelOf } from './tree.ts';

/** What came is in the result's text too, so less of it is listed than of what went. */
const LISTED = { '+': { lines: 4, length: 80 }, '-': { lines: 8, length: 120 }, 'moved:': { lines: 4, length: 80 } };

/** Indexes into `after`, but for `went`. */
interface Difference {
  came: number[];
  went: number[];
  moved: number[];
}

/** Lines that stand once on each side, and in the same order, divide the rest into stretches that are compared apart. */
function difference(before: string[], after: string[]): Difference {
  const placesIn = (lines: string[]) => Map.groupBy(lines.keys(), (index) => lines[index]!);
  const [old, now] = [placesIn(before), placesIn(after)];
  const pairs = [...now].flatMap(([line, places]): [number, number][] =>
    places.length === 1 && old.get(line)?.length === 1 ? [[old.get(line)![0]!, places[0]!]] : [],
  );
  const [came, went]: [number[], number[]] = [[], []];
  let [from, to] = [0, 0];
  for (const [oldEnd, end] of [...inOrder(pairs), [before.length, after.length]] as [number, number][]) {
    const spare = Map.groupBy(span(from, oldEnd), (index) => before[index]!);
    for (const index of span(to, end)) if (spare.get(after[index]!)?.shift() === undefined) came.push(index);
    for (const index of [...spare.values()].flat().toSorted((a, b) => a - b)) went.push(index);
    [from, to] = [oldEnd + 1, end + 1];
  }
  const gone = Map.groupBy(went, (index) => before[index]!);
  const moved = new Set(came.filter((index) => gone.get(after[index]!)?.shift() !== undefined));
  return {
    came: came.filter((index) => !moved.has(index)),
    went: [...gone.values()].flat().toSorted((a, b) => a - b),
    moved: [...moved],
  };
}

const span = (start: number, end: number): number[] => Array.from({ length: end - start }, (_, at) => start + at);

/** The most pairs whose first numbers rise. */
function inOrder(pairs: [number, number][]): [number, number][] {
  interface Chain {
    pair: [number, number];
    previous?: Chain;
  }
  const ends: Chain[] = [];
  for (const pair of pairs) {
    const length = ends.findLastIndex((end) => end.pair[0] < pair[0]) + 1;
    ends[length] = { pair, previous: ends[length - 1] };
  }
  const kept = [];
  for (let chain = ends.at(-1); chain; chain = chain.previous) kept.push(chain.pair);
  return kept.toReversed();
}

/** What came, went and changed places, in a few lines. */
export function changesBetween(before: Element[], after: Element[]): string[] {
  const [old, now] = [piecesOf(before), piecesOf(after)];
  const { came, went, moved } = difference(old, now);
  return [...few('+', now, came), ...few('-', old, went), ...few('moved:', now, moved)];
}

/** The focus moves with most steps, and is no news. Neither is a selection that only follows it through a sheet. */
const piecesOf = (elements: Element[]): string[] =>
  elements
    .flatMap((element) => {
      const { cell, text, value, multiline, selected } = element;
      if (cell && closest(element, 'table')?.isSheet) return text ? `[cell ${addressOf(cell)} = ${text}]` : [];
      if (element.line !== undefined && element.role === 'cell') return [];
      if (isStraySign(element) || (element.role === 'image' && !labelOf(element))) return [];
      const own = { ...element, focused: undefined, selected: selected ?? closest(element, 'row', 'item')?.selected };
      return (multiline && value ? value : describe(own)).split('\n');
    })
    .filter((line) => line.trim() !== '');

function few(sign: keyof typeof LISTED, lines: string[], indexes: number[]): string[] {
  const most = LISTED[sign];
  const shown = indexes
    .slice(0, most.lines)
    .map((index) => `${sign} ${lines[index]!.slice(0, most.length).toWellFormed()}`);
  return indexes.length > most.lines ? [...shown, `${sign} and ${indexes.length - most.lines} more`] : shown;
}

/**
 * The lines that are new or have the focus, and those in a new place with their neighbours. `isUntold` names further
 * ones. An ellipsis stands for the lines that are left out between them.
 */
export function newLines(before: Line[], after: Line[], isUntold: (line: Line) => boolean): Line[] {
  const keysOf = (lines: Line[]): string[] => lines.map(({ key }) => key);
  const { came, moved } = difference(keysOf(before), keysOf(after));
  const wanted = new Set(
    [...came, ...moved.flatMap((index) => [index - 1, index, index + 1])]
      .flatMap((index) => after[index] ?? [])
      .concat(after.filter((line) => line.hasFocus || isUntold(line)))
      .flatMap((line) => [line, ...(line.context ?? [])]),
  );
  const controlsOf = (head: string): string[] =>
    keysOf(before.flatMap(({ bar }) => (bar?.head === head ? bar.controls : [])));

  /** Of a bar, only the controls that differ. */
  function brief(line: Line): Line {
    const known = line.bar && controlsOf(line.bar.head);
    const controls = line.bar?.controls.filter(({ key, hasFocus }) => hasFocus || !known!.includes(key)) ?? [];
    if (controls.length === 0 || controls.length === line.bar!.controls.length) return line;
    return { ...line, text: barLine(line.bar!.head, [...controls.map(({ text }) => text), '…']) };
  }

  const lines: Line[] = [];
  for (const [index, line] of after.entries()) {
    if (!wanted.has(line)) continue;
    if (lines.length > 0 && !wanted.has(after[index - 1]!) && !line.bar) lines.push(label('…'));
    lines.push(brief(line));
  }
  return lines;
}
