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

export const frame = (AXChildren, more = {}) =>
  node('AXWindow', [0, 30, 600, 400], { window: 70, AXChildren, ...more });

/** The real reader and its worker, on this stand-in. */
export function readerOn(mac) {
  const reader = new TreeReader(WORKER, { workerData: mac.libraries });
  onTestFinished(() => reader.end());
  return reader;
}
