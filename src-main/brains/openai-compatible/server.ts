import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { ChatCompletionChunk, ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import type { Problem } from '../../../src-shared/runs.ts';
import { BrainError, withoutKey } from '../brain.ts';
import { fetchUnseen } from '../fetch-unseen.ts';
import { askRunners, type ModelFacts } from './model-facts.ts';

/** For a question that no model has to answer. */
const QUESTION = { timeout: 5_000, maxRetries: 0 };
const LONGEST_MESSAGE = 500;

const PROBLEMS: Record<number, Problem> = { 402: 'rate-limit', 404: 'no-model', 429: 'rate-limit' };
const NO_TOOLS = /does not support tools|--jinja/;

const modelList = z.object({ data: z.array(z.object({ id: z.string().min(1).max(200) })) });

/** One server, through the official SDK. */
export class Server {
  readonly url: URL;
  readonly #key: string | undefined;
  readonly #client: OpenAI;

  constructor(address: string, key: string | undefined) {
    this.url = new URL(address);
    this.#key = key;
    // The SDK would add headers from the environment that are meant for OpenAI alone.
    const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    this.#client = new OpenAI({
      baseURL: address,
      apiKey: key ?? 'none',
      logLevel: 'off',
      fetch: (url, init) => fetchUnseen(url, { ...init, headers }),
    });
  }

  /** Empty if the server does not list its models. Throws if it cannot be reached, or refuses the key. */
  async models(signal?: AbortSignal): Promise<string[]> {
    try {
      const list = modelList.safeParse(await this.#ask('/models', undefined, signal));
      return [...new Set(list.data?.data.map(({ id }) => id))].sort();
    } catch (error) {
      const why = this.explain(error);
      if (['unreachable', 'no-key', 'bad-key'].includes(why.problem)) throw why;
      return [];
    }
  }

  /** The servers that run models have questions of their own, beside their `/v1`. */
  factsOf(model: string, signal?: AbortSignal): Promise<ModelFacts> {
    const { href } = this.url;
    return askRunners(model, async (path, body) => {
      if (!href.endsWith('/v1')) return undefined;
      const address = href.replace(/\/v1$/, () => path);
      return this.#ask(address, body, signal).catch((error: unknown) => {
        if (!isUnknownQuestion(error)) throw error;
      });
    });
  }

  /** Streamed, since a model on a laptop can take longer over a reply than a silent connection lasts. */
  reply(
    request: Pick<ChatCompletionCreateParamsStreaming, 'model' | 'messages' | 'tools'>,
    signal: AbortSignal,
  ): Promise<AsyncIterable<ChatCompletionChunk>> {
    const streamed = { stream: true, stream_options: { include_usage: true } } as const;
    return this.#client.chat.completions.create({ ...request, ...streamed }, { signal });
  }

  explain(error: unknown): BrainError {
    if (error instanceof APIConnectionError) return new BrainError('unreachable', `${this.url.href} does not answer.`);
    const status = statusOf(error) ?? 0;
    const said = withoutKey((error as Error).message, this.#key).slice(0, LONGEST_MESSAGE);
    if (status >= 300 && status < 400) {
      return new BrainError('unreachable', `${this.url.href} redirects to another address, which is not followed.`);
    }
    if (status === 401 || status === 403) {
      if (this.#key) return new BrainError('bad-key', said);
      return new BrainError('no-key', `The server wants a key. Enter one in Settings, or set OPENAI_API_KEY. ${said}`);
    }
    return new BrainError(NO_TOOLS.test(said) ? 'no-tool-use' : (PROBLEMS[status] ?? 'broke'), said);
  }

  /** The SDK's timeout ends with the headers, and the signal also covers a body that never ends. */
  #ask(path: string, body: object | undefined, givenUp: AbortSignal | undefined): Promise<unknown> {
    const signal = AbortSignal.any([AbortSignal.timeout(2 * QUESTION.timeout), ...(givenUp ? [givenUp] : [])]);
    return this.#client[body ? 'post' : 'get'](path, { ...QUESTION, body, signal });
  }
}

/** The server has answered, with a refusal, "not implemented" or something other than JSON. */
function isUnknownQuestion(error: unknown): boolean {
  const status = statusOf(error) ?? Infinity;
  return status < 500 || status === 501 || error instanceof SyntaxError;
}

/** An error that came in the middle of a stream has none. */
export const statusOf = (error: unknown): number | undefined =>
  error instanceof APIError ? (error.status as number | undefined) : undefined;
