// A model's streamed reply, put together. Servers differ in how they send tool calls, and small models in how they write them.
import { randomBytes } from 'node:crypto';
import type { ChatCompletionAssistantMessageParam, ChatCompletionChunk } from 'openai/resources/chat/completions';
import { z } from 'zod';

/** No reply of use is this long, and a small model can repeat itself without end. */
const LONGEST = 200_000;

/** How the chat templates of common models mark a call, which shows when the server could not parse it. */
const CALL_IN_WORDS = /<tool_call>|<function=|\[TOOL_(REQUEST|CALLS)\]|"name"\s*:\s*"(look|do)"|"frameId"\s*:/;

const REASONING = ['reasoning', 'reasoning_content'] as const;

const count = z.int().nonnegative();

/** A count that makes no sense is as good as none. */
const usageSchema = z.object({
  prompt_tokens: count.positive(),
  completion_tokens: count,
  total_tokens: count.catch(0),
  prompt_tokens_details: z.object({ cached_tokens: count }).optional().catch(undefined),
});

interface CallPiece {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: unknown } | null;
  /** Gemini signs a call here, and wants it back. */
  extra_content?: unknown;
}

export interface Call {
  id: string;
  name: string;
  /** Undefined if the arguments are no JSON object. They are never repaired, since a guess could press the wrong thing. */
  input: Record<string, unknown> | undefined;
}

export class ModelReply {
  usage: z.infer<typeof usageSchema> | undefined;
  finish: string | undefined;
  #content = '';
  #refusal = '';
  readonly #reasoning: Partial<Record<(typeof REASONING)[number], string>> = {};
  readonly #calls: (Omit<CallPiece, 'function'> & { name: string; text: string; spareId: string })[] = [];
  #length = 0;

  /** False once the reply is too long to read on. */
  add({ choices, usage }: ChatCompletionChunk): boolean {
    if (usage) this.usage = usageSchema.safeParse(usage).data;
    const delta = choices?.[0]?.delta ?? {};
    this.finish = choices?.[0]?.finish_reason || this.finish;
    this.#content += this.#count(delta.content);
    this.#refusal += this.#count(delta.refusal);
    for (const field of REASONING) {
      const thought = this.#count((delta as Record<string, unknown>)[field]);
      if (thought) this.#reasoning[field] = (this.#reasoning[field] ?? '') + thought;
    }
    for (const piece of delta.tool_calls ?? []) this.#addCall(piece);
    return this.#length <= LONGEST;
  }

  /** In characters. */
  get length(): number {
    return this.#length;
  }

  /** What it said, without the thoughts that some servers leave in. */
  get words(): string {
    return this.#content.replace(/^.*<\/think>/s, '').trim();
  }

  get refusal(): string | undefined {
    return this.#refusal || (this.finish === 'content_filter' ? 'The model declined this task.' : undefined);
  }

  get calls(): Call[] {
    return this.#calls.map(({ id, spareId, name, text }, at, all) => ({
      id: id && all.findIndex((other) => other.id === id) === at ? id : spareId,
      name,
      input: parseArguments(text),
    }));
  }

  /** Why nothing of it can be used, in words for the model. A call in its words is not run: it may quote the screen. */
  get flaw(): string | undefined {
    if (!this.finish || this.finish === 'length') return 'Your reply was cut short, so nothing ran. Be brief.';
    if (this.#calls.length > 0) return undefined;
    if (CALL_IN_WORDS.test(this.words)) return 'You wrote a tool call as text, so nothing ran. Call the tool itself.';
    return this.words ? undefined : 'Your reply was empty. Call a tool, or give your answer.';
  }

  /** As it goes back to the server. Ollama refuses a history with arguments that do not parse. */
  get message(): ChatCompletionAssistantMessageParam {
    const calls = this.calls.map(({ id, name, input }, at) => ({
      id,
      type: 'function' as const,
      function: { name: name || 'unnamed', arguments: JSON.stringify(input ?? {}) },
      extra_content: this.#calls[at]!.extra_content,
    }));
    return {
      role: 'assistant',
      content: this.words,
      ...(calls.length > 0 && { ...this.#reasoning, tool_calls: calls }),
    };
  }

  /** A piece goes on with the latest call of its index, unless it has an id of its own or names a call that is whole. */
  #addCall({ index, id, function: called, extra_content: extra }: CallPiece): void {
    const { name, arguments: given } = called ?? {};
    const latest = this.#calls.findLast((call) => call.index === index);
    const isAnother = (id && latest?.id && id !== latest.id) || (name && latest?.text && parseArguments(latest.text));
    // Mistral's templates take only ids of nine letters and digits.
    const call =
      latest && !isAnother
        ? latest
        : { index, id, name: '', text: '', spareId: randomBytes(5).toString('hex').slice(1) };
    if (call !== latest) this.#calls.push(call);
    if (name !== call.name) call.name += this.#count(name);
    call.text += this.#count(typeof given === 'object' && given ? JSON.stringify(given) : given);
    Object.assign(call, extra ? { extra_content: extra } : {});
  }

  #count(piece: unknown): string {
    const text = typeof piece === 'string' ? piece : '';
    this.#length += text.length;
    return text;
  }
}

/** Some models encode their arguments twice, and some give none where none are needed. */
function parseArguments(text: string): Call['input'] {
  try {
    const once: unknown = JSON.parse(text.trim() || '{}');
    const value: unknown = typeof once === 'string' ? JSON.parse(once) : once;
    return typeof value === 'object' && value && !Array.isArray(value) ? (value as Call['input']) : undefined;
  } catch {
    return undefined;
  }
}
