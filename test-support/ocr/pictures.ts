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

/** The lines of the fixture `prose`. */
export const PROSE = [
  'Several cooks sent us warm orange cakes over seven weeks, so we wrote verses on cards. Very soon Oscar came too.',
  '오늘 아침 우리 가족은 기차를 타고 바다가 보이는 작은 마을로 여행을 떠났다 그리고 저녁에는 시장에서 과일을 샀다',
  '회의 자료는 shared folder 안에 있으며 다음 주 Monday 오전까지 review 의견을 보내 주시기 바랍니다',
  'Send',
];
