import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until, type TestDesktop } from './desktop.ts';

/** Starts ibus-hangul, for the apps that are told to use it. The Hangul key switches between the two modes. */
export async function startHangul(desktop: TestDesktop, mode: 'hangul' | 'latin' = 'hangul') {
  const settings = join(desktop.env.HOME, '.config/glib-2.0/settings');
  mkdirSync(settings, { recursive: true });
  writeFileSync(join(settings, 'keyfile'), `[org/freedesktop/ibus/engine/hangul]\ninitial-input-mode='${mode}'\n`);
  desktop.spawn('ibus-daemon', ['--panel=disable', '--emoji-extension=disable'], { GSETTINGS_BACKEND: 'keyfile' });
  await until('ibus-hangul', async () => {
    await desktop.run('ibus', 'engine', 'hangul').catch(() => {});
    return (await desktop.run('ibus', 'engine')) === 'hangul';
  });
}
