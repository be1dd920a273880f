import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { centre, contains, distance, union } from '../../../src-shared/geometry.ts';
import { blank, crop, fill } from '../bitmap.ts';
import { createOcr } from './index.ts';
import { Pool } from './pool.ts';
import { fixture, PROSE } from '../../../test-support/ocr/pictures.ts';

const ocr = createOcr({ vision: false });
afterAll(() => ocr.close());

const read = (bitmap, options = {}) => ocr.read(bitmap, { scale: 1, signal: new AbortController().signal, ...options });
const texts = async (bitmap, options?) => (await read(bitmap, options)).lines.map(({ text }) => text);

const CONTROLS = '종류 색상 가격|블랙|블랙/화이트|검색|Next|Terms of Service|운동화|Save|Cancel|×|PDF로 96,000원'.split(
  '|',
);

describe.each([
  ['light', 1],
  ['dark', 1],
  ['double', 2],
])('controls, %s', (name, scale) => {
  const controls = fixture(`controls-${name}`);

  test('labels are read in order, without their icons, borders, underlines or password bullets', async () => {
    expect(await texts(controls, { scale })).toEqual(CONTROLS);
  });

  test('a caret changes nothing', async () => {
    expect(await texts(fixture(`caret-${name}`), { scale })).toEqual(CONTROLS);
  });

  test('each character has its box, and 색상 is where the page has it', async () => {
    const { lines } = await read(controls, { scale });
    for (const { text, glyphs } of lines) expect(glyphs).toHaveLength(text.length);
    const found = centre(union(lines[0].glyphs[3], lines[0].glyphs[4]));
    expect(distance(found, { x: 54.6 * scale, y: 22 * scale })).toBeLessThan(3 * scale);
  });

  test('an icon is reported as unread', async () => {
    const { lines, unread } = await read(controls, { scale });
    const magnifier = { x: 26 * scale, y: centre(lines[3].box).y };
    expect(unread.filter((box) => contains(box, magnifier))).toHaveLength(1);
  });

  test('`near` gives the line that holds a pixel or else those around it, with the same boxes', async () => {
    const last = (await read(controls, { scale })).lines.at(-1);
    const { lines } = await read(controls, { scale, near: centre(last.box) });
    expect(lines).toEqual([last]);
    const beside = { x: last.box.x - 5 * scale, y: centre(last.box).y };
    expect((await read(controls, { scale, near: beside })).lines).toContainEqual(last);
  });
});

test('lines that touch are read apart, and a Korean file name keeps its ending', async () => {
  expect(await texts(fixture('tight'))).toEqual([
    'Quickly paying jury gifts helps highly',
    'typical people. Bright kids play by the',
    '계약서.pdf',
    '견적서.xlsx',
  ]);
});

describe('long lines', () => {
  const prose = fixture('prose');
  /** It has read nothing yet. */
  function fresh() {
    const own = createOcr({ vision: false, pool: { size: 1 } });
    onTestFinished(() => own.close());
    return (more) => own.read(prose, { scale: 1, signal: new AbortController().signal, ...more });
  }

  test('are read exactly, in either script and in both, with their capitals and spaces', async () => {
    expect(await texts(prose)).toEqual(PROSE);
  });

  test('are left where a label is sought, and read by the next who wants them', async () => {
    const readProse = fresh();
    const labels = await readProse({ longest: 4 });
    expect(labels.lines.map(({ text }) => text)).toEqual(['Send']);
    expect(labels.left).toHaveLength(3);
    expect((await readProse({ longest: PROSE[0].length })).lines.map(({ text }) => text)).toEqual(PROSE);
  });

  test('come after the labels, and are what is left when time runs out', async () => {
    const [readProse, enough] = [fresh(), new AbortController()];
    const run = Reflect.get(Pool.prototype, 'run');
    const spy = vi.spyOn(Pool.prototype, 'run').mockImplementation(async function (...job) {
      const result = await run.apply(this, job);
      if (job[0] === 'recognise') setImmediate(() => enough.abort());
      return result;
    });
    onTestFinished(() => spy.mockRestore());
    const { lines, left } = await readProse({ enough: enough.signal });
    expect(lines.map(({ text }) => text)).toContain('Send');
    expect(left.length).toBeGreaterThan(0);
    expect(lines.length + left.length).toBe(PROSE.length);
    expect(await readProse()).not.toHaveProperty('left');
  });
});

test('`near` reads the whole of a line that runs far beyond the pixel', async () => {
  const memo = fixture('mousepad');
  const line = (await read(memo)).lines.at(-1);
  const { x, y, width, height } = line.box;
  expect(width).toBeGreaterThan(280);
  for (const end of [x, x + width]) {
    expect(await texts(memo, { near: { x: end, y: y + height / 2 } })).toContain(line.text);
  }
});

test('a memo in mousepad is read exactly, with the caret after its last line', async () => {
  expect(await texts(fixture('mousepad'))).toEqual([
    '을지로 골목식당 Noodle Bar',
    '주소: 서울 중구 을지로 12길 34, 2층',
    '전화: 02-2274-5981',
    'Hours: Mon-Fri 11:30 - 21:00 (break 15:00)',
  ]);
});

test("galculator's keys are read one by one", async () => {
  expect((await texts(fixture('galculator'))).sort()).toEqual(
    '7 8 9 / sqrt 4 5 6 * % 1 2 3 - = 0 . +/- +'.split(' ').sort(),
  );
});

test('a scrolled window costs no recognition, and a changed one only its new crop', async () => {
  const controls = fixture('controls-light');
  await read(controls);
  const run = vi.spyOn(Pool.prototype, 'run');
  onTestFinished(() => run.mockRestore());
  const scrolled = crop(controls, { ...controls, x: 3, y: 42 });
  expect(await texts(scrolled)).toEqual(CONTROLS.slice(1));
  fill(controls, { x: 68, y: 12, width: 60, height: 24 }, 0xffffff);
  expect((await texts(controls))[0]).toBe('종류 색상');
  expect(run.mock.calls.map(([name]) => name)).toEqual(['segment', 'segment', 'recognise']);
});

test.each([
  [0, 0],
  [1, 1],
  [300, 200],
])('a blank picture of %i by %i has nothing in it', async (width, height) => {
  expect(await read(blank({ width, height }, 0x336699))).toEqual({ lines: [], unread: [], limits: [] });
});

test.each([-500, 5000])('`near` at row %i, outside the picture, finds nothing', async (y) => {
  expect(await texts(fixture('mousepad'), { near: { x: 10, y } })).toEqual([]);
});

test('bad input is refused', async () => {
  const small = blank({ width: 4, height: 4 }, 0);
  await expect(read({ ...small, width: 5 })).rejects.toThrow('no bitmap of 5 by 4');
  await expect(read({ ...small, width: 20_000_000 })).rejects.toThrow('at most');
  await expect(read(small, { scale: NaN })).rejects.toThrow('scale');
  await expect(read(small, { near: { x: NaN, y: 0 } })).rejects.toThrow('near');
});

test('an abort does not wait for the workers, and the next read works', async () => {
  const stop = new AbortController();
  const reading = read(fixture('mousepad'), { signal: stop.signal }).catch((error) => error.message);
  stop.abort(new Error('Stop'));
  expect(await Promise.race([reading, new Promise(setImmediate)])).toBe('Stop');
  expect(await texts(fixture('mousepad'))).toHaveLength(4);
});

test('the names under a long row of large icons are read', async () => {
  expect(await texts(fixture('thunar'))).toEqual(
    expect.arrayContaining([
      'Letters',
      'cache.tmp',
      'house.jpg',
      'report.pdf',
      'river.jpg',
      'scan777.pdf',
      'taxes.pdf',
      'tree.jpg',
    ]),
  );
});
