// These run against stand-ins for macOS and for Electron's login items. They prove what we ask, not what macOS does.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { reportLine } from '../../src-shared/setup.ts';
import { Permissions } from '../surfaces/desktop/macos/permissions.ts';
import { compileMac, WRITE_BMP } from '../../test-support/macos/mac.ts';
import { examine } from './doctor.ts';
import { loginItem, macosPlatform } from './macos.ts';

const openMac = compileMac();

async function open(scene) {
  const stand = await openMac(scene);
  const panes = [];
  const openUrl = async (url) => void panes.push(url.split('?')[1]);
  return { ...stand, panes, platform: macosPlatform(new Permissions(stand.locations), openUrl) };
}

test('the permissions are read afresh and without a prompt, with Automation for each running browser', async () => {
  const { platform, mac } = await open({ mayRecord: false });
  expect((await platform.needs()).map(({ state }) => state)).toEqual(['unmet', 'met', 'unknown']);
  mac.set({ mayRecord: true, trusted: false, automation: { 'com.apple.Safari': 0, 'com.google.Chrome': -50 } });
  expect(await platform.needs()).toEqual([
    { name: 'screen', state: 'met' },
    { name: 'accessibility', state: 'unmet' },
    { name: 'automation', state: 'met', browser: 'Safari' },
    { name: 'automation', state: 'unmet', browser: 'Google Chrome' },
  ]);
  expect(mac.notes()).toEqual([]);
});

test('what is required is read without asking about Automation, and a hung check hides none of it', async () => {
  const { platform, mac } = await open({ automationHangs: true });
  expect([(await platform.needs('required')).length, mac.call('int StandInAutomationChecks()')]).toEqual([2, 0]);
  const needs = await platform.needs();
  mac.set({ automationHangs: false });
  expect(needs.map(({ state }) => state)).toEqual(['met', 'met', 'unknown']);
  await vi.waitFor(() => expect(mac.call('int StandInHeld()')).toBe(0), 20_000);
});

test('Allow asks and opens the pane, and a reset withdraws the permission first', async () => {
  const { platform, mac, panes, script, calls } = await open({ automation: { 'com.apple.Safari': -1744 } });
  script('tccutil', '');
  await platform.grant({ type: 'allow', permission: 'screen' });
  await platform.grant({ type: 'reset', permission: 'accessibility' });
  await platform.grant({ type: 'allow', permission: 'automation', browser: 'Safari' });
  expect(mac.notes()).toEqual(['prompt screen', 'prompt accessibility', 'prompt automation com.apple.Safari']);
  expect(panes).toEqual(['Privacy_ScreenCapture', 'Privacy_Accessibility']);
  expect(calls('tccutil')).toEqual([['reset', 'Accessibility', 'app.chaperone.desktop']]);
});

test('each grant of Screen Recording is followed by one capture of a point, which is not kept', async () => {
  const { platform, mac, script, calls, locations } = await open({ mayRecord: false });
  script('screencapture', `${WRITE_BMP}; bmp 2 2 0`);
  const counts = [];
  for (const mayRecord of [false, true, true, false, true]) {
    mac.set({ mayRecord });
    await platform.prepare(join(mac.folder, 'mark'));
    counts.push(calls('screencapture').length);
  }
  expect(counts).toEqual([0, 1, 1, 1, 2]);
  expect(calls('screencapture')[0]).toContain('-R0,0,1,1');
  expect(readdirSync(locations.temp)).toEqual([]);
});

test('the doctor names a missing permission with its cure, and an OCR that fails', async () => {
  const { platform, desktop } = await open({ mayRecord: false });
  const ocr = { read: () => Promise.reject(new Error('The worker died')) };
  const findings = await examine({ needs: await platform.needs(), health: await desktop.health(), ocr });
  expect(findings.map(reportLine)).toEqual([
    expect.stringMatching(/^FAILED +Screen Recording: .*tccutil reset ScreenCapture/),
    expect.stringMatching(/^ok +Accessibility/),
    expect.stringMatching(/^note +Automation/),
    expect.stringMatching(/^FAILED +OCR: The worker died/),
    expect.stringMatching(/^note .*Stop shortcut/),
  ]);
});

test.each([
  ['enabled', true, 'on'],
  ['requires-approval', true, 'needs-approval'],
  ['not-registered', true, 'off'],
  ['enabled', false, 'unavailable'],
])('a login item that is %s (in our own bundle: %s) reads as %s', (status, packaged, state) => {
  expect(loginItem({ getLoginItemSettings: () => ({ status }) }, packaged).read()).toBe(state);
});
