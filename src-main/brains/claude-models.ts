// What the two brains that run Claude have in common.
import { PROVIDERS, type Tokens } from '../../src-shared/runs.ts';
import { otherServer, type Brain, type Environment, type Spent } from './brain.ts';

/** US dollars per million tokens. Sonnet's cache reads were 0.20 until 2026-10-07, which older pages still show. */
const SONNET = { input: 2, output: 10, cacheWrite: 2.5, cacheWriteHour: 4, cacheRead: 0.1 };
const OPUS = { input: 4, output: 20, cacheWrite: 5, cacheWriteHour: 8, cacheRead: 0.2 };
const PRICES = new Map([
  ['claude-sonnet-5-5', SONNET],
  ['claude-opus-5-5', OPUS],
]);

export function claudeModels(env: Environment): Pick<Brain, 'recipient' | 'defaultModel' | 'fallbackModel'> {
  return {
    recipient: otherServer(env.ANTHROPIC_BASE_URL, 'api.anthropic.com') ?? PROVIDERS.anthropic,
    defaultModel: 'claude-sonnet-5-5',
    fallbackModel: 'claude-opus-5-5',
  };
}

export interface ClaudeUsage {
  input_tokens?: number | null;
  output_tokens?: number | null;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  cache_creation?: { ephemeral_1h_input_tokens: number } | null;
}

/** A model with no known price counts towards the cap at the highest price that is known. */
export function spentOn(model: string, usage: ClaudeUsage, basis: Spent['basis']): Spent {
  const tokens = {
    input: usage.input_tokens ?? 0,
    output: usage.output_tokens ?? 0,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
  };
  const usd = priceOf(tokens, PRICES.get(model) ?? OPUS, usage.cache_creation?.ephemeral_1h_input_tokens);
  return { tokens, usd, basis: PRICES.has(model) ? basis : 'unknown' };
}

export const atHighestPrice = (tokens: Tokens): number => priceOf(tokens, OPUS);

function priceOf(tokens: Tokens, price: typeof OPUS, keptAnHour = 0): number {
  const millionths =
    tokens.input * price.input +
    tokens.output * price.output +
    tokens.cacheRead * price.cacheRead +
    (tokens.cacheWrite - keptAnHour) * price.cacheWrite +
    keptAnHour * price.cacheWriteHour;
  return millionths / 1e6;
}
