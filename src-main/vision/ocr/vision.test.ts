// No Mac takes part: osascript, its bridge and Vision are stand-ins.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { blank } from '../bitmap.ts';
import { createOcr } from './index.ts';
import { fixture } from '../../../test-support/ocr/pictures.ts';

function standIn(sees, timeoutMs = 30_000) {
  const folder = mkdtempSync(join(tmpdir(), 'stand-in-'));
  const [osascript, plan] = [join(folder, 'stand-in-osascript'), join(folder, 'plan.json')];
  const script = join(import.meta.dirname, '../../../test-support/ocr/stand-in-osascript.ts');
  writeFileSync(plan, JSON.stringify(sees));
  writeFileSync(osascript, `#!/bin/sh\nexec "${process.execPath}" --no-warnings "${script}" "${plan}" "$@"`, {
    mode: 0o700,
  });
  const ocr = createOcr({ vision: { osascript, timeoutMs }, pool: { size: 1 } });
  onTestFinished(async () => {
    await ocr.close();
    rmSync(folder, { recursive: true });
  });
  return {
    osascript,
    close: () => ocr.close(),
    read: (bitmap, signal = new AbortController().signal, near = undefined) =>
      ocr.read(bitmap, { scale: 1, signal, near }),
    calls: () =>
      readFileSync(`${plan}.calls`, 'utf8')
        .trim()
        .split('\n')
        .map((row) => JSON.parse(row)),
  };
}

const page = blank({ width: 800, height: 160 }, 0x102030);
const row = (x, width) => [x, 0.75, width, 0.125];
const texts = ({ lines }) => lines.map(({ text }) => text);

test('boxes are turned to a top-left origin, text to NFC, and far words into lines of their own', async () => {
  const colour = '색상'.normalize('NFD');
  const words = { Q: row(0.09, 0.025), 종류: row(0.125, 0.05), [colour]: row(0.1875, 0.0625), 'OK😀': row(0.5, 0.125) };
  const { read } = standIn({ lines: [{ text: `Q 종류 ${colour} OK😀`, box: row(0.09, 0.535), words }] });
  const result = await read(page);
  expect(texts(result)).toEqual(['종류 색상', 'OK😀']);
  expect(result.lines[0]).toMatchObject({
    box: { x: 100, y: 20, width: 100, height: 20 },
    estimated: true,
    confidence: 0.5,
  });
  expect(result.lines[0].glyphs.map(({ x }) => Math.round(x))).toEqual([100, 120, 140, 150, 175]);
  expect(result.lines[1].glyphs).toHaveLength(4);
  expect(result.limits).toEqual([]);
});

test.each([
  ['no box', {}],
  ['the box of the whole line', { 종류: row(0, 0.5), 색상: row(0, 0.5), 가격: row(0, 0.5) }],
])('words with %s share the line between them', async (_, words) => {
  const box = [0, 0, 0.5, 0.5];
  const { lines } = await standIn({ lines: [{ text: '종류 색상 가격', box, words }] }).read(page);
  expect(lines[0].text).toBe('종류 색상 가격');
  expect(lines[0].glyphs[4].x).toBeCloseTo(200);
});

test('a line near a point is read from edge to edge, even where no ink can be told from its ground', async () => {
  const { read } = standIn({ lines: [{ text: 'Everything', box: row(0, 1) }] });
  const { lines } = await read(page, undefined, { x: 700, y: 30 });
  expect(lines).toMatchObject([{ box: { x: 0, width: expect.closeTo(800) } }]);
});

test('password bullets give no text', async () => {
  expect(texts(await standIn({ lines: [{ text: '••••••', box: row(0, 0.5) }] }).read(page))).toEqual([]);
});

test('the picture goes in a private file that is removed, and the same picture is not sent twice', async () => {
  const { read, calls } = standIn({});
  await read(page);
  await read(page);
  const [call, ...later] = calls();
  expect(later).toEqual([]);
  expect(call).toMatchObject({
    flags: ['-l', 'JavaScript', '-e'],
    folderMode: 0o700,
    firstPixel: [0x30, 0x20, 0x10, 255],
  });
  expect(existsSync(dirname(call.argv[0]))).toBe(false);
});

test('Tesseract reads only what Vision passed over', async () => {
  const result = await standIn({ lines: [{ text: 'Vision', box: [0, 0.15, 1, 0.85] }] }).read(
    fixture('controls-light'),
  );
  expect(texts(result)).toEqual(['Vision', 'PDF로 96,000원']);
});

test.each([
  ['has no Korean', { languages: ['en-US'] }, 'this macOS cannot read ko-KR'],
  ['refuses', { fault: 'refuse' }, 'the request failed'],
  ['answers nonsense', { fault: 'babble' }, 'its answer was not understood'],
  ['hangs', { fault: 'hang' }, 'no answer in 0.2 s', 200],
  ['is missing', undefined, 'ENOENT'],
])('when Vision %s, Tesseract reads and the limit is named', async (_, sees, why, timeoutMs) => {
  const { read, osascript } = standIn(sees ?? {}, timeoutMs);
  if (!sees) rmSync(osascript);
  const result = await read(fixture('controls-light'));
  expect(texts(result)).toContain('종류 색상 가격');
  expect(result.limits).toEqual([expect.stringContaining(why)]);
});

/** Runs that note their pid and picture, and answer only once `ready` has been called. */
function cold() {
  const stand = standIn({}, 1_000);
  const [ready, runs] = [`${stand.osascript}.ready`, `${stand.osascript}.runs`];
  const script = `echo "$$ $5" >> "${runs}"; until [ -e "${ready}" ]; do sleep 0.05; done; echo []`;
  writeFileSync(stand.osascript, `#!/bin/sh\n${script}`);
  return {
    ...stand,
    limits: async () => (await stand.read(page)).limits,
    ready: () => writeFileSync(ready, ''),
    runs: () => readFileSync(runs, 'utf8').trim().split('\n'),
  };
}

test('after a timeout no read waits for Vision, until one run in the background has answered', async () => {
  const { limits, ready, runs } = cold();
  expect(await limits()).toEqual([expect.stringContaining('no answer in 1 s')]);
  await vi.waitFor(() => expect(runs()).toHaveLength(2), 30_000);
  expect([...(await limits()), ...(await limits())]).toEqual(Array(2).fill(expect.stringContaining('not ready yet')));
  expect(runs()).toHaveLength(2);
  ready();
  await vi.waitFor(async () => expect(await limits()).toEqual([]), 30_000);
});

test('closing ends the run in the background and removes its picture', async () => {
  const { limits, runs, close } = cold();
  await limits();
  await vi.waitFor(() => expect(runs()).toHaveLength(2), 30_000);
  const [pid, picture] = runs()[1].split(' ');
  expect(existsSync(picture)).toBe(true);
  await close();
  expect(existsSync(picture)).toBe(false);
  await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH'), 30_000);
});

test('an abort ends osascript and removes the picture', async () => {
  const { read, calls } = standIn({ fault: 'hang' });
  const stop = new AbortController();
  const reading = read(page, stop.signal);
  const [{ pid, argv }] = await vi.waitFor(calls, 30_000);
  stop.abort(new Error('Stop'));
  await expect(reading).rejects.toThrow('Stop');
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 30_000);
  await vi.waitFor(() => expect(existsSync(argv[0])).toBe(false), 30_000);
});
