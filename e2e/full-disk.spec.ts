import { join } from 'node:path';
import { Agent } from '../test-support/app/agent.ts';
import { App } from '../test-support/app/app.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { mountSmallDisk } from '../test-support/history/small-disk.ts';

test('a command starts the app on a full disk, and deletes a run that has no pictures', async ({
  desktop,
  person,
  cli,
}) => {
  const disk = mountSmallDisk(40);
  test.skip(!disk, 'mounting is not permitted');
  try {
    desktop.env.CHAPERONE_HOME = join(disk.path, 'home');
    const app = await App.start(desktop, person);
    const agent = await Agent.connect(desktop);
    const looking = agent.look();
    await app.answer('Deny');
    await looking;
    await agent.close();
    await app.close();
    disk.fill();

    const { json: runs } = await cli('history', '--json');
    expect(runs).toHaveLength(1);
    expect(await cli('history', 'delete', runs[0].id)).toMatchObject({ code: 0, stderr: '' });
    expect((await cli('history', '--json')).json).toEqual([]);
  } finally {
    disk.unmount();
  }
});
