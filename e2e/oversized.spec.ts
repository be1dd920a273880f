import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { CLI } from '../test-support/app/app.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

const MIB = 2 ** 20;
const TOO_LARGE = `at most ${MIB} bytes`;
const typing = (mebibytes) => [{ action: 'type', text: 'x'.repeat(mebibytes * MIB) }];

test('an oversized MCP call is refused, and its task goes on', async ({ viewer }) => {
  const agent = await viewer();
  for (const mebibytes of [1.1, 11, 100]) {
    const { block, isError } = await agent.do(typing(mebibytes));
    expect([block, isError]).toMatchObject([{ reason: 'invalid', next: expect.stringContaining(TOO_LARGE) }, true]);
    expect((await agent.look()).status).toBe('ok');
  }
  await expect(agent.client.listTools({ cursor: 'x'.repeat(11 * MIB) })).rejects.toThrow(TOO_LARGE);
  expect((await agent.look()).status).toBe('ok');
});

test('a client of the newer protocol gets the refusal too', async ({ desktop }) => {
  const client = new Client({ name: 'New', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(new StdioClientTransport({ command: 'node', args: [CLI, 'mcp'], env: desktop.env }));
  const { content } = await client.callTool({ name: 'do', arguments: { steps: typing(11) } });
  expect(content[0].text).toContain(TOO_LARGE);
  expect((await client.listTools()).tools).toHaveLength(2);
  await client.close();
});

test('the bridge does not keep a line that goes on and on', async ({ desktop }) => {
  const bridge = desktop.spawn(process.execPath, [CLI, 'mcp']);
  const answers = createInterface(bridge.stdout)[Symbol.asyncIterator]();
  const chunk = Buffer.alloc(MIB, 'x');
  bridge.stdin.write('{"jsonrpc":"2.0","method":"ping","params":{"a":"');
  for (let i = 0; i < 300; i++) if (!bridge.stdin.write(chunk)) await once(bridge.stdin, 'drain');
  expect(Number(await desktop.run('ps', '-o', 'rss=', '-p', `${bridge.pid}`)) * 1024).toBeLessThan(250 * MIB);
  bridge.stdin.write('"},"id":"long"}\n{"jsonrpc":"2.0","method":"ping","id":2}\n');
  expect(JSON.parse((await answers.next()).value)).toMatchObject({ id: 'long', error: { code: -32600 } });
  expect(JSON.parse((await answers.next()).value)).toMatchObject({ id: 2, result: {} });
});

test('a command refuses input that has no end', async ({ desktop }) => {
  const command = desktop.spawn('sh', ['-c', 'yes | "$0" "$1" do -', process.execPath, CLI]);
  const [printed, [code]] = await Promise.all([text(command.stdout), once(command, 'exit')]);
  expect([code, printed]).toEqual([2, expect.stringContaining(TOO_LARGE)]);
});
