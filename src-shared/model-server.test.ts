import { expect, test } from 'vitest';
import { isLoopback, parseServerAddress } from './model-server.ts';

test.each([
  [' http://LOCALHOST:11434 ', 'http://localhost:11434/v1'],
  ['http://127.0.0.1:1234/v1/', 'http://127.0.0.1:1234/v1'],
  ['https://models.example/api/openai', 'https://models.example/api/openai'],
  ['localhost:11434', undefined],
  ['file:///v1', undefined],
  ['https://me:secret@models.example/v1', undefined],
  ['https://models.example/v1?key=secret', undefined],
  ['', undefined],
])('the address %j is %j', (given, meant) => {
  expect(parseServerAddress(given)).toBe(meant);
});

test('only a loopback address counts as this computer', () => {
  const hosts = ['localhost', '127.0.0.1', '[::1]', '127.0.0.1.example', 'localhost.example', '192.168.0.2'];
  expect(hosts.filter((host) => isLoopback(new URL(`http://${host}`)))).toEqual(hosts.slice(0, 3));
});
