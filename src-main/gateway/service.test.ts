import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../../test-support/supervisor/world.ts';
import { Connection } from './connection.ts';
import { openGateway } from './server.ts';

async function connect(services) {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const gateway = await openGateway(createWorld().door, home, services);
  onTestFinished(() => {
    gateway.close();
    rmSync(home, { recursive: true });
  });
  return Connection.open(home, { kind: 'shell', name: 'shell' });
}

test('a service streams its progress, and then answers', async () => {
  const connection = await connect({ sum: (numbers, { progress }) => (numbers.forEach(progress), 3) });
  const updates = [];
  expect(await connection.ask('sum', [1, 2], { onProgress: (update) => updates.push(update) })).toBe(3);
  expect(updates).toEqual([1, 2]);
});

test('a failure and an unknown name reach the client as errors', async () => {
  const connection = await connect({ broken: () => Promise.reject(new Error('No such run')) });
  await expect(connection.ask('broken')).rejects.toThrow('No such run');
  await expect(connection.ask('constructor')).rejects.toThrow('does not know');
});

test('a service hears that its client has left', async () => {
  let left;
  const connection = await connect({
    slow: (_, { signal, progress }) => ((left = once(signal, 'abort')), progress('begun'), left),
  });
  await expect(connection.ask('slow', undefined, { onProgress: () => connection.close() })).rejects.toThrow('quit');
  await left;
});
