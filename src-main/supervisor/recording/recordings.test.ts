// When a recording may run, and how it ends.
import { expect, test } from 'vitest';
import { field, setUp, SHELL } from '../../../test-support/supervisor/recording.ts';

test('nothing is heard or read before Start, after Deny, or after Stop', async () => {
  const { world, person, asked, isListening } = setUp([field('Note')]);
  const denied = world
    .record({ client: { kind: 'shell', name: 'other' }, goal: 'Record' })
    .catch(({ reason }) => reason);
  await world.clock.advance(2_000);
  await world.answer(false);
  expect([await denied, isListening(), asked]).toEqual(['denied', false, []]);

  await person.show(async () => expect(isListening()).toBe(true));
  const count = asked.length;
  await world.clock.advance(5_000);
  expect([isListening(), asked.length, world.controls.status().recording]).toEqual([false, count, undefined]);
});

test('Stop everything throws the recording away', async () => {
  const { world, person, isListening } = setUp();
  const { outcome } = await person.start();
  await person.press('s', ['ctrl']);
  world.door.stop();
  expect(await world.finish(outcome)).toMatchObject({ reason: 'stopped' });
  expect(isListening()).toBe(false);
});

test('it ends by itself after half an hour, and keeps what was shown', async () => {
  const { world, person } = setUp();
  const { outcome } = await person.start();
  await person.press('s', ['ctrl']);
  world.clock.time += 30 * 60_000;
  expect((await world.finish(outcome)).steps).toHaveLength(1);
});

test('no task operates meanwhile, and none that operates can have it asked for', async () => {
  const { world, person } = setUp();
  const agent = await world.viewer();
  await person.show(async () => {
    expect((await world.finish(agent.do([{ action: 'key', key: 'a' }]))).block.reason).toBe('busy');
    await expect(world.record({ client: SHELL, goal: 'Again' })).rejects.toMatchObject({ reason: 'busy' });
  });
  expect(world.input()).toEqual([]);

  await world.operator('other');
  await expect(world.record({ client: SHELL, goal: 'Record' })).rejects.toMatchObject({ reason: 'busy' });
  expect(world.prompt()).toBeUndefined();
});
