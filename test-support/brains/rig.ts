// The real runner, brains, supervisor and gateway, around a simulated screen and a stand-in for the model's server.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { expect, onTestFinished, vi } from 'vitest';
import { ARM_MS } from '../../src-shared/events.ts';
import { evalServices } from '../../src-main/eval/services.ts';
import { openGateway } from '../../src-main/gateway/server.ts';
import { Runner } from '../../src-main/runs/runner.ts';
import { runServices } from '../../src-main/runs/services.ts';
import { systemClock } from '../../src-main/supervisor/clock.ts';
import { createWorld } from '../supervisor/world.ts';
import { located } from '../../src-main/brains/brain.ts';
import { createBrains } from '../../src-main/brains/index.ts';
import { chatStandIn } from './chat-stand-in.ts';
import { setUpBrain } from './installed.ts';
import { messagesStandIn } from './messages-stand-in.ts';
import { responsesStandIn } from './responses-stand-in.ts';

export const BIN = fileURLToPath(new URL('../../src-main/cli/bin.ts', import.meta.url));

export const waitUntil = (probe) => vi.waitUntil(probe, { timeout: 40_000, interval: 10 });

/** `padding` makes each picture that many bytes longer. `openStage` stands in for the practice window. `serves` describes an OpenAI-compatible server, and `screen` replaces parts of the world. */
export async function createRig(
  brain,
  script,
  { padding = 0, keyOnly = false, openStage = undefined, serves = {}, screen = {} } = {},
) {
  const home = mkdtempSync(join(tmpdir(), 'brain-'));
  const encode = (_bitmap, size) => ({
    mimeType: 'image/png',
    data: Buffer.concat([PNG.sync.write(new PNG(size)), Buffer.alloc(padding)]).toString('base64'),
  });
  const world = createWorld({ clock: systemClock, imaging: { encode }, ...screen });
  const server = await ({ codex: responsesStandIn, 'openai-compatible': chatStandIn }[brain] ?? messagesStandIn)(
    script,
    serves,
  );
  // With no PATH and no SHELL, the only command lines to be found are those in the new home.
  const env = { HOME: home, ...setUpBrain(brain, home, server.url, { keyOnly }) };
  const bridge = {
    command: process.execPath,
    args: [BIN, 'mcp'],
    env: { CHAPERONE_HOME: home, ELECTRON_RUN_AS_NODE: '1' },
  };
  const settings = { serverAddress: '', serverModel: '', serverTextOnly: false };
  const brains = createBrains(
    env,
    () => undefined,
    () => settings,
  );
  const runner = new Runner({ supervisor: world, brains, bridge: () => bridge, chosenBrain: () => brain });
  const gateway = await openGateway(world.door, home, {
    ...runServices(runner),
    ...evalServices({ runner, chosenBrain: () => brain, language: () => 'en', openStage }),
  });
  const events = [];
  runner.subscribe((event) => events.push(event));

  onTestFinished(async () => {
    world.controls.stop();
    await runner.idle();
    gateway.close();
    server.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    expect(server.refused).toEqual([]);
  });

  return {
    home,
    env,
    settings,
    bridge,
    world,
    server,
    runner,
    events,
    located: () => located(brains[brain]),
    check: async () => (await located(brains[brain])).check(),
    run: (options = {}) => runner.start({ goal: 'Write a memo', grant: 'operate', ...options }),
    models: () => server.requests.map(({ body }) => body.model),
    /** All that request `index` tells the model. */
    told: (index = -1) => JSON.stringify(server.requests.at(index).body),
    heard: (type) => waitUntil(() => events.find((event) => event.type === type)),

    /** Answers a prompt once it has armed, and returns it. */
    async answer(kind, yes) {
      const prompt = await waitUntil(() => world.prompt()?.kind === kind && world.prompt());
      const armed = Date.now() + ARM_MS;
      await waitUntil(() => !yes || Date.now() > armed);
      world.controls.answer(prompt.id, yes);
      return prompt;
    },
  };
}
