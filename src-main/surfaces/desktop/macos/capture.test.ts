// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { toSurface } from '../../../../src-shared/geometry.ts';
import { blank, fill } from '../../../vision/bitmap.ts';
import { compileMac, LOCKED, NOTE, rect, signal, WRITE_BMP } from '../../../../test-support/macos/mac.ts';

const openMac = compileMac();
const [BLACK, RED, GREEN, BLUE] = [0, 0xff0000, 0x00ff00, 0x0000ff];
const AREA = rect(10, 20, 100, 50);
const DISPLAYS = [rect(0, 0, 1512, 982), rect(-1920, -200, 1920, 1080)];

// Displays at x >= 0 are Retina and red.
const WORKS = `
  IFS=, read -r x y w h <<END
\${4#-R}
END
  if [ "$x" -ge 0 ]; then bmp $((w * 2)) $((h * 2)) ${RED}; else bmp $w $h ${GREEN}; fi`;
const FAILS = 'echo "could not create image from display" >&2; exit 1';

async function open(code, { scene, times, thumbnail = () => Promise.reject('Failed to get sources.') } = {}) {
  const pictures = { thumbnail: vi.fn(thumbnail) };
  const opened = await openMac({ displays: DISPLAYS, ...scene }, { pictures, times });
  opened.script('screencapture', `${WRITE_BMP}; ${code}`);
  return { ...opened, pictures, leftOver: () => readdirSync(opened.locations.temp) };
}

const colourAt = ({ data, width }, x, y) => data.readUIntLE((y * width + x) * 4, 3);

/** A Retina display that is blue in AREA and black elsewhere. */
async function wholeDisplay() {
  const bitmap = blank({ width: 3024, height: 1964 }, BLACK);
  fill(bitmap, rect(20, 40, 200, 100), BLUE);
  return bitmap;
}

test('a Retina display comes at full resolution, opaque, through a private folder that is then gone', async () => {
  const { desktop, calls, mac, leftOver } = await open(`ls -ld "\${last%/*}" > "$0.folder"; ${WORKS}`);
  const picture = await desktop.capture(DISPLAYS[0], signal);
  expect([picture.width, picture.height, picture.data[3]]).toEqual([3024, 1964, 255]);
  expect(toSurface({ area: DISPLAYS[0], size: picture }, { x: 1512, y: 982 })).toEqual({ x: 756, y: 491 });
  expect(calls('screencapture')[0].slice(0, -1)).toEqual(['-x', '-t', 'bmp', '-R0,0,1512,982']);
  expect(readFileSync(join(mac.folder, 'screencapture.folder'), 'utf8')).toMatch(/^drwx------/);
  expect(leftOver()).toEqual([]);
});

test('an area over two displays of different scales is joined at the finer one, and black off both', async () => {
  const { desktop, calls } = await open(WORKS);
  const picture = await desktop.capture(rect(-100, -50, 200, 100), signal);
  expect(calls('screencapture').map((args) => args[3])).toEqual(['-R0,0,100,50', '-R-100,-50,100,100']);
  expect([picture.width, picture.height]).toEqual([400, 200]);
  const corners = [
    colourAt(picture, 199, 99),
    colourAt(picture, 200, 99),
    colourAt(picture, 199, 100),
    colourAt(picture, 200, 100),
  ];
  expect(corners).toEqual([GREEN, BLACK, GREEN, RED]);
});

test('an area between whole points is cut from the points around it', async () => {
  const { desktop, calls } = await open(WORKS);
  expect(await desktop.capture(rect(10.5, 20.5, 30, 10), signal)).toMatchObject({ width: 60, height: 20 });
  expect(calls('screencapture')[0][3]).toBe('-R10,20,31,11');
});

test('a covered window is captured by its number, without shadow or sheets', async () => {
  const { desktop, calls } = await open(`bmp 1200 800 ${BLUE}`);
  const picture = await desktop.captureWindow({ id: '70', bounds: NOTE.bounds }, signal);
  expect([picture.width, picture.height, colourAt(picture, 5, 5)]).toEqual([1200, 800, BLUE]);
  expect(calls('screencapture')[0].slice(3, -1)).toEqual(['-o', '-a', '-l70']);
});

test.each([
  ['fails', FAILS],
  ['hangs', 'exec sleep 60'],
  ['writes nothing', 'exit 0'],
  ['writes an empty file', ': > "$last"'],
  ['captures something else', `bmp 300 300 ${RED}`],
])('when screencapture %s, the area is cut from Electron’s picture', async (_, code) => {
  const { desktop, pictures, leftOver } = await open(code, { thumbnail: wholeDisplay, times: { timeoutMs: 500 } });
  const picture = await desktop.capture(AREA, signal);
  expect(picture.data.equals(blank({ width: 200, height: 100 }, BLUE).data)).toBe(true);
  expect([pictures.thumbnail.mock.calls, leftOver()]).toEqual([[['screen', '1', DISPLAYS[0]]], []]);
});

test('when both fail, screencapture is tried once more', async () => {
  const { desktop } = await open(`[ -e "$0.failed" ] || { : > "$0.failed"; ${FAILS}; }; ${WORKS}`);
  expect(colourAt(await desktop.capture(AREA, signal), 0, 0)).toBe(RED);
});

test('when everything fails, the error gives each cause and a remedy', async () => {
  const { desktop, calls, leftOver } = await open(FAILS);
  await expect(desktop.capture(AREA, signal)).rejects.toThrow(/could not create image.*Failed to get sources.*reopen/);
  expect([calls('screencapture').length, leftOver()]).toEqual([2, []]);
});

test('a fallback that hangs is not asked again, since it would answer with the old picture', async () => {
  const { desktop, pictures } = await open(FAILS, {
    thumbnail: () => new Promise(() => {}),
    times: { timeoutMs: 300 },
  });
  await expect(desktop.capture(AREA, signal)).rejects.toThrow('Electron did not answer');
  await expect(desktop.capture(AREA, signal)).rejects.toThrow('still busy');
  expect(pictures.thumbnail).toHaveBeenCalledOnce();
});

test('an abort ends the command, tries nothing else and leaves no file', async () => {
  const { desktop, pictures, calls, leftOver } = await open('echo part > "$last"; exec sleep 60');
  const stop = new AbortController();
  const capturing = desktop.capture(AREA, stop.signal);
  await vi.waitFor(() => expect(calls('screencapture')).toHaveLength(1), 20_000);
  stop.abort(new Error('stopped'));
  await expect(capturing).rejects.toThrow('stopped');
  expect([pictures.thumbnail.mock.calls, leftOver()]).toEqual([[], []]);
});

test.each([
  ['without permission', { mayRecord: false }, 'Screen Recording'],
  ['after the permission was withdrawn', { windows: [{ ...NOTE, title: undefined }] }, 'Screen Recording'],
  ['while locked', { session: LOCKED }, 'locked'],
  ['while the displays sleep', { displays: [] }, 'asleep'],
])('nothing is captured %s, although the command would give a picture', async (_, scene, words) => {
  const { desktop, calls } = await open(WORKS, { scene });
  await expect(desktop.capture(AREA, signal)).rejects.toThrow(words);
  await expect(desktop.captureWindow({ id: '70', bounds: NOTE.bounds }, signal)).rejects.toThrow(words);
  expect(calls('screencapture')).toEqual([]);
});

test('a picture is thrown away if the screen locked while it was taken', async () => {
  const thumbnail = () => (mac.set({ session: LOCKED }), wholeDisplay());
  const { desktop, mac } = await open(FAILS, { thumbnail });
  await expect(desktop.capture(AREA, signal)).rejects.toThrow('locked');
});
