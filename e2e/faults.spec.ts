import { openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

const holdShiftAndButton = [
  { action: 'keydown', key: 'shift' },
  { action: 'move', at: [600, 400] },
  { action: 'mousedown' },
  { action: 'wait', ms: 60_000 },
];

for (const signal of ['SIGKILL', 'SIGTERM']) {
  test(`after ${signal}, Shift and the button are up, and the client is told`, async ({
    desktop,
    app,
    person,
    operator,
  }) => {
    await openMousepad(desktop);
    const call = (await operator()).do(holdShiftAndButton);
    await until('the press', () => person.held().buttons.length > 0);
    expect(person.held().keys).toHaveLength(1);
    process.kill(await app.inMain(() => process.pid), signal);
    await expect.poll(() => person.held()).toEqual({ keys: [], buttons: [] });
    expect((await call).block.reason).toBe('stopped');
  });
}

test('a dead client frees its keys, its lock and its prompt', async ({ desktop, app, person, operator }) => {
  await openMousepad(desktop);
  const first = await operator({}, 'First');
  first.do(holdShiftAndButton).catch(() => {});
  await until('the press', () => person.held().buttons.length > 0);
  process.kill(first.transport.pid, 'SIGKILL');
  await expect.poll(() => person.held()).toEqual({ keys: [], buttons: [] });

  const second = await operator({}, 'Second');
  second.do([{ action: 'type', text: 'a', risk: 'other' }]).catch(() => {});
  await app.button('prompt', 'Confirm');
  process.kill(second.transport.pid, 'SIGKILL');
  await expect.poll(() => app.bounds('prompt')).toBeUndefined();
});

test('a crashed prompt is no answer, and sleep voids a Confirm', async ({ desktop, app, operator }) => {
  const { page } = await openChromium(desktop, '<textarea autofocus></textarea>');
  const call = (await operator()).do([{ action: 'type', text: 'abc', risk: 'other' }]);
  await app.button('prompt', 'Confirm');
  const crashed = app.find('prompt');
  const renderer = await app.inMain(({ webContents }) =>
    webContents
      .getAllWebContents()
      .find((contents) => contents.getURL().endsWith('#prompt'))
      .getOSProcessId(),
  );
  process.kill(renderer, 'SIGKILL');
  await until('the new prompt', () => ![undefined, crashed].includes(app.find('prompt')));
  await app.button('prompt', 'Confirm');

  // Xvfb cannot sleep, so the event that the system would send is sent by the test.
  await app.inMain(({ powerMonitor }) => powerMonitor.emit('resume'));
  await app.answer('Confirm');
  expect((await call).block).toMatchObject({ reason: 'stale-frame', next: expect.stringContaining('slept') });
  await expect(page.locator('textarea')).toHaveValue('');
});

test('a change of displays ends the frames', async ({ desktop, operator }) => {
  await openMousepad(desktop);
  const agent = await operator();
  await desktop.run('xrandr', '--setmonitor', 'half', '640/170x800/212+0+0', 'screen');
  expect(await agent.do([{ action: 'click', at: [600, 400] }])).toMatchObject({
    block: { reason: 'stale-frame' },
    steps: [{ state: 'not-run' }],
    size: [640, 800],
  });
});
