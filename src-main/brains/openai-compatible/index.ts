// Any server with OpenAI's chat completions: Ollama, LM Studio, llama.cpp or a hosted service.
import { isLoopback, nameOfServer, parseServerAddress } from '../../../src-shared/model-server.ts';
import type { Settings } from '../../../src-shared/settings.ts';
import { BrainError, type Brain, type Environment } from '../brain.ts';
import type { Server } from './server.ts';

export type ServerSettings = Pick<Settings, 'serverAddress' | 'serverModel' | 'serverTextOnly'>;

const LABEL = 'OpenAI-compatible';
const OPENAI = 'https://api.openai.com/v1';

const NO_SERVER =
  'There is no server. Enter its address in Settings, or set OPENAI_BASE_URL to an http or https address.';

/** There is no default, so a stray key in the environment never sends the screen anywhere. */
export const addressOf = ({ serverAddress }: ServerSettings, env: Environment): string | undefined =>
  parseServerAddress(serverAddress || (env.OPENAI_BASE_URL ?? ''));

/** `storedKey` gives a key only for the address that it was entered under. */
export function openaiCompatible(
  env: Environment,
  settings: () => ServerSettings,
  storedKey: () => string | undefined,
): Brain {
  async function locate(model?: string, signal?: AbortSignal): Promise<Brain> {
    const chosen = settings();
    const address = addressOf(chosen, env);
    if (!address) return unable('', new BrainError('no-server', NO_SERVER));
    // The environment's key belongs to the environment's address.
    const isEnvironments = address === parseServerAddress(env.OPENAI_BASE_URL || OPENAI);
    const key = storedKey() ?? ((isEnvironments && env.OPENAI_API_KEY?.trim()) || undefined);
    // The SDK is large, and the idle app does without it.
    const { Server } = await import('./server.ts');
    return onServer(new Server(address, key), model || chosen.serverModel, chosen.serverTextOnly, signal);
  }
  return { ...unable('', new BrainError('no-server', NO_SERVER)), locate };
}

function unable(recipient: string, why: unknown): Brain {
  const refuse = (): Promise<never> => Promise.reject(why);
  return { label: LABEL, recipient, defaultModel: '', check: refuse, open: refuse };
}

async function onServer(server: Server, named: string, wantsTextOnly: boolean, signal?: AbortSignal): Promise<Brain> {
  const name = nameOfServer(server.url);
  let models: string[];
  try {
    models = await server.models(signal);
  } catch (error) {
    return { ...unable(name, error), defaultModel: named };
  }
  const model = named || (models.length === 1 ? models[0]! : '');
  if (!model) {
    const offered = models.length > 0 ? ` It has ${models.slice(0, 20).join(', ')}.` : '';
    const why = new BrainError('no-model', `Choose one of the server's models in Settings, or with --model.${offered}`);
    return { ...unable(name, why), models };
  }

  const facts = await server.factsOf(model, signal);
  if (isLoopback(server.url) && facts.mayForward) {
    const why = new BrainError('unreachable', `${server.url.href} does not answer when asked where ${model} runs.`);
    return { ...unable(name, why), models, defaultModel: model };
  }
  const isOnThisComputer = isLoopback(server.url) && !facts.forwardsTo;
  const isTextOnly = wantsTextOnly || facts.seesPictures === false;
  async function check(): Promise<void> {
    if (facts.callsTools === false) throw new BrainError('no-tool-use', `${model} cannot call tools.`);
  }
  return {
    label: LABEL,
    recipient: facts.forwardsTo ? `${name} → ${facts.forwardsTo}` : name,
    isOnThisComputer,
    isTextOnly,
    models,
    defaultModel: model,
    check,
    async open(job) {
      await check();
      if (isTextOnly && job.eyes === 'picture') throw new BrainError('broke', `${model} is given no pictures.`);
      const { ChatConversation } = await import('./conversation.ts');
      // Any other server on this computer may be a proxy for one that bills.
      return new ChatConversation(server, job, facts, isOnThisComputer && facts.runner !== undefined);
    },
  };
}
