import { expect, test } from 'vitest';
import { isLoopback, nameOfServer, parseServerAddress } from './model-server.ts';

test.each([
  [' http://LOCALHOST:11434 ', 'http://localhost:11434/v1'],
  ['http://127.0.0.1:1234/v1/', 'http://127.0.0.1:1234/v1'],
  ['https://models.example/api/openai', 'https://models.example/api/openai'],
  ['localhost:11434', 'http://localhost:11434/v1'],
  ['127.0.0.1:1234/v1', 'http://127.0.0.1:1234/v1'],
  ['0.0.0.0:11434', 'http://0.0.0.0:11434/v1'],
  ['models.example/v1', undefined],
  ['localhost:1@models.example', undefined],
  ['http://localhost:1234/v1/chat/completions', 'http://localhost:1234/v1'],
  ['https://models.example/api/v1/models/', 'https://models.example/api/v1'],
  ['file:///v1', undefined],
  ['https://me:secret@models.example/v1', undefined],
  ['https://models.example/v1?key=secret', undefined],
  ['', undefined],
])('the address %j is %j', (given, meant) => {
  expect(parseServerAddress(given)).toBe(meant);
});

test('only a loopback address counts as this computer', () => {
  const hosts = ['localhost', '127.0.0.1', '[::1]', '0.0.0.0', '127.0.0.1.example', 'localhost.example', '192.168.0.2'];
  expect(hosts.filter((host) => isLoopback(new URL(`http://${host}`)))).toEqual(hosts.slice(0, 4));
});

test.each([
  ['http://localhost:11434/v1', 'localhost:11434'],
  ['https://models.example/', 'models.example'],
  ['http://models.example/v1', 'http://models.example'],
  ['https://me:secret@gateway.example/my-team/v1/?key=secret', 'gateway.example/my-team'],
])('the server at %s is named %s', (address, name) => {
  expect(nameOfServer(new URL(address))).toBe(name);
});
