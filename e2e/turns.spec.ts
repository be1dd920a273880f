// The person and a task take turns at one real screen.
import { expect, test } from '../test-support/app/fixtures.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';

const save = { action: 'key', key: 'mod+s' };

test(
  'a thinking typist keeps the keyboard, an edit is told, and the screen is given back',
  { tag: '@long' },
  async ({ desktop, app, person, operator }) => {
    const tasks = await openMousepad(desktop, { name: 'tasks.txt' });
    const theirs = await openMousepad(desktop, { name: 'theirs.txt' });
    const agent = await operator();
    const front = () => desktop.run('xdotool', 'getwindowfocus');
    const write = [{ action: 'focus', window: tasks.id }, { action: 'type', text: 'task' }, save];

    await test.step('a pause for thought', async () => {
      for (const key of 'abc') person.press(key);
      const call = agent.do(write);
      await new Promise((resolve) => setTimeout(resolve, 2_500));
      for (const key of 'def') person.press(key);
      person.press('Control_L', 's');
      expect((await call).block).toMatchObject({ reason: 'user-active', step: 0 });
      await expect.poll(theirs.saved).toBe('abcdef');
    });

    await test.step('Resume hands the keyboard over', async () => {
      await app.press('live', 'Pause');
      await app.press('live', 'Resume');
      await agent.look({ mode: 'text' });
      expect((await agent.do(write)).block).toBeUndefined();
    });

    await test.step('an edit during a pause', async () => {
      await app.press('live', 'Pause');
      const call = agent.do([{ action: 'type', text: '!' }, save]);
      for (const key of 'xyz') person.press(key);
      await app.press('live', 'Resume with a note…');
      await app.focused('compose');
      for (const key of ['h', 'i', 'Return']) person.press(key);
      expect(await call).toMatchObject({
        note: 'hi',
        block: { reason: 'taken-over' },
        steps: [{ state: 'not-run' }, { state: 'not-run' }],
        changes: ['+ taskxyz', '- task'],
      });
    });

    await test.step('the end of the task', async () => {
      await desktop.run('xdotool', 'windowactivate', '--sync', theirs.id);
      person.moveTo({ x: 30, y: 700 });
      person.press('End');
      await app.press('live', 'Pause');
      await app.press('live', 'Resume');
      person.moveTo({ x: 30, y: 700 });
      await agent.look({ mode: 'text' });
      await agent.do([write[0], { action: 'click', at: { text: 'taskxyz' } }]);
      expect([await front(), person.pointer().x === 30]).toEqual([tasks.id, false]);
      await agent.close();
      await expect.poll(async () => [await front(), person.pointer()]).toEqual([theirs.id, { x: 30, y: 700 }]);
    });
  },
);
