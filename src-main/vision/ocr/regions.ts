// Finds the connected regions of a picture. Every pixel of the screen passes through here, so it works on whole runs
// along a row, and makes an object only of a region that is asked for.
import { fromEdges, type Rect } from '../../../src-shared/geometry.ts';
import type { Grey } from './grey.ts';

export interface Region {
  box: Rect;
  /** In pixels. */
  area: number;
  /** The index of its first pixel in the picture. */
  start: number;
  /** Writes the indexes of its pixels into `room`, row by row, and returns that part of it. */
  pixels(room: Int32Array): Int32Array;
  /** Writes `value` at each of its pixels. */
  paint(labels: Int32Array, value: number): void;
}

/** The regions in which neighbours differ by at most `step`. Those of fewer than `least` pixels are left out. */
export function smoothRegions(picture: Grey, step: number, least: number): Region[] {
  const { data, width } = picture;
  const endOf = (start: number, limit: number) => {
    let at = start + 1;
    for (let last = data[start]!; at < limit; last = data[at++]!) if (Math.abs(data[at]! - last) > step) break;
    return at;
  };
  const joins = (from: number, to: number) => {
    for (let at = from; at < to; at++) if (Math.abs(data[at]! - data[at - width]!) <= step) return true;
    return false;
  };
  const runs = new Runs(width, joins);
  for (let row = 0; row < data.length; row += width)
    for (let at = row; at < row + width;) runs.add(at, (at = endOf(at, row + width)));
  return runs.regions(least);
}

/** The regions of the pixels that reach `level`. */
export function regionsFrom({ data, width }: Grey, level: number): Region[] {
  const runs = new Runs(width);
  for (let row = 0; row < data.length; row += width) {
    for (let at = row, limit = row + width; at < limit; at++) {
      if (data[at]! < level) continue;
      const start = at;
      while (at < limit && data[at]! >= level) at++;
      runs.add(start, at);
    }
  }
  return runs.regions(1);
}

/** The regions of the pixels whose label is 0. */
export function unlabelledRegions(labels: Int32Array, width: number): Region[] {
  const runs = new Runs(width);
  for (let row = 0; row < labels.length; row += width) {
    for (let at = row, limit = row + width; at < limit; at++) {
      if (labels[at] !== 0) continue;
      const start = at;
      while (at < limit && labels[at] === 0) at++;
      runs.add(start, at);
    }
  }
  return runs.regions(1);
}

/** The places of a run's fields. `PARENT` is an earlier run of its region, or itself in the first. */
const [START, END, PARENT, NEXT, AREA, FIELDS] = [0, 1, 2, 3, 4, 5];

/** Runs of pixels in reading order. Each is joined to those above that it touches, where `joins` allows it. */
class Runs {
  readonly #width: number;
  readonly #joins: ((from: number, to: number) => boolean) | undefined;
  #fields = new Int32Array(1024 * FIELDS);
  #length = 0;
  /** The first run that the next one can still touch. */
  #above = 0;

  constructor(width: number, joins?: (from: number, to: number) => boolean) {
    this.#width = width;
    this.#joins = joins;
  }

  add(start: number, end: number): void {
    if (this.#length === this.#fields.length) {
      const full = this.#fields;
      this.#fields = new Int32Array(4 * full.length);
      this.#fields.set(full);
    }
    const fields = this.#fields;
    const width = this.#width;
    const run = this.#length;
    this.#length += FIELDS;
    fields[run + START] = start;
    fields[run + END] = end;
    fields[run + PARENT] = run;
    while (fields[this.#above + END]! + width <= start) this.#above += FIELDS;
    for (let other = this.#above; fields[other + START]! + width < end; other += FIELDS) {
      const from = Math.max(start, fields[other + START]! + width);
      if (this.#joins && !this.#joins(from, Math.min(end, fields[other + END]! + width))) continue;
      const one = this.#rootOf(run);
      const another = this.#rootOf(other);
      fields[Math.max(one, another) + PARENT] = Math.min(one, another);
    }
  }

  /** In the order of their first pixels. */
  regions(least: number): Region[] {
    const fields = this.#fields;
    const found: Region[] = [];
    // From the last run back, so that each region's list comes out in reading order and is whole at its first run.
    for (let run = this.#length - FIELDS; run >= 0; run -= FIELDS) {
      const root = this.#rootOf(run);
      fields[root + AREA]! += fields[run + END]! - fields[run + START]!;
      if (root !== run) {
        fields[run + NEXT] = fields[root + NEXT]!;
        fields[root + NEXT] = run;
      } else if (fields[root + AREA]! >= least) found.push(new RunList(fields, root, this.#width));
    }
    return found.reverse();
  }

  #rootOf(start: number): number {
    const fields = this.#fields;
    let run = start;
    while (fields[run + PARENT] !== run) run = fields[run + PARENT] = fields[fields[run + PARENT]! + PARENT]!;
    return run;
  }
}

class RunList implements Region {
  readonly box: Rect;
  readonly area: number;
  readonly start: number;
  readonly #fields: Int32Array;
  readonly #first: number;

  constructor(fields: Int32Array, first: number, width: number) {
    this.#fields = fields;
    this.#first = first;
    this.area = fields[first + AREA]!;
    this.start = fields[first + START]!;
    let left = width;
    let right = 0;
    let last = 0;
    this.#each((start, end) => {
      const x = start % width;
      left = Math.min(left, x);
      right = Math.max(right, x + end - start);
      last = start;
    });
    this.box = fromEdges(left, Math.floor(this.start / width), right, Math.floor(last / width) + 1);
  }

  pixels(room: Int32Array): Int32Array {
    const pixels = room.subarray(0, this.area);
    let count = 0;
    this.#each((start, end) => {
      for (let at = start; at < end; at++) pixels[count++] = at;
    });
    return pixels;
  }

  paint(labels: Int32Array, value: number): void {
    this.#each((start, end) => labels.fill(value, start, end));
  }

  #each(visit: (start: number, end: number) => void): void {
    const fields = this.#fields;
    let run = this.#first;
    do visit(fields[run + START]!, fields[run + END]!);
    while ((run = fields[run + NEXT]!) !== 0);
  }
}
