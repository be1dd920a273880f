import { expect, test } from 'vitest';
import { blank, fill } from '../../vision/bitmap.ts';
import { createWorld } from '../../../test-support/supervisor/world.ts';

/** A world whose pictures are their pixels, and whose captures write over the spare memory that they are given. */
async function painted(paint) {
  const encoded = [];
  const encode = ({ data }) => {
    encoded.push(data.toString('base64'));
    return { mimeType: 'image/jpeg', data: encoded.at(-1) };
  };
  const world = createWorld({ imaging: { encode } });
  let pressedAt = Infinity;
  world.screen.hook = (what) => void (what === 'up a' && (pressedAt = world.clock.time));
  world.surface.capture = async (area, _signal, spare) => {
    const bitmap = blank(area, 0xff_ff_ff);
    paint(bitmap, world.clock.time - pressedAt, world);
    return spare && bitmap.data.copy(spare.data) ? spare : bitmap;
  };
  const agent = await world.operator('agent', { mode: 'visual' });
  const pictureAfter = async (call) => (await world.finish(call), (await call).picture.data);
  return { world, agent, encoded, pictureAfter };
}

const BLOCK = { x: 5, y: 30, width: 20, height: 10 };
const THIN = { x: 30, y: 30, width: 1, height: 10 };

test.each([
  ['a second change', BLOCK, 60],
  ['a stroke as thin as a caret', THIN, 60],
  ['an answer that is slow to begin', BLOCK, 200],
])('the picture after a step shows %s', async (_, late, ms) => {
  const { agent, pictureAfter } = await painted((bitmap, since) => {
    if (since >= 0 && ms < 80) fill(bitmap, { ...BLOCK, y: 45 }, 0);
    if (since >= ms) fill(bitmap, late, 0);
  });
  const before = await pictureAfter(agent.look({ mode: 'visual' }));
  const after = await pictureAfter(agent.do([{ action: 'key', key: 'a' }]));
  expect(after).not.toBe(before);
  expect(after).toBe(await pictureAfter(agent.do([{ action: 'wait', ms: 1_000 }])));
});

test('a screen that stands still is encoded once', async () => {
  const { agent, encoded, pictureAfter } = await painted((bitmap, since) => since >= 0 && fill(bitmap, BLOCK, 0));
  encoded.length = 0;
  const after = await pictureAfter(agent.do([{ action: 'key', key: 'a' }]));
  expect(await pictureAfter(agent.look({ mode: 'visual' }))).toBe(after);
  expect(encoded).toEqual([after]);
});

test("a window that comes forward just after the last look at the settling screen is in its frame's picture", async () => {
  const { agent, pictureAfter } = await painted((bitmap, since, world) => {
    if (since >= 0) fill(bitmap, BLOCK, 0);
    if (world.screen.front === 'b') fill(bitmap, { ...BLOCK, x: 50 }, 0);
    if (since > 80) world.screen.front = 'b';
  });
  const call = agent.do([{ action: 'key', key: 'a' }]);
  const after = await pictureAfter(call);
  expect((await call).result.front.app).toBe('Browser');
  expect(after).toBe(await pictureAfter(agent.look({ mode: 'visual' })));
});

test.each([70, 200])('where a capture takes %i ms, two shots settle an answered step', async (ms) => {
  let shots = 0;
  const { agent, pictureAfter } = await painted((bitmap, since, world) => {
    world.clock.time += ms;
    if (since < 0) return;
    fill(bitmap, BLOCK, 0);
    shots++;
  });
  await pictureAfter(agent.do([{ action: 'key', key: 'a' }]));
  expect(shots).toBe(2);
});
