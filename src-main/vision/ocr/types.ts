import type { Point, Rect } from '../../../src-shared/geometry.ts';
import type { Bitmap } from '../bitmap.ts';

/** In line heights: the widest line that counts as a label, which is read first and with more care. */
export const LABEL = 20;

/** One label or run of text. Boxes are in the bitmap's pixels. */
export interface Line {
  /** In NFC. */
  text: string;
  box: Rect;
  /** One box for each UTF-16 unit of `text`, spaces too. */
  glyphs: Rect[];
  /** From 0 to 1. */
  confidence: number;
  /** The glyph boxes were interpolated. */
  estimated?: true;
}

export interface Findings {
  /** In reading order. */
  lines: Line[];
  /** Icons and other marks that gave no text. */
  unread: Rect[];
  /** Text that was not tried, for its length or for lack of time. Absent if there is none. */
  left?: Rect[];
}

export interface OcrResult extends Findings {
  limits: string[];
}

export interface ReadOptions {
  /** Pixels per point. */
  scale: number;
  signal: AbortSignal;
  /** Read only the line that holds this pixel or, where none does, those around it. */
  near?: Point;
  /** Lines that are too wide to be a label of this many characters may be left. */
  longest?: number;
  /** Once this is aborted, the read gives what it has. */
  enough?: AbortSignal;
}

export interface Ocr {
  /** A line that has been read once costs nothing the next time, in whatever picture it stands. */
  readonly remembersLines?: boolean;
  read(bitmap: Bitmap, options: ReadOptions): Promise<OcrResult>;
  /** Starts the workers ahead of need. */
  warm(): void;
  close(): Promise<void>;
}
