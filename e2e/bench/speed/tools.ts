// Each tool does a piece of work in its own best way, gets a picture of the result, and says how long that took.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { installApart } from '../../../scripts/setup/apart.js';
import type { Point } from '../../../src-shared/geometry.ts';
import type { Agent } from '../../../test-support/app/agent.ts';
import type { TestDesktop } from '../../../test-support/desktop/desktop.ts';
import { timed } from '../../../test-support/app/stage.ts';

export interface Work {
  /** In the screen's pixels. */
  clicks?: Point[];
  text?: string;
}

export interface Tool {
  name: string;
  /** Gets the picture that a model would aim by. No tool is charged for it. */
  prepare?(): Promise<unknown>;
  time(work: Work): Promise<number>;
  close(): unknown;
}

export const PEERS = { '@trycua/cua-driver': '0.37.0', 'computer-use-mcp': '1.8.0' };

const scaled = ({ x, y }: Point, scale: number) => [Math.round(x * scale), Math.round(y * scale)];

export function chaperone(agent: Agent, screenWidth: number): Tool {
  let result;
  const look = async () => (result = await agent.look({ mode: 'visual' }));
  return {
    name: 'Chaperone',
    prepare: look,
    async time({ clicks = [], text }) {
      const steps = text
        ? [{ action: 'type', text }]
        : clicks.map((point) => ({ action: 'click', at: scaled(point, result.size[0] / screenWidth) }));
      const ms = await timed(steps.length > 0 ? async () => (result = await agent.do(steps)) : look);
      assert.ok(result.status === 'ok' && result.picture, JSON.stringify(result));
      return ms;
    },
    close: () => agent.close(),
  };
}

/** `call` makes these calls in turn, of which the last must give one picture. */
export function hostCuaDriver(desktop: TestDesktop) {
  const silent = {
    CUA_DRIVER_RS_TELEMETRY_ENABLED: 'false',
    CUA_TELEMETRY_ENABLED: 'false',
    CUA_DRIVER_RS_UPDATE_CHECK: 'false',
  };
  const host = fork(join(import.meta.dirname, 'cua-driver.ts'), [installApart('peers', PEERS)], {
    env: { ...desktop.env, ...silent, ELECTRON_RUN_AS_NODE: '1', LANG: 'C.UTF-8' },
  });
  const died = once(host, 'exit').then(() => [{}]);
  return {
    async call(calls: unknown[]) {
      host.send(calls);
      const [answer] = await Promise.race([once(host, 'message'), died]);
      assert.equal(answer.pictures, 1);
      return answer;
    },
    close: () => host.kill(),
  };
}

export function cuaDriver(desktop: TestDesktop): Tool {
  const { call, close } = hostCuaDriver(desktop);
  return {
    name: 'cua-driver',
    async time({ clicks = [], text }) {
      const scope = 'desktop';
      const input = text ? [['type_text', { text, scope }]] : clicks.map((point) => ['click', { ...point, scope }]);
      return (await call([...input, ['get_desktop_state', {}]])).ms;
    },
    close,
  };
}

export async function computerUseMcp(desktop: TestDesktop, screenWidth: number): Promise<Tool> {
  const main = join(installApart('peers', PEERS), 'node_modules/computer-use-mcp/dist/main.js');
  const client = new Client({ name: 'Benchmark', version: '1' });
  const env = { ...desktop.env, LANG: 'C.UTF-8' };
  await client.connect(new StdioClientTransport({ command: 'node', args: [main], env, stderr: 'ignore' }));
  const act = async (input: object) => (await client.callTool({ name: 'computer', arguments: input })).content;
  const picture = async () => {
    const content = await act({ action: 'get_screenshot' });
    assert.ok(content.some(({ type }) => type === 'image'));
    return content;
  };
  const { image_width: width } = JSON.parse((await picture())[0].text);
  return {
    name: 'computer-use-mcp',
    time: ({ clicks = [], text }) =>
      timed(async () => {
        if (text) await act({ action: 'type', text });
        for (const point of clicks) {
          await act({ action: 'left_click', coordinate: scaled(point, width / screenWidth) });
        }
        await picture();
      }),
    close: () => client.close(),
  };
}
