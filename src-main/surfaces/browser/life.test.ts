import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { TestDesktop } from '../../../test-support/desktop/desktop.ts';
import { Profiles } from './profiles.ts';
import { click, createRig, shows } from '../../../test-support/browser/rig.ts';
import { serve } from '../../../test-support/browser/site.ts';

test('the profile that a killed app has left is deleted at the next start', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-profiles-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const left = (await new Profiles(folder).take(false)).folder;
  mkdirSync(left, { recursive: true });
  await new Profiles(folder).take(true);
  expect(existsSync(left)).toBe(false);
});

test('on request the browser has a window, and one that crashes is replaced', { timeout: 120_000 }, async () => {
  const [rig, desktop] = [createRig(), await TestDesktop.start()];
  const site = await serve({ '/': `<title>Watched</title><button onclick="alert('Pressed')">Show</button>` });
  vi.stubEnv('DISPLAY', desktop.env.DISPLAY);
  vi.stubEnv('XAUTHORITY', desktop.env.XAUTHORITY);
  onTestFinished(async () => {
    await rig.close();
    await desktop.close();
    site.close();
    vi.unstubAllEnvs();
  });
  rig.settings.showBrowser = true;
  const agent = await rig.agent();
  expect(await agent.open(site.url, click('Show', shows('Pressed')))).toMatchObject({
    status: 'ok',
    size: [1280, 800],
  });

  const [window] = (await desktop.run('xdotool', 'search', '--sync', '--onlyvisible', '--name', 'Watched')).split('\n');
  const pid = await desktop.run('xdotool', 'getwindowpid', window);
  expect(execFileSync('ps', ['-ww', '-o', 'args=', '-p', pid], { encoding: 'utf8' })).toContain(rig.folder);
  rig.settings.showBrowser = false;
  process.kill(Number(pid), 'SIGKILL');
  await agent.hears('tabs are lost');
  await agent.look();
  expect((await agent.open(site.url)).text).toContain('Show');
});
