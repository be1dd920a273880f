import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import type { Bitmap } from '../../src-main/vision/bitmap.ts';

export function fromPng(file: Buffer): Bitmap {
  const { width, height, data } = PNG.sync.read(file);
  for (let at = 0; at < data.length; at += 4) data.subarray(at, at + 3).reverse();
  return { width, height, data };
}

/** `mousepad`, `galculator` and `thunar` are screenshots of those programs. render-fixtures.ts makes the others. */
export const fixture = (name: string) => fromPng(readFileSync(join(import.meta.dirname, `${name}.png`)));
