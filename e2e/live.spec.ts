import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../test-support/app/fixtures.ts';
import { serve } from '../test-support/browser/site.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';

const BLOCK = `${'#'.repeat(60)}\n`.repeat(12);

/** The mean red, green and blue of the middle of a picture's upper half. */
async function tint(image) {
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(width / 8, height / 4, width / 2, height / 5);
  const mean = (channel) => data.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0)) / (data.length / 4);
  return { red: mean(0), green: mean(1), blue: mean(2) };
}

test(
  'a task that reads text is seen live, covered or in the browser, and Home lists it',
  { tag: '@long' },
  async ({ desktop, app, operator }) => {
    const editor = await openMousepad(desktop);
    const agent = await operator({ task: 'Fill the memo', mode: 'text' });
    const live = await app.window('live');
    const shown = () => live.getByTestId('live-frame').evaluate(tint);
    const brightness = async () => (await shown()).green;
    await expect.poll(brightness).toBeGreaterThan(245);
    expect((await agent.do([{ action: 'type', text: BLOCK }])).status).toBe('ok');
    await expect.poll(brightness).toBeLessThan(230);

    await app.click(live.getByRole('button', { name: 'Agent read' }));
    await expect(live.getByText('The agent read text and got no picture')).toBeVisible();
    await expect(live.getByTestId('live-frame')).toBeHidden();
    await app.click(live.getByRole('button', { name: 'Live', exact: true }));
    await expect(live.locator('[data-moving=true]')).toBeVisible();

    const cover = await openMousepad(desktop, { name: 'cover.txt' });
    for (const { id } of [editor, cover]) await desktop.run('xdotool', 'windowmove', '--sync', id, '20', '40');
    await agent.look({ mode: 'text', window: cover.id });
    await expect.poll(brightness).toBeGreaterThan(245);
    await agent.look({ mode: 'text', window: editor.id });
    await expect.poll(brightness).toBeLessThan(230);

    await app.press('live', 'Pause');
    await expect(live.getByRole('button', { name: 'Still' })).toBeVisible();
    await app.press('live', 'Resume');

    const site = await serve({ '/': '<body style="background:red">Open' });
    const look = agent.look({ on: 'browser', mode: 'text' });
    await app.answer('Allow viewing');
    await look;
    const opening = agent.do([{ action: 'open', url: site.url }]);
    await app.answer('Allow operating');
    expect((await opening).status).toBe('ok');
    await expect.poll(brightness).toBeLessThan(10);
    expect((await shown()).red).toBeGreaterThan(245);
    site.close();

    const main = await app.openMain();
    await app.press('main', 'Home');
    await expect(main.getByRole('listitem')).toHaveText(/Fill the memo.*Has the mouse and keyboard.*Test agent/);
    await agent.close();
    await main.getByRole('button', { name: 'Fill the memo' }).click();
    await expect(main.getByRole('article')).toContainText('Fill the memo');
    expect(agent.used.pictures).toBe(0);
    // The browser's profile is removed as its task ends.
    await expect.poll(() => readdirSync(join(app.home, 'browser/tasks'))).toEqual([]);
    expect(readdirSync(app.home, { recursive: true }).filter((file) => file.endsWith('.jpg'))).toEqual([]);
  },
);
