import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '../test-support/app/agent.ts';
import { App } from '../test-support/app/app.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

async function approve(app: App) {
  await app.answer('Allow viewing');
  await app.answer('Allow operating');
}

const failures = (report: string) => report.split('\n').filter((line) => /^(FAILED|not-run)/.test(line));

test('the X11 surface passes the self-check', async ({ app, cli }) => {
  const checking = cli('doctor', '--self-check');
  await approve(app);
  const { code, stdout } = await checking;
  expect(failures(stdout)).toEqual([]);
  expect(stdout.match(/^(ok|note) /gm)).toHaveLength(20);
  expect(code).toBe(0);
});

test(
  'Setup opens first, sets things up, and its self-check finds a wheel that turns the wrong way',
  { tag: '@long' },
  async ({ desktop, person }) => {
    const app = await App.start(desktop, person, { openMain: true });
    const page = await app.window('main');
    await expect(page.getByText('Works', { exact: true })).toHaveCount(3);
    await expect(page.getByRole('button', { name: 'Try it' })).toBeInViewport();
    async function press(name: string) {
      await page.getByRole('button', { name, exact: true }).first().scrollIntoViewIfNeeded();
      await app.press('main', name);
    }

    await page.getByRole('radio', { name: 'Cursor' }).check();
    await press('Copy');
    const { mcpServers } = await until('the copy', async () =>
      JSON.parse(await desktop.run('xclip', '-o', '-selection', 'clipboard')),
    );
    const { command, args, env } = mcpServers.chaperone;
    const agent = await Agent.connect({ env: { HOME: desktop.env.HOME } }, 'Cursor', env, [
      command,
      ...args.slice(0, -1),
    ]);
    expect((await agent.look({ mode: 'unheard-of' })).block.reason).toBe('invalid');
    await agent.close();

    await press('Install command line tool');
    await expect(page.getByText('export PATH=')).toBeVisible();
    expect(await desktop.run(join(desktop.env.HOME, '.local/bin/chaperone'), 'doctor')).toMatch(/^ok +OCR$/m);

    await page.getByRole('switch', { name: 'Open at login' }).click();
    const entry = join(desktop.env.HOME, '.config/autostart/chaperone.desktop');
    expect(await until('the autostart entry', () => readFileSync(entry, 'utf8'))).toContain('"--background"');

    await desktop.run('xinput', 'set-button-map', 'Virtual core XTEST pointer', '1', '2', '3', '5', '4');
    await press('Run self-check');
    await approve(app);
    await expect(page.getByText('Not every check passed.')).toBeVisible({ timeout: 150_000 });
    const report = await page.locator('pre').last().innerText();
    expect(failures(report)).toEqual([
      'FAILED  Scroll direction: sent down, right, up, left; the page got up, right, down, left',
    ]);
    expect(report).not.toContain(desktop.folder);

    await app.inMain(({ app: electron }) => electron.emit('activate'));
    await expect(page.getByRole('heading', { name: 'Your computer, your say' })).toBeVisible();
    await app.close();
  },
);

test('doctor has a clear word for no display and for Wayland', async ({ desktop, person, cli }) => {
  desktop.env.XDG_SESSION_TYPE = 'wayland';
  // There is no compositor here, so the app runs as it would through XWayland.
  const app = await App.start(desktop, person, { args: ['--ozone-platform=x11'] });
  expect(await cli('doctor')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAILED +X11 session: .*Wayland/),
  });
  expect(app.find('main')).toBeUndefined();
  await app.close();

  delete desktop.env.DISPLAY;
  expect(await cli('doctor')).toMatchObject({ code: 1, stdout: expect.stringContaining('Wayland session') });
  delete desktop.env.XDG_SESSION_TYPE;
  expect(await cli('doctor')).toMatchObject({ code: 1, stdout: expect.stringContaining('There is no display') });
});
