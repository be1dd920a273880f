import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const at = (y: number) => ({ box: { x: 2, y, width: 30, height: 8 } });

test('a file is picked up where it lies once its folder has appeared', async () => {
  const file = elementOf('option', 'dog.jpg', at(10));
  const elements = [file];
  const world = createWorld({ readers: [treeOf({ e: elements })] });
  const agent = await world.operator();
  const places = [];
  world.screen.hook = (what) => void (/^(down|up) left$/.test(what) && places.push(world.screen.pointer.y));
  world.clock.after(
    2_000,
    () => elements.unshift(elementOf('option', 'Puppies', at(10))) && Object.assign(file, at(20)),
  );
  await world.finish(
    agent.do([{ action: 'drag', at: { text: 'dog.jpg' }, to: { text: 'Puppies' }, timeoutMs: 6_000 }]),
  );
  expect(places).toEqual([24, 14]);
});
