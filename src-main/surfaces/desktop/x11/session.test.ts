import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { end, until } from '../../../../test-support/desktop/desktop.ts';
import { openX11 } from './index.ts';
import { signal, setUpRig } from '../../../../test-support/x11/rig.ts';

const rig = setUpRig();
const locked = () => expect.poll(async () => (await rig.surface.health()).locked, { timeout: 15_000 });

test('an ordinary desktop is healthy', async () => {
  expect(await rig.surface.health()).toEqual({ locked: false, limits: [] });
});

test('i3lock is a lock, also for a surface that opens later', async () => {
  const locker = rig.desktop.spawn('i3lock', ['--nofork']);
  await locked().toBe(true);
  const later = await openX11();
  expect((await later.health()).locked).toBe(true);
  later.close();
  await end(locker);
  await locked().toBe(false);
});

test("X's screen saver is a lock", async () => {
  await rig.desktop.run('xset', 's', 'activate');
  await locked().toBe(true);
  await rig.desktop.run('xset', 's', 'reset');
  await locked().toBe(false);
});

async function startLocker(...args) {
  const locker = rig.desktop.spawn('/usr/bin/python3', [
    join(import.meta.dirname, '../../../../test-support/x11/locker.py'),
    ...args,
  ]);
  await once(locker.stdout, 'data');
  return locker;
}

test.each([
  ['screensaver', 'locked'],
  ['screensaver', 'unlocked'],
  ['logind', 'locked'],
  ['logind', 'unlocked'],
])('a stand-in for %s that says %s is believed', async (service, state) => {
  const locker = await startLocker(service, state);
  vi.stubEnv('DBUS_SYSTEM_BUS_ADDRESS', rig.desktop.env.DBUS_SESSION_BUS_ADDRESS);
  const surface = await openX11();
  expect((await surface.health()).locked).toBe(state === 'locked');
  surface.close();
  await end(locker);
});

test('a screen saver that does not answer counts as a lock, and is named', async () => {
  const locker = await startLocker('screensaver', 'unlocked');
  locker.kill('SIGSTOP');
  expect(await rig.surface.health()).toMatchObject({
    locked: true,
    limits: [expect.stringContaining('not answering')],
  });
  await end(locker);
  await locked().toBe(false);
});

test('one surface at a time can claim the display, and then lets go of what the last one held', async () => {
  const other = await openX11();
  expect(other.claim()).toBe(true);
  await other.key('shift', true);
  expect(rig.surface.claim()).toBe(false);
  other.close();
  expect(rig.person.held().keys).toHaveLength(1);
  await until('the claim to pass', () => rig.surface.claim());
  expect(rig.person.held().keys).toEqual([]);
});

/** Installs an app that writes down its arguments and environment, and gives a way to read them. */
function install(id, ...lines) {
  const folder = join(rig.desktop.env.HOME, '.local/share/applications');
  const program = join(rig.desktop.folder, id);
  mkdirSync(folder, { recursive: true });
  writeFileSync(program, '#!/bin/sh\n{ echo "args: $*"; env; } > "$0.part" && mv "$0.part" "$0.log"\n', {
    mode: 0o755,
  });
  const entry = ['[Desktop Entry]', 'Type=Application', `Exec=${program} %u`, ...lines];
  writeFileSync(join(folder, `${id}.desktop`), `${entry.join('\n')}\n`);
  return () => until('the app to run', () => readFileSync(`${program}.log`, 'utf8'));
}

test.each([
  ['one', 'Notes', ['Name=Notes']],
  ['two', '메모장', ['Name=Pad', 'Name[ko]=메모장']],
  ['org.example.Three', 'org.example.three', ['Name=Third']],
])('app %s opens as "%s", without our environment', async (id, name, lines) => {
  vi.stubEnv('CHAPERONE_TASK', 'secret');
  const log = install(id, ...lines);
  expect(await rig.surface.openApp(name, signal)).toBe(true);
  expect(await log()).toContain(`DISPLAY=${rig.desktop.env.DISPLAY}`);
  expect(await log()).toMatch(/^args: $/m);
  expect(await log()).not.toMatch(/^(ELECTRON|CHAPERONE)_/m);
});

test.each([
  ['unset', undefined, 'C.UTF-8'],
  ['korean', 'ko_KR.UTF-8', 'ko_KR.UTF-8'],
])("an app gets the person's locale, or else one that can spell any file name (%s)", async (id, own, given) => {
  vi.stubEnv('LANG', own);
  const log = install(id, `Name=${id}`);
  await rig.surface.openApp(id, signal);
  expect((await log()).split('\n')).toContain(`LANG=${given}`);
});

test.each(['true', '/bin/true', 'mousepad; true', 'Hidden', 'New Window', ''])('"%s" is no app', async (name) => {
  install('hidden', 'Name=Hidden', 'NoDisplay=true');
  install('actions', 'Name=Actions', '[Desktop Action new]', 'Name=New Window');
  expect(await rig.surface.openApp(name, signal)).toBe(false);
});

test('a file goes to the app for its kind as one argument, and that app starts with its tree on', async () => {
  const log = install('viewer', 'Name=Viewer', 'MimeType=text/csv;', 'Categories=TextEditor;');
  install('runner', 'Name=Runner', 'Terminal=true');
  mkdirSync(join(rig.desktop.env.HOME, '.config'), { recursive: true });
  await rig.desktop.run('xdg-mime', 'default', 'viewer.desktop', 'text/csv');
  const path = join(rig.desktop.env.HOME, '매출 $(x) %f.csv');
  writeFileSync(path, 'a,b\n');
  const { documents } = rig.surface;
  const app = await documents.appFor(path, undefined, signal);
  expect(app).toMatchObject({ name: 'Viewer', editsText: true, isTerminal: false });
  expect(await documents.appFor(path, 'runner', signal)).toMatchObject({ isTerminal: true });
  expect(await documents.appFor(path, '/bin/sh', signal)).toBeUndefined();
  await documents.open(path, app, signal);
  expect(await log()).toContain(`args: ${path}\n`);
  expect(await log()).toMatch(/^GNOME_ACCESSIBILITY=1$/m);
});

test('a URL goes to the app for its scheme as one argument', async () => {
  const log = install('handler', 'Name=Handler', 'MimeType=x-scheme-handler/example;');
  mkdirSync(join(rig.desktop.env.HOME, '.config'), { recursive: true });
  await rig.desktop.run('xdg-mime', 'default', 'handler.desktop', 'x-scheme-handler/example');
  await rig.surface.openUrl('example:a?b=$(c)&d', signal);
  expect(await log()).toContain('args: example:a?b=$(c)&d\n');
  await expect(rig.surface.openUrl('--help', signal)).rejects.toThrow('not an absolute URL');
});
