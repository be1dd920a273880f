import { expect, test } from 'vitest';
import { readBmp } from './bmp.ts';

// ImageMagick wrote both files: 3 by 2 black pixels, with red at the top left and blue at the bottom right.
const PLAIN = Buffer.from(
  'Qk1OAAAAAAAAADYAAAAoAAAAAwAAAAIAAAABABgAAAAAABgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA/wAAAAAAAAD/AAAAAAAAAAAA',
  'base64',
);
const WITH_ALPHA = Buffer.from(
  'Qk2iAAAAAAAAAIoAAAB8AAAAAwAAAAIAAAABACAAAwAAABgAAAAAAAAAAAAAAAAAAAAAAAAAAAD/AAD/AAD/AAAAAAAA/0JHUnMAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAA/wAAAP//AAD/AAD//wAAAP8AAAD/',
  'base64',
);

const colours = ({ data }) => [0, 1, 2, 3, 4, 5].map((pixel) => data.readUIntLE(pixel * 4, 3));

function changed(file, offset, value) {
  const copy = Buffer.from(file);
  copy.writeInt32LE(value, offset);
  return copy;
}

test.each([
  ['24 bits in padded rows', PLAIN],
  ['32 bits with a long header', WITH_ALPHA],
])('%s are read either way up', async (_, file) => {
  expect(await readBmp(file)).toMatchObject({ width: 3, height: 2 });
  expect(colours(await readBmp(file))).toEqual([0xff0000, 0, 0, 0, 0, 0xff]);
  expect(colours(await readBmp(changed(file, 22, -2)))).toEqual([0, 0, 0xff, 0xff0000, 0, 0]);
});

test.each([
  ['no picture', Buffer.alloc(0)],
  ['cut short', PLAIN.subarray(0, -1)],
  ['unknown format', changed(PLAIN, 30, 1)],
  ['unknown format', changed(WITH_ALPHA, 54, 0x3f_f0_00_00)],
])('a file is refused: %s', (words, file) => expect(readBmp(file)).rejects.toThrow(words));
