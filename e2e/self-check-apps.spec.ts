// Checks that only a Mac runs, run here on X11 and in the Linux kin of TextEdit and the Finder. This proves their steps.
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { CHECK, practiceSwitches, SHOWN } from '../src-main/practice/flag.ts';
import { appChecks } from '../src-main/self-check/app-checks.ts';
import { macChecks } from '../src-main/self-check/mac-checks.ts';
import { runSuite } from '../src-main/self-check/suite.ts';
import { parseHeard } from '../src-shared/check-page.ts';
import { reportLine } from '../src-shared/setup.ts';
import type { Agent } from '../test-support/app/agent.ts';
import { ELECTRON, ROOT } from '../test-support/app/app.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { CHROMIUM_FLAGS, until, type TestDesktop } from '../test-support/desktop/desktop.ts';
import { openThunar } from '../test-support/desktop/office.ts';

async function openCheckPage(desktop: TestDesktop) {
  const args = [ROOT, ...CHROMIUM_FLAGS, ...practiceSwitches(CHECK, join(desktop.folder, 'practice'))];
  const heard = [];
  let isShown = false;
  createInterface(desktop.spawn(ELECTRON, args, { ACCESSIBILITY_ENABLED: '1' }).stdout).on('line', (line) => {
    isShown ||= line === SHOWN;
    heard.push(...[parseHeard(line) ?? []].flat());
  });
  await until('the page', () => isShown);
  return { on: 'desktop', heard, close() {} };
}

async function reportOf(agent: Agent, page, checks) {
  const session = {
    look: async (request) => ({ result: await agent.call('look', request) }),
    do: async (request) => ({ result: await agent.call('do', request) }),
    end() {},
  };
  const { signal } = new AbortController();
  const lines: string[] = [];
  for await (const finding of runSuite({ door: { connect: () => session }, checks, openPage: () => page, signal }))
    lines.push(reportLine(finding));
  return lines;
}

test('the checks of an editor and a file manager pass in Mousepad and Thunar @long', async ({ desktop, operator }) => {
  test.setTimeout(400_000);
  // Thunar's icons have no tree, and its list has one.
  await openThunar(desktop);
  await desktop.run('xdotool', 'key', 'ctrl+2');
  const page = await openCheckPage(desktop);
  const checks = appChecks('Mousepad', 'Thunar');
  expect(await reportOf(await operator(), page, checks)).toEqual(checks.map(({ name }) => `ok      ${name}`));
});

test('the checks of the window server fail on a stand-in that counts and releases nothing @long', async ({
  desktop,
  operator,
}) => {
  const page = await openCheckPage(desktop);
  const gauges = { keyPresses: () => 0, isInputMethodOn: () => false, releaseButton() {} };
  expect(await reportOf(await operator(), page, macChecks(gauges).slice(0, 4))).toEqual([
    'FAILED  macOS counts each key once: sent 10 keys; macOS counted 0',
    'FAILED  macOS counts keys under secure input: sent 10 keys; macOS counted 0',
    'ok      A space by itself: under a plain layout',
    "FAILED  The watchdog's release ends a drag: the page did not get it",
  ]);
});
