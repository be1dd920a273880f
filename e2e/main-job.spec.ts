import { openMousepad } from '../test-support/desktop/apps.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

const MEMO =
  '상호: 달빛 서점 (Moonlight Books)\n주소: 서울 마포구 와우산로 29길 4-1\nTel: 02-555-0142 <books@example.com>\n영업시간: 11:00~20:00 😀';

test('a client is allowed to view, then to operate, and saves a memo while the person watches', async ({
  desktop,
  app,
  connect,
}) => {
  const editor = await openMousepad(desktop);
  const agent = await connect('Memo writer');

  const look = agent.look({ task: 'Write a memo' });
  const view = await app.window('prompt');
  await expect(view.locator('body')).toContainText('Memo writer');
  await expect(view.locator('body')).toContainText('Write a memo');
  await app.answer('Allow viewing');
  expect(await look).toMatchObject({ status: 'ok', size: [1280, 800], front: { id: editor.id, app: 'Mousepad' } });

  const live = await app.window('live');
  const shown = await live.getByTestId('frame').getAttribute('src');
  expect(shown === `data:image/jpeg;base64,${(await look).picture.toString('base64')}`).toBe(true);

  const steps = [
    { action: 'type', text: MEMO },
    { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
  ];
  const doing = agent.do(steps, { intent: 'Type and save' });
  await app.button('prompt', 'Allow operating');
  await app.answer('Allow operating');
  expect(await doing).toMatchObject({
    status: 'ok',
    steps: [{ state: 'verified', chars: Array.from(MEMO).length }, { state: 'verified' }],
  });
  expect(editor.saved()).toBe(MEMO);
  await expect(live.locator('body')).toContainText('Type and save');
});
