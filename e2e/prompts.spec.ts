// Where a prompt stands, and how it is reached without a pointer or without sight.
import { intersect } from '../src-shared/geometry.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { openChromium, openMousepad } from '../test-support/desktop/apps.ts';

const SHORTCUT = ['Control_L', 'Alt_L', 'y'];

test('a prompt is answered by keyboard, and the keyboard goes back', async ({ desktop, person, app, connect }) => {
  await openMousepad(desktop);
  const focus = () => desktop.run('xdotool', 'getwindowfocus');
  const editor = await focus();
  const agent = await connect();

  async function reach(button: string) {
    await app.button('prompt', button);
    await expect(await app.window('prompt').then((page) => page.locator('footer'))).toContainText('Ctrl+Alt+Y');
    expect(await focus()).toBe(editor);
    person.press(...SHORTCUT);
    await app.focused('prompt');
    return app.button('prompt', button);
  }
  async function answer(button) {
    await expect(async () => {
      person.press('Tab');
      await expect(button).toBeFocused({ timeout: 300 });
    }).toPass({ intervals: [0], timeout: 15_000 });
    person.press('space');
  }

  const look = agent.look({ task: 'Read the memo', mode: 'visual' });
  const allow = await reach('Allow viewing');
  // No button has the keyboard at first, and Esc only leaves.
  for (const key of ['Return', 'space', 'Escape']) person.press(key);
  await expect.poll(focus).toBe(editor);
  person.press(...SHORTCUT);
  await app.focused('prompt');
  await answer(allow);
  expect((await look).status).toBe('ok');

  const typing = agent.do([{ action: 'type', text: 'x' }]);
  await answer(await reach('Allow operating'));
  expect([(await typing).block, await focus()]).toEqual([undefined, editor]);
  expect((await agent.do([{ action: 'key', key: 'ctrl+alt+y' }])).block.reason).toBe('off-limits');
});

test('a prompt keeps off the window that it asks about', async ({ desktop, app, operator }) => {
  const bounds = { x: 660, y: 0, width: 600, height: 480 };
  await openChromium(desktop, '<button style="font: 18px sans-serif">Delete</button>', { bounds });
  const agent = await operator({ mode: 'visual' });
  const call = agent.do([{ action: 'click', at: { text: 'Delete' } }]);
  await Promise.race([app.button('prompt', 'Deny'), call.then((result) => expect(result).toBe('a prompt'))]);
  const place = await app.bounds('prompt');
  await app.answer('Deny');
  await call;
  expect(intersect(place, bounds)).toBeUndefined();
});
