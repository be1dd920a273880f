// Accessibility trees for the stand-in. They prove our marshalling and parsing, not what macOS does.
import { onTestFinished } from 'vitest';
import { TreeReader } from '../../src-main/surfaces/readers/tree/tree-reader.ts';
import { element } from './stand-in.ts';

const WORKER = new URL('../../src-main/surfaces/readers/ax-worker.ts', import.meta.url);

export const WINDOW = {
  id: '70',
  pid: 7,
  app: 'Notes',
  title: '메모',
  kind: 'normal',
  bounds: { x: 0, y: 30, width: 600, height: 400 },
};

const value = (...numbers) => Buffer.from(Float64Array.from(numbers).buffer);

/** An element at a place. It becomes the parent of its children. */
export function node(AXRole, [x, y, width = 80, height = 20], more = {}) {
  const made = element({ AXRole, AXPosition: value(1, x, y), AXSize: value(2, width, height), ...more });
  for (const child of more.AXChildren ?? []) child.attributes.AXParent = made;
  return made;
}

export const text = (AXValue, place, more = {}) => node('AXStaticText', place, { AXValue, ...more });

/** A cell of a table, which is 100 by 20 points and knows its place. `y` is the top of the table's first row. */
export const cell = (row, column, y, more = {}) =>
  node('AXCell', [column * 100, y + row * 20, 100], {
    AXRowIndexRange: value(4, row, 1),
    AXColumnIndexRange: value(4, column, 1),
    ...more,
  });

/** A table whose rows begin at `y`. Each row is a list of its cells' attributes. */
export function table(AXRole, y, rows, more = {}) {
  const AXRows = rows.map((cells, AXIndex) => {
    const AXChildren = cells.map((attributes, column) => cell(AXIndex, column, y, attributes));
    return node('AXRow', [0, y + AXIndex * 20, 600], { AXIndex, AXChildren });
  });
  const AXChildren = [...AXRows, ...(more.AXHeader ? [more.AXHeader] : [])];
  return node(AXRole, [0, y, 600, rows.length * 20], {
    AXRows,
    AXVisibleRows: AXRows.slice(0, 10),
    AXChildren,
    ...more,
  });
}

export const frame = (AXChildren, more = {}) =>
  node('AXWindow', [0, 30, 600, 400], { window: 70, AXChildren, ...more });

/** The real reader and its worker, on this stand-in. */
export function readerOn(mac) {
  const reader = new TreeReader(WORKER, { workerData: mac.libraries });
  onTestFinished(() => reader.end());
  return reader;
}
