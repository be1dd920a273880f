import type { Node as ReaderNode } from '../../../reader.ts';
import type { Dom } from './dom.ts';

type Position = NonNullable<ReaderNode['cell']>;

export interface Cells {
  /** The place, in the nearest table, of the cell that a box is or lies in. */
  cellOf: (node: Element | undefined) => Position | undefined;
}

/** Tells the row and column of what lies in a table, with the room that spanning cells take. */
export function cells({ parentOf, childrenOf, isElement, isTag }: Dom): Cells {
  const MOST_SPAN = 100;
  const MOST_COLUMNS = 1_000;

  function kindOf(node: Element): 'table' | 'row' | 'cell' | 'layout' | undefined {
    const said = node.getAttribute('role')?.split(' ')[0] ?? '';
    if (['table', 'grid', 'treegrid'].includes(said)) return 'table';
    if (isTag(node, 'table')) return ['presentation', 'none'].includes(said) ? 'layout' : 'table';
    if (said === 'row' || isTag(node, 'tr')) return 'row';
    const isCell = isTag(node, 'td') || isTag(node, 'th') || /^(grid)?cell$|^(column|row)header$/.test(said);
    return isCell ? 'cell' : undefined;
  }

  /** The outermost rows or cells in a box. */
  const partsOf = (node: Element, kind: 'row' | 'cell'): Element[] =>
    childrenOf(node)
      .filter(isElement)
      .flatMap((child) => (kindOf(child) === kind ? [child] : kindOf(child) ? [] : partsOf(child, kind)));

  const numberIn = (node: Element, name: string, most: number) =>
    Math.min(most, Math.max(0, Math.floor(Number(node.getAttribute(name))) || 0));

  function layOut(table: Element): Map<Element, Position> {
    const places = new Map<Element, Position>();
    /** For each column, the first row in which no cell from above takes it. */
    const freeFrom: number[] = [];
    for (const [row, line] of partsOf(table, 'row').entries()) {
      let column = 0;
      for (const cell of partsOf(line, 'cell')) {
        column = Math.max(column, numberIn(cell, 'aria-colindex', MOST_COLUMNS) - 1);
        while (freeFrom[column]! > row) column++;
        places.set(cell, { row, column });
        const span = (name: string) =>
          numberIn(cell, name, MOST_SPAN) || numberIn(cell, `aria-${name}`, MOST_SPAN) || 1;
        for (const end = column + span('colspan'); column < end; column++) freeFrom[column] = row + span('rowspan');
      }
    }
    return places;
  }

  const tables = new Map<Element, Map<Element, Position>>();
  function placeOf(cell: Element): Position | undefined {
    let table = parentOf(cell);
    while (table && kindOf(table) !== 'table' && kindOf(table) !== 'layout') table = parentOf(table);
    if (!table || kindOf(table) === 'layout') return table && cellOf(parentOf(table));
    if (!tables.has(table)) tables.set(table, layOut(table));
    return tables.get(table)!.get(cell);
  }

  const known = new Map<Element, Position | undefined>();
  function cellOf(node: Element | undefined): Position | undefined {
    if (node && !known.has(node)) {
      const kind = kindOf(node);
      known.set(node, kind === 'cell' ? placeOf(node) : kind === 'table' ? undefined : cellOf(parentOf(node)));
    }
    return node && known.get(node);
  }

  return { cellOf };
}
