// OpenAI's protocol says nothing of what a model can do. Each program that runs models has its own way to tell.
import { z } from 'zod';

/** What is left out is not known. */
export interface ModelFacts {
  runner?: 'Ollama' | 'LM Studio' | 'llama.cpp';
  seesPictures?: boolean;
  callsTools?: boolean;
  /** The context that it is loaded with, which is often far less than it was trained for. Unknown until it is loaded. */
  contextTokens?: number;
  /** The host that the server passes this model's requests on to. */
  forwardsTo?: string;
  /** It failed to answer the question that would have told that. */
  mayForward?: boolean;
}

/** Asks the server at a path from its root: with a body by POST, else by GET. Undefined if it knows no such question. Throws if it fails to answer. */
type Ask = (path: string, body?: object) => Promise<unknown>;

export async function askRunners(model: string, ask: Ask): Promise<ModelFacts> {
  // Another server may imitate Ollama's answers, so Ollama's come last.
  const [ofLlamaCpp, ofLmStudio, ofOllama] = await Promise.all([
    llamaCpp(model, ask).catch(() => undefined),
    lmStudio(model, ask).catch(() => undefined),
    ollama(model, ask).catch((): ModelFacts => ({ mayForward: true })),
  ]);
  const forwardsTo = ofOllama?.forwardsTo || (OLLAMA_CLOUD.test(model) ? 'ollama.com' : undefined);
  return { ...(ofLlamaCpp ?? ofLmStudio ?? ofOllama), forwardsTo };
}

/** Ollama sends a model of such a name to its cloud, whether or not it has been pulled. */
const OLLAMA_CLOUD = /:(.*-)?cloud$/i;

const tokens = z.int().positive().optional().catch(undefined);

const llamaProps = z.object({
  default_generation_settings: z.object({ n_ctx: tokens }),
  modalities: z.object({ vision: z.boolean() }).optional(),
});

async function llamaCpp(model: string, ask: Ask): Promise<ModelFacts | undefined> {
  const props = llamaProps.safeParse(await ask(`/props?${new URLSearchParams({ model, autoload: 'false' })}`)).data;
  if (!props) return undefined;
  return {
    runner: 'llama.cpp',
    seesPictures: props.modalities?.vision,
    contextTokens: props.default_generation_settings.n_ctx,
  };
}

const lmStudioModels = z.object({
  models: z.array(
    z.object({
      key: z.string(),
      loaded_instances: z.array(z.object({ id: z.string(), config: z.object({ context_length: tokens }) })),
      capabilities: z.object({ vision: z.boolean() }).optional(),
    }),
  ),
});

async function lmStudio(model: string, ask: Ask): Promise<ModelFacts | undefined> {
  const models = lmStudioModels.safeParse(await ask('/api/v1/models')).data?.models;
  const isNamed = ({ id }: { id: string }): boolean => id === model;
  const found = models?.find(({ key, loaded_instances: loaded }) => key === model || loaded.some(isNamed));
  if (!found) return undefined;
  const instance = found.loaded_instances.find(isNamed) ?? found.loaded_instances[0];
  // It gives tools to any model, trained for them or not.
  return {
    runner: 'LM Studio',
    seesPictures: found.capabilities?.vision,
    contextTokens: instance?.config.context_length,
  };
}

const ollamaShown = z.object({ capabilities: z.array(z.string()).optional(), remote_host: z.string().optional() });
const ollamaRunning = z.object({ models: z.array(z.object({ model: z.string(), context_length: tokens })) });

async function ollama(model: string, ask: Ask): Promise<ModelFacts | undefined> {
  const shown = ollamaShown.safeParse(await ask('/api/show', { model })).data;
  if (!shown?.capabilities && !shown?.remote_host) return undefined;
  const running = ollamaRunning.safeParse(await ask('/api/ps').catch(() => undefined)).data?.models;
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  return {
    runner: 'Ollama',
    seesPictures: shown.capabilities?.includes('vision'),
    callsTools: shown.capabilities?.includes('tools'),
    contextTokens: running?.find((each) => names.includes(each.model.toLowerCase()))?.context_length,
    forwardsTo: shown.remote_host && (URL.parse(shown.remote_host)?.hostname || shown.remote_host),
  };
}
