import { expect, onTestFinished, test, vi } from 'vitest';
import { appCommand } from './app-command.ts';

test('on a Mac the app is started through `open`, and further arguments reach the app', () => {
  vi.stubEnv('CHAPERONE_HOME', '/my home');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(appCommand('/My Apps/Electron.app/Contents/MacOS/Electron', ['/app'], 'darwin')).toEqual({
    command: '/usr/bin/open',
    args: ['-n', '-g', '-a', '/My Apps/Electron.app', '--stderr', '/my home/start.log', '--args', '/app'],
  });
});
