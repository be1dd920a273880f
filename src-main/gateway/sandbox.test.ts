// The refusals stand in for those of an agent's sandbox.
import { mkdirSync } from 'node:fs';
import { createConnection, Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { reach } from './launch.ts';

vi.mock('node:fs', { spy: true });
vi.mock('node:net', async (real) => ({ ...(await real()), createConnection: vi.fn() }));

const errorOf = (code) => Object.assign(new Error(code), { code });

test.each([
  ['the socket', 'EPERM'],
  ['the folder of an app that is not running', 'ENOENT'],
])('a sandbox that closes %s is named', async (_, code) => {
  vi.stubEnv('DISPLAY', ':none');
  onTestFinished(() => vi.unstubAllEnvs());
  vi.mocked(createConnection).mockImplementation(() => new Socket().destroy(errorOf(code)));
  vi.mocked(mkdirSync).mockImplementation(() => {
    throw errorOf('EPERM');
  });
  await expect(reach('/nowhere', {}, () => ({ command: 'true', args: [] }))).rejects.toThrow('sandbox');
});
