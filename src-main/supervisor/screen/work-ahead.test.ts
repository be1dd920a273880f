import { expect, test } from 'vitest';
import { createWorld } from '../../../test-support/supervisor/world.ts';

/** Its OCR finds nothing, and keeps what it was asked. A reading of labels lasts until it is ended. */
async function setUp({ remembersLines = true } = {}) {
  const reads = [];
  async function read({ width }, { longest, signal }) {
    reads.push({ width, longest, signal });
    if (longest) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    return { lines: [], unread: [], limits: [] };
  }
  const world = createWorld({ ocr: { read, warm() {}, remembersLines } });
  const client = await world.operator('agent', { mode: 'visual' });
  const ofLabels = () => reads.filter(({ longest }) => longest);
  return { world, client, reads, ofLabels };
}

test('a window that has not needed OCR is not read ahead', async () => {
  const { reads } = await setUp();
  expect(reads).toEqual([]);
});

test('the labels of one that has are read from its frame while the model thinks, until the next call', async () => {
  const { world, client, ofLabels } = await setUp();
  const call = client.look({ mode: 'text' });
  await world.clock.advance(0);
  await call;
  world.screen.log.length = 0;
  await world.clock.advance(100);
  expect(ofLabels()).toEqual([]);
  await world.clock.advance(1_000);
  expect(ofLabels()).toMatchObject([{ width: world.screen.windows[0].bounds.width, signal: { aborted: false } }]);
  expect(world.screen.log).toEqual([]);
  await world.finish(client.look({ mode: 'visual' }));
  expect(ofLabels()[0].signal.aborted).toBe(true);
});

test('the reading ends with its task', async () => {
  const { world, client, ofLabels } = await setUp();
  await world.finish(client.look({ mode: 'text' }));
  await world.clock.advance(1_000);
  client.session.end();
  expect(ofLabels().map(({ signal }) => signal.aborted)).toEqual([true]);
});

test('an OCR that would not remember the lines is left alone', async () => {
  const { world, client, ofLabels } = await setUp({ remembersLines: false });
  await world.finish(client.look({ mode: 'text' }));
  await world.clock.advance(1_000);
  expect(ofLabels()).toEqual([]);
});
