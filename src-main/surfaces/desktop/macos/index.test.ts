// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { activeWinProgram, systemLocations } from './locations.ts';
import { Permissions } from './permissions.ts';
import { compileMac, LOCKED, NOTE, rect, SCENE, signal } from '../../../../test-support/macos/mac.ts';

const openMac = compileMac();

describe('health()', () => {
  test('is read afresh each time, and never prompts', async () => {
    const { desktop, mac } = await openMac();
    expect(await desktop.health()).toEqual({ locked: false, limits: [] });
    mac.set({ trusted: false, mayRecord: false, secureInput: true });
    expect(await desktop.health()).toEqual({
      locked: false,
      cannotSee: expect.stringContaining('tccutil reset ScreenCapture app.chaperone.desktop'),
      cannotOperate: expect.stringContaining('tccutil reset Accessibility app.chaperone.desktop'),
      obstacle: 'permission',
      limits: [expect.stringContaining('secure keyboard entry')],
    });
    expect(mac.notes()).toEqual([]);
  });

  test.each([LOCKED, { kCGSSessionOnConsoleKey: false }, undefined])(
    'is locked from the start in session %j',
    async (session) => {
      const { desktop, mac } = await openMac({ session });
      expect((await desktop.health()).locked).toBe(true);
      mac.set({ session: SCENE.session });
      expect((await desktop.health()).locked).toBe(false);
    },
  );

  test('can see while only an untitled window shows', async () => {
    const { desktop } = await openMac({ windows: [{ ...NOTE, title: undefined }], offScreenWindows: [NOTE] });
    expect((await desktop.health()).cannotSee).toBeUndefined();
  });
});

test('displays keep negative origins, and a mirror is no display of its own', async () => {
  const [primary, left] = [rect(0, 0, 1512, 982), rect(-1920, -200, 1920, 1080)];
  const { desktop } = await openMac({ displays: [primary, { ...primary, mirrors: 1 }, left] });
  expect(await desktop.displays()).toEqual([
    { id: '1', bounds: primary },
    { id: '3', bounds: left },
  ]);
});

describe('opening', () => {
  const ODD = '-n "$(x)"; 한글';

  async function withApps() {
    const opened = await openMac();
    const [applications] = opened.locations.apps;
    const apps = [
      'Notes.app/Inner.app',
      'Utilities/Terminal.app',
      `${ODD.normalize('NFD')}.app`,
      '../Downloads/New.app',
    ];
    for (const app of apps) mkdirSync(join(applications, app), { recursive: true });
    opened.script('open', '');
    return { ...opened, applications };
  }

  test('starts an installed app by its name, which stays one argument', async () => {
    const { desktop, calls, applications } = await withApps();
    for (const name of ['notes', 'Terminal.app', ODD]) expect(await desktop.openApp(name, signal)).toBe(true);
    const paths = ['Notes.app', 'Utilities/Terminal.app', `${ODD.normalize('NFD')}.app`];
    expect(calls('open')).toEqual(paths.map((path) => ['-a', join(applications, path)]));
  });

  test('starts nothing for a path, or for an app that is not installed', async () => {
    const { desktop, calls, applications } = await withApps();
    for (const name of ['New', 'Inner', '../Downloads/New', join(applications, 'Notes.app'), '']) {
      expect(await desktop.openApp(name, signal)).toBe(false);
    }
    expect(calls('open')).toEqual([]);
  });

  test('opens a file in the app that the system names, or in an installed one', async () => {
    const { desktop, calls, applications, mac } = await withApps();
    const file = '/Users/me/매출 $(x).csv';
    expect(await desktop.documents.appFor(file, undefined, signal)).toBeUndefined();
    mac.set({ defaultApp: '/Applications/Numbers.app' });
    const app = await desktop.documents.appFor(file, undefined, signal);
    expect(app).toMatchObject({ name: 'Numbers' });
    expect(await desktop.documents.appFor(file, 'notes', signal)).toMatchObject({
      path: join(applications, 'Notes.app'),
    });
    expect(await desktop.documents.appFor(file, '../Downloads/New', signal)).toBeUndefined();
    await desktop.documents.open(file, app, signal);
    expect(calls('open')).toEqual([['-a', '/Applications/Numbers.app', file]]);
  });

  test('hands over a URL and nothing else, and passes on a failure', async () => {
    const { desktop, calls, script } = await withApps();
    await desktop.openUrl('https://example.com/?q=$(x)', signal);
    for (const bad of ['-a Terminal', '/tmp/run.command'])
      await expect(desktop.openUrl(bad, signal)).rejects.toThrow('absolute URL');
    expect(calls('open')).toEqual([['https://example.com/?q=$(x)']]);
    script('open', 'echo "No application knows how to open URL $1" >&2; exit 1');
    await expect(desktop.openUrl('nothing:here', signal)).rejects.toThrow('No application knows');
  });
});

describe('claim(), with the real flock', () => {
  test('is held by one at a time, until it closes', async () => {
    const { desktop, open } = await openMac();
    const second = await open();
    expect([desktop.claim(), desktop.claim(), second.claim()]).toEqual([true, true, false]);
    desktop.close();
    expect(second.claim()).toBe(true);
  });

  test('ends when its holder is killed', async () => {
    const { desktop, locations } = await openMac();
    const source = `import(process.argv[1]).then(({ claim }) => {
      console.log(Boolean(claim(JSON.parse(process.argv[2]))));
      process.stdin.resume();
    })`;
    const holder = spawn(process.execPath, [
      '-e',
      source,
      join(import.meta.dirname, 'claim.ts'),
      JSON.stringify(locations),
    ]);
    onTestFinished(() => void holder.kill());
    expect(String(await once(holder.stdout, 'data'))).toContain('true');
    expect(desktop.claim()).toBe(false);
    holder.kill('SIGKILL');
    await once(holder, 'exit');
    expect(desktop.claim()).toBe(true);
  });

  test('cannot be moved by the environment', () => {
    const { lockFile } = systemLocations();
    for (const name of ['HOME', 'TMPDIR', 'CHAPERONE_HOME']) vi.stubEnv(name, '/elsewhere');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(systemLocations().lockFile).toBe(lockFile);
  });
});

test('active-win’s program is found from source, and outside the archive when packaged', () => {
  expect(activeWinProgram('/chaperone/out/main')).toBe('/chaperone/out/active-win/main');
  expect(activeWinProgram('/Chaperone.app/Contents/Resources/app.asar/out/main')).toBe(
    '/Chaperone.app/Contents/Resources/app.asar.unpacked/out/active-win/main',
  );
});

describe('permissions', () => {
  test('Automation is read for each browser without a prompt', async () => {
    const { locations, mac } = await openMac({ automation: { a: 0, b: -1743, c: -1744, broken: -50 } });
    const permissions = new Permissions(locations);
    const states = await Promise.all(['a', 'b', 'c', 'd'].map((id) => permissions.automation(id)));
    expect([states, mac.notes()]).toEqual([['granted', 'denied', 'not-asked', 'not-running'], []]);
    await expect(permissions.automation('broken')).rejects.toThrow('error -50');
  });

  test('a check that hangs gives no answer, and no other starts until it has ended', async () => {
    const { locations, mac } = await openMac({ automation: { a: 0 }, automationHangs: true });
    const permissions = new Permissions(locations);
    const states = await Promise.all(['a', 'b'].map((id) => permissions.automation(id)));
    const later = await permissions.automation('a');
    const checks = mac.call('int StandInAutomationChecks()');
    mac.set({ automationHangs: false });
    expect([...states, later, checks]).toEqual(['no-answer', 'no-answer', 'no-answer', 1]);
    await vi.waitFor(async () => expect(await permissions.automation('a')).toBe('granted'), 20_000);
  });

  test('they are those of the bundle that runs, so a reset leaves another copy alone', async () => {
    const bundle = { CFBundleName: 'Electron', CFBundleIdentifier: 'com.github.Electron' };
    const { locations, script, calls } = await openMac({ bundle });
    script('tccutil', '');
    const permissions = new Permissions(locations);
    await permissions.reset('screen');
    expect(calls('tccutil')).toEqual([['reset', 'ScreenCapture', 'com.github.Electron']]);
    expect(permissions.cannotSee).toMatch(/Turn Electron on .*"tccutil reset ScreenCapture com.github.Electron"/);
    expect(permissions.cannotOperate).toMatch(/Turn Electron on .*"tccutil reset Accessibility com.github.Electron"/);
  });

  test('each can be requested', async () => {
    const { locations, mac } = await openMac();
    const permissions = new Permissions(locations);
    permissions.requestScreen();
    permissions.requestAccessibility();
    await permissions.requestAutomation('com.apple.Safari');
    expect(mac.notes()).toEqual(['prompt screen', 'prompt accessibility', 'prompt automation com.apple.Safari']);
  });

  test('a reset is for this app alone, and passes on a failure', async () => {
    const { locations, script, calls } = await openMac();
    script('tccutil', '');
    await new Permissions(locations).reset('automation');
    expect(calls('tccutil')).toEqual([['reset', 'AppleEvents', 'app.chaperone.desktop']]);
    script('tccutil', 'echo "tccutil: No such bundle identifier" >&2; exit 64');
    await expect(new Permissions(locations).reset('screen')).rejects.toThrow('No such bundle');
  });
});
