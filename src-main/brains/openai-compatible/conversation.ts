import type { Reply } from '../../../src-shared/protocol/results.ts';
import type { Tokens } from '../../../src-shared/runs.ts';
import { BrainError, type Conversation, type Job, type Spent } from '../brain.ts';
import { atHighestPrice } from '../claude-models.ts';
import { History, tokensOf, type Answered } from './history.ts';
import type { ModelFacts } from './model-facts.ts';
import { ModelReply, type Call } from './reply.ts';
import { statusOf, type Server } from './server.ts';
import { allTools, shortTools } from './tools.ts';

/** In tokens. A larger context is not filled, since every request would pay for it. */
const LARGEST_CONTEXT = 100_000;
/** Below this, a model gets the short tools and no pictures. */
const SMALL_CONTEXT = 12_000;
/** The rest of a context is left for the reply. */
const REQUEST_SHARE = 0.75;
/** How many replies in a row may be of no use. */
const MOST_FLAWED = 3;

/** Servers give these only as sentences. */
const OVERFLOW = /context[ _](size|length|window)|n_ctx/i;
const NO_PICTURES = /image|vision|multimodal/i;
const UNPARSED_CALL = /pars(e|ing) tool call/i;

const TEXT_ONLY = 'You get the screen as text only, and no pictures. Aim with text.';
const BAD_CALL = 'Your tool call could not be parsed, so nothing ran. Make it again, with valid JSON.';

/** A request as it went out. */
interface Sent {
  tokens: number;
  hasPicture: boolean;
}

export class ChatConversation implements Conversation {
  readonly #server: Server;
  readonly #job: Job;
  readonly #isFree: boolean;
  readonly #history: History;
  #context: number;
  /** The server runs the model itself, and our first request may load it anew, with another context. */
  #mustAskContext: boolean;
  /** Unknown until the server has taken a picture, or refused one. */
  #takesPictures: boolean | undefined;

  /** `isFree`: the model runs on this computer. */
  constructor(server: Server, job: Job, facts: ModelFacts, isFree: boolean) {
    this.#server = server;
    this.#job = job;
    this.#isFree = isFree;
    this.#history = new History((lines) => job.recap(lines));
    this.#context = Math.min(facts.contextTokens ?? Infinity, LARGEST_CONTEXT);
    this.#mustAskContext = facts.runner !== undefined;
  }

  async send(text: string): Promise<string> {
    const history = this.#history;
    history.say(text);
    // The user has had time to change the screen.
    history.picture = undefined;
    for (let flawed = 0; flawed < MOST_FLAWED;) {
      const reply = await this.#request();
      if (reply?.refusal) throw new BrainError('refused', reply.refusal);
      if (!reply || reply.flaw) {
        history.add({ role: 'assistant', content: '(left out)' });
        history.say(reply?.flaw ?? BAD_CALL);
        flawed++;
        continue;
      }
      const { words, calls, message } = reply;
      this.#job.say(words);
      history.add(message, await this.#answer(calls));
      if (calls.length === 0) return words;
      flawed = calls.some(isWellFormed) ? 0 : flawed + 1;
    }
    throw new BrainError('no-tool-use', `${MOST_FLAWED} replies in a row were empty, cut short or a malformed call.`);
  }

  async close(): Promise<void> {}

  get #isSmall(): boolean {
    return this.#context < SMALL_CONTEXT && this.#job.eyes !== 'picture';
  }

  get #isTextOnly(): boolean {
    return this.#job.eyes === 'text' || this.#takesPictures === false || this.#isSmall;
  }

  /** Runs a turn's calls in order. Those after a block rest on it, and do not run. */
  async #answer(calls: Call[]): Promise<Answered[]> {
    const answers: Answered[] = [];
    const { picture: before } = this.#history;
    for (const call of calls) {
      const isAfterBlock = answers.some(({ result }) => result.block);
      const reply = isAfterBlock ? invalid('Not run, since an earlier call was blocked.') : await this.#run(call);
      if (reply.result.frameId) this.#history.picture = reply.picture;
      const offset = call.name === 'look' ? Number(call.input?.offset) || 0 : undefined;
      answers.push({ id: call.id, result: reply.result, offset });
    }
    if (this.#history.picture && this.#history.picture !== before) this.#job.budget.sentPictures(1);
    return answers;
  }

  async #run({ name, input }: Call): Promise<Reply> {
    if (name !== 'look' && name !== 'do') return invalid('There is no such tool. The tools are look and do.');
    if (!input) return invalid('The arguments were no valid JSON object, so nothing ran. Make the call again.');
    // The record then holds no picture that was not sent.
    return this.#job[name](this.#isTextOnly ? { ...input, [name === 'look' ? 'mode' : 'after']: 'text' } : input);
  }

  /** Asks again with less for as long as the server finds the request too much. Undefined if it could not parse the model's call. */
  async #request(): Promise<ModelReply | undefined> {
    const { model, eyes, instructions, budget, signal } = this.#job;
    for (;;) {
      signal.throwIfAborted();
      budget.check();
      if (this.#isTextOnly) this.#history.picture = undefined;
      const tools = this.#isSmall ? shortTools() : allTools();
      const content = this.#isTextOnly && eyes !== 'text' ? `${instructions}\n${TEXT_ONLY}` : instructions;
      const fixed = tokensOf([content, tools]);
      const fitted = this.#history.fit(this.#context * REQUEST_SHARE - fixed);
      if (!fitted) throw new BrainError('small-context', "The goal and the tools do not fit in the model's context.");
      const sent = { tokens: fixed + fitted.tokens, hasPicture: fitted.hasPicture };
      const { steps } = budget.left();
      try {
        const messages = [{ role: 'system', content } as const, ...fitted.messages];
        const reply = await this.#read(await this.#server.reply({ model, messages, tools }, signal), sent);
        if (sent.hasPicture) this.#takesPictures = true;
        await this.#askContext();
        // Ollama answers a request that was too long, having left some of it out.
        if (sent.tokens <= this.#context) return reply;
      } catch (error) {
        signal.throwIfAborted();
        const why = this.#server.explain(error);
        if (why.problem === 'broke' && UNPARSED_CALL.test(why.message)) {
          // The model has had its turn, even if none of it was streamed.
          if (budget.left().steps === steps) budget.step()(this.#spentOn(new ModelReply(), sent));
          return undefined;
        }
        if (why.problem !== 'broke' || !this.#askForLess(why.message, statusOf(error), sent)) throw why;
      }
    }
  }

  /** A reply that breaks off is billed too, so it counts from its start. */
  async #read(chunks: Awaited<ReturnType<Server['reply']>>, sent: Sent): Promise<ModelReply> {
    const reply = new ModelReply();
    let spend: ((spent: Spent) => void) | undefined;
    try {
      for await (const chunk of chunks) {
        spend ??= this.#job.budget.step();
        if (!reply.add(chunk)) break;
      }
      spend ??= this.#job.budget.step();
      // The SDK ends an aborted stream as if it were whole.
      this.#job.signal.throwIfAborted();
      return reply;
    } finally {
      spend?.(this.#spentOn(reply, sent));
    }
  }

  /** Where the server gives no count, a guess at it still counts towards the cap. */
  #spentOn({ usage, length }: ModelReply, sent: Sent): Spent {
    const cacheRead = usage?.prompt_tokens_details?.cached_tokens ?? 0;
    const input = Math.max(0, (usage?.prompt_tokens ?? 0) - cacheRead);
    // Some services count a model's thoughts in the total alone, and bill them.
    const output = usage ? Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens) : 0;
    const tokens: Tokens = { input, output, cacheRead, cacheWrite: 0 };
    if (this.#isFree) return { tokens, usd: 0, basis: 'local' };
    const counted = usage ? tokens : { ...tokens, input: sent.tokens, output: length / 3 };
    return { tokens, usd: atHighestPrice(counted), basis: 'unknown' };
  }

  async #askContext(): Promise<void> {
    if (!this.#mustAskContext) return;
    this.#mustAskContext = false;
    const { contextTokens = Infinity } = await this.#server.factsOf(this.#job.model, this.#job.signal);
    this.#context = Math.min(this.#context, contextTokens);
  }

  /** False if the refusal is not about the request's size or its picture. */
  #askForLess(said: string, status: number | undefined, sent: Sent): boolean {
    if (OVERFLOW.test(said) || status === 413) {
      // The next request is at most three quarters of this one.
      this.#context = sent.tokens;
      return true;
    }
    // A server that takes only text may refuse a picture as a request of the wrong shape.
    const isAboutPicture = NO_PICTURES.test(said) || (!this.#takesPictures && (status === 400 || status === 422));
    if (!sent.hasPicture || !isAboutPicture || this.#job.eyes === 'picture') return false;
    this.#takesPictures = false;
    return true;
  }
}

const isWellFormed = ({ name, input }: Call): boolean => (name === 'look' || name === 'do') && input !== undefined;

const invalid = (next: string): Reply => ({ result: { status: 'blocked', block: { reason: 'invalid', next } } });
