import Anthropic, { APIError } from '@anthropic-ai/sdk';
import type { BetaMessage, BetaMessageParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Problem } from '../../../src-shared/runs.ts';
import { BrainError, withoutKey, type Conversation, type Job } from '../brain.ts';
import { spentOn } from '../claude-models.ts';
import { fetchUnseen } from '../fetch-unseen.ts';
import { ADVICE, TOOLS } from './tools.ts';
import { Turns } from './turns.ts';

/** The API takes 32 MB and 600 pictures a request. The rest is room for the instructions and the tools. */
const HISTORY_BYTES = 30_000_000;
const HISTORY_PICTURES = 600;

const PROBLEMS: Record<number, Problem> = { 401: 'bad-key', 403: 'bad-key', 402: 'rate-limit', 429: 'rate-limit' };

export class ApiConversation implements Conversation {
  readonly #client: Anthropic;
  readonly #key: string;
  readonly #job: Job;
  #turns: Turns;
  /** Only ever added to: each thinking block is signed over all that came before it. */
  #history: BetaMessageParam[] = [];
  #held = { bytes: 0, pictures: 0 };

  constructor(key: string, baseURL: string | undefined, job: Job) {
    this.#client = new Anthropic({ apiKey: key, authToken: null, baseURL, logLevel: 'off', fetch: fetchUnseen });
    this.#key = key;
    this.#job = job;
    this.#turns = new Turns(job);
  }

  async send(text: string): Promise<string> {
    this.#add({ role: 'user', content: text });
    for (;;) {
      const { content, stop_reason: reason, stop_details: details } = await this.#request();
      const words = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
      if (reason === 'refusal') {
        const why = details?.type === 'refusal' && details.explanation;
        throw new BrainError('refused', why || 'The model declined this task.');
      }
      // A reply that was cut short may end in half a call, so none of it runs.
      if (!['tool_use', 'end_turn', 'stop_sequence', 'pause_turn'].includes(reason ?? '')) {
        throw new BrainError('broke', `The model's reply was cut short (${reason}).`);
      }
      if (content.length > 0) this.#add({ role: 'assistant', content });
      this.#job.say(words || (content.find((block) => block.type === 'thinking')?.thinking ?? ''));

      const calls = content.filter((block) => block.type === 'tool_use');
      if (calls.length > 0) this.#add({ role: 'user', content: await this.#turns.answer(calls) });
      else if (reason !== 'pause_turn') return words;
    }
  }

  async close(): Promise<void> {}

  #add(message: BetaMessageParam): void {
    this.#history.push(message);
    this.#held.bytes += Buffer.byteLength(JSON.stringify(message));
    this.#held.pictures += picturesIn(message);
  }

  /** Clearing on the server does not shrink the upload, and a history cannot be pruned. So a full one starts anew. */
  #makeRoom(): void {
    if (this.#held.bytes <= HISTORY_BYTES && this.#held.pictures <= HISTORY_PICTURES) return;
    this.#history = [];
    this.#held = { bytes: 0, pictures: 0 };
    this.#turns = new Turns(this.#job);
    this.#add({ role: 'user', content: this.#job.recap() });
  }

  async #request(): Promise<BetaMessage> {
    const { model, instructions, eyes, budget, signal } = this.#job;
    signal.throwIfAborted();
    budget.check();
    this.#makeRoom();
    budget.sentPictures(picturesIn(this.#history.at(-1)!));
    const stream = this.#client.beta.messages.stream(
      {
        model,
        max_tokens: 32_000,
        system: [{ type: 'text', text: `${instructions}\n\n${ADVICE[eyes]}`, cache_control: { type: 'ephemeral' } }],
        tools: TOOLS[eyes],
        messages: this.#history,
        cache_control: { type: 'ephemeral' },
        thinking: { type: 'adaptive', display: 'summarized' },
        output_config: { effort: 'medium' },
        betas: ['context-management-2025-06-27'],
        context_management: {
          edits: [
            {
              type: 'clear_tool_uses_20250919',
              trigger: { type: 'input_tokens', value: 80_000 },
              keep: { type: 'tool_uses', value: 20 },
              // Clearing old results restarts the prompt cache, so it is done only when it saves many tokens.
              clear_at_least: { type: 'input_tokens', value: 20_000 },
            },
          ],
        },
      },
      { signal },
    );
    // A reply that breaks off is billed too, so it counts from its start.
    let spend: ReturnType<Job['budget']['step']> | undefined;
    stream.on('streamEvent', ({ type }, { usage }) => {
      if (type.startsWith('message_')) (spend ??= budget.step())(spentOn(model, usage, 'estimate'));
    });
    try {
      return await stream.finalMessage();
    } catch (error) {
      throw this.#explain(error as Error);
    }
  }

  #explain(error: Error): BrainError {
    const { status = 0, error: body } = error instanceof APIError ? error : {};
    const said = (body as { error?: { message?: string } } | undefined)?.error?.message ?? error.message;
    // A spending limit that the account has set, or an empty balance, comes as a 400.
    const spent = status === 400 && /usage limits|credit balance/.test(said);
    const problem = spent ? 'rate-limit' : (PROBLEMS[status] ?? 'broke');
    return new BrainError(problem, withoutKey(`${status ? `${status}: ` : ''}${said}`, this.#key));
  }
}

function picturesIn({ content }: BetaMessageParam): number {
  if (!Array.isArray(content)) return 0;
  return content
    .flatMap((block) => (block.type === 'tool_result' && Array.isArray(block.content) ? block.content : []))
    .filter(({ type }) => type === 'image').length;
}
