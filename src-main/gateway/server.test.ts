import fc from 'fast-check';
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import { createWorld } from '../../test-support/supervisor/world.ts';
import { Connection } from './connection.ts';
import { socketPath } from './home.ts';
import { openGateway } from './server.ts';

let home, world, gateway;

beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'gateway-'));
  writeFileSync(socketPath(home), 'left by an app that was killed');
  world = createWorld();
  gateway = await openGateway(world.door, home);
});

afterEach(() => {
  gateway.close();
  rmSync(home, { recursive: true });
});

const connect = (kind = 'mcp', token = undefined) => Connection.open(home, { kind, name: 'agent', token });
const prompted = () => vi.waitUntil(world.prompt, { timeout: 20_000, interval: 5 });
const idle = () => vi.waitUntil(() => world.controls.status().activity === 'idle', { timeout: 20_000, interval: 5 });

/** Writes raw bytes, hangs up, and returns all that the app said. */
function exchange(bytes) {
  const socket = createConnection(socketPath(home));
  socket.end(bytes);
  return text(socket).catch(() => '');
}

test('the socket replaces a stale one, and only its user can open it', () => {
  const stat = statSync(socketPath(home));
  expect([stat.isSocket(), stat.mode & 0o777]).toEqual([true, 0o600]);
});

test('a home too long for a socket is named as the cause', () => {
  expect(() => socketPath(`/${'가'.repeat(40)}`)).toThrow('shorter CHAPERONE_HOME');
});

test.each(['mcp', 'shell'])('a dead %s client takes its prompt with it', async (kind) => {
  const client = await connect(kind);
  void client.request('look');
  await prompted();
  client.close();
  await idle();
  expect(world.controls.status().tasks).toEqual([]);
});

test("a shell's task outlives its command, and its picture file goes when it ends", async () => {
  const first = await connect('shell');
  const call = first.request('look');
  await prompted();
  await world.answer(true);
  const { token, image } = await call;
  first.close();
  expect(statSync(image).mode & 0o777).toBe(0o600);

  const second = await connect('shell', token);
  expect((await second.request('look')).result.status).toBe('ok');
  await second.request('end');
  expect(existsSync(image)).toBe(false);
});

test.each([1.1, 11])('a call of %d MiB is refused, and the connection goes on', async (mebibytes) => {
  const client = await connect();
  const { result } = await client.request('do', { steps: '한'.repeat((mebibytes * 2 ** 20) / 3) });
  expect(result.block).toMatchObject({ reason: 'invalid', next: expect.stringContaining(`${LIMITS.messageBytes}`) });
  expect((await client.request('stop')).result.status).toBe('ok');
});

test('an oversized line with no id is refused, and ends the connection', async () => {
  const socket = createConnection(socketPath(home));
  socket.write(`${'x'.repeat(11 * LIMITS.messageBytes)}\n`);
  expect(await text(socket)).toContain(`at most ${LIMITS.messageBytes} bytes`);
});

test('one client too many is told so', async () => {
  for (let i = 0; i < LIMITS.clients; i++) await (await connect()).request('end');
  expect(await text(createConnection(socketPath(home)))).toContain(`At most ${LIMITS.clients} clients`);
});

test('arbitrary bytes and JSON capture nothing, send nothing, and leave the app serving', async () => {
  const hello = JSON.stringify({ type: 'hello', kind: 'mcp', name: 'fuzz' });
  const type = fc.constantFrom('hello', 'look', 'do', 'end', 'cancel', 'answer', '__proto__');
  const field = fc.constantFrom('task', 'steps', 'frameId', 'region', 'until', 'delegate', 'apps', 'yes', '__proto__');
  const message = fc.record({
    type,
    id: fc.oneof(fc.nat(3), fc.jsonValue()),
    input: fc.dictionary(field, fc.jsonValue()),
  });
  const lines = fc.array(fc.oneof(message, message, fc.jsonValue()), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        fc.uint8Array({ maxLength: 200 }),
        lines.map((values) => `${[hello, ...values.map((value) => JSON.stringify(value))].join('\n')}\n`),
      ),
      async (bytes) => {
        for (const line of (await exchange(bytes)).split('\n').filter(Boolean)) {
          expect(JSON.parse(line).answer.result.frameId).toBeUndefined();
        }
      },
    ),
    { seed: 5, numRuns: 400 },
  );
  await idle();
  expect(world.screen.log).toEqual([]);
  expect((await (await connect()).request('stop')).result.status).toBe('ok');
});
