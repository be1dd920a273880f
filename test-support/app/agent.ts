import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from './app.ts';
import type { TestDesktop } from '../desktop/desktop.ts';

/** A real MCP client of `chaperone mcp`. Like a model, it goes on from the latest frame. */
export class Agent {
  readonly client: Client;
  readonly transport: StdioClientTransport;
  frameId = 'none';
  /** What a model would have paid for. */
  readonly used = { calls: 0, pictures: 0 };

  static async connect(desktop: TestDesktop, name = 'Test agent', env = {}, [command, ...args] = ['node', CLI]) {
    const agent = new Agent(
      name,
      new StdioClientTransport({ command, args: [...args, 'mcp'], env: { ...desktop.env, ...env } }),
    );
    await agent.client.connect(agent.transport);
    return agent;
  }

  private constructor(name: string, transport: StdioClientTransport) {
    this.client = new Client({ name, version: '1' });
    this.transport = transport;
  }

  look(input = {}, options = {}) {
    return this.call('look', input, options);
  }

  do(steps, more = {}, options = {}) {
    return this.call('do', { frameId: this.frameId, steps, ...more }, options);
  }

  async call(name: string, input, options = {}) {
    const { content, isError } = await this.client.callTool(
      { name, arguments: input },
      { timeout: 150_000, ...options },
    );
    const result = JSON.parse(content[0].text);
    const picture = content[1] && Buffer.from(content[1].data, 'base64');
    this.frameId = result.frameId ?? this.frameId;
    this.used.calls++;
    if (picture) this.used.pictures++;
    // Not enumerable, so that a failed comparison does not print a whole picture.
    return Object.defineProperties(result, { picture: { value: picture }, isError: { value: isError } });
  }

  close() {
    return this.client.close();
  }
}
