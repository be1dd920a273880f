import type { BrainName, KeyedBrain } from '../../src-shared/runs.ts';
import { anthropic } from './anthropic/index.ts';
import type { Brain, Environment } from './brain.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { openaiCompatible, type ServerSettings } from './openai-compatible/index.ts';

export type Brains = Record<BrainName, Brain>;

export function createBrains(
  env: Environment,
  storedKey: (brain: KeyedBrain) => string | undefined,
  settings: () => ServerSettings,
): Brains {
  return {
    'claude-code': claudeCode(env),
    anthropic: anthropic(env, () => storedKey('anthropic')),
    codex: codex(env),
    'openai-compatible': openaiCompatible(env, settings, () => storedKey('openai-compatible')),
  };
}
