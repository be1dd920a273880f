import { once } from 'node:events';
import { Agent } from '../test-support/app/agent.ts';
import { App } from '../test-support/app/app.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';
import { end, until } from '../test-support/desktop/desktop.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

/** Starts i3lock. Its window shows before it has grabbed the keyboard, but it closes the given descriptor after. */
async function lock(desktop) {
  const locker = desktop.spawn('i3lock', ['--nofork'], { XSS_SLEEP_LOCK_FD: '1' });
  await once(locker.stdout, 'end');
  return locker;
}

test('a screen that locks between look and do gets no input', async ({ desktop, person, operator }) => {
  const editor = await openMousepad(desktop);
  const agent = await operator();
  const pointer = person.pointer();
  const locker = await lock(desktop);
  const blocked = await agent.do([
    { action: 'type', text: 'guess' },
    { action: 'click', at: [30, 30] },
  ]);
  expect(blocked).toMatchObject({
    block: { reason: 'screen-locked' },
    steps: [{ state: 'not-run' }, { state: 'not-run' }],
  });
  expect([blocked.picture, person.pointer()]).toEqual([undefined, pointer]);

  await end(locker);
  await until('a frame', async () => (await agent.look()).front?.id === editor.id);
  await agent.do([
    { action: 'type', text: 'unlocked' },
    { action: 'key', key: 'mod+s' },
  ]);
  await expect.poll(editor.saved).toBe('unlocked');
});

test('a screen that was locked before the launch is not seen', async ({ desktop, person }) => {
  await lock(desktop);
  const app = await App.start(desktop, person);
  const agent = await Agent.connect(desktop);
  const look = await agent.look({ task: 'See the screen' });
  expect([look.block.reason, look.picture, look.frameId]).toEqual(['screen-locked', undefined, undefined]);
  await agent.close();
  await app.close();
});
