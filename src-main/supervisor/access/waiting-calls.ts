import { isDeepStrictEqual } from 'node:util';
import type { Reply, StepResult } from '../../../src-shared/protocol/results.ts';
import { Blocked } from '../blocked.ts';
import { waitFor, type Clock } from '../clock.ts';
import { tidyInput } from '../tidy-input.ts';

/** How long a call that could go on waits for its client to make it again. */
export const LAPSE_MS = 60_000;

const WAITING = new Blocked('waiting', 'This call is not over: it waits for the user, or takes long.');
const LAPSED = new Blocked('unanswered', 'This call was not made again within a minute, so a yes to it has lapsed.', {
  obstacle: 'lapsed',
});
const AFTER_LAPSE = 'Do not repeat the steps that ran. Look, and go on with those that are not-run.';
const OLD = 'This call ended over a minute ago, and the screen may have changed since. Look before you go on.';
const WITHDRAWN = new Blocked('stopped', 'Another call took the place of this one.', { obstacle: 'withdrawn' });

/** One request of a client. With `patienceMs` it is answered by then, with `waiting` if need be. */
export interface Asked {
  tool: 'look' | 'do';
  input: unknown;
  signal: AbortSignal;
  patienceMs?: number;
}

/** Begins the call. A `do` gives `onSteps` the results that it fills in as it runs. */
export type Begin = (signal: AbortSignal, onSteps: (results: StepResult[]) => void) => Promise<Reply>;

interface Call {
  identity: unknown;
  life: AbortController;
  reply: Promise<Reply>;
  steps?: StepResult[];
  endedAt?: number;
}

/**
 * The calls of one task that were answered with `waiting`. Such a call stays under way, so its prompt stays open and no step
 * of it is begun twice. It sends nothing until its client makes it again, and any other call ends it.
 */
export class WaitingCalls {
  readonly #clock: Clock;
  #waiting: Call[] = [];
  readonly #onReturn = new Set<() => void>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** A call is under way whose result nobody is waiting for. */
  get isClientAway(): boolean {
    return this.#waiting.some(isUnderWay);
  }

  /** Begins the call, or takes up the same one where it was left. */
  answer(asked: Asked, begin: Begin): Promise<Reply> {
    if (asked.patienceMs === undefined && this.#waiting.length === 0) return begin(asked.signal, () => {});
    return this.#takeUp(asked, begin);
  }

  /** Returns once the client is back, and throws if it stays away or makes another call. True if it had to wait. */
  async awaitClient(signal: AbortSignal): Promise<boolean> {
    const calls = this.#waiting.filter(isUnderWay);
    if (calls.length === 0) return false;
    const lapsesAt = this.#clock.now() + LAPSE_MS;
    const lapse = (): void => calls.forEach(({ life }) => life.abort(LAPSED));
    const either = AbortSignal.any([signal, ...calls.map(({ life }) => life.signal)]);
    await waitFor<void>(either, (wake) => {
      const cancel = this.#clock.after(LAPSE_MS, lapse);
      this.#onReturn.add(wake);
      return () => {
        cancel();
        this.#onReturn.delete(wake);
      };
    });
    // Timers stand still while the computer sleeps.
    if (this.#clock.now() >= lapsesAt) lapse();
    either.throwIfAborted();
    return true;
  }

  async #takeUp(asked: Asked, begin: Begin): Promise<Reply> {
    const identity = identityOf(asked);
    const same = this.#waiting.find((call) => isDeepStrictEqual(call.identity, identity) && this.#isOwed(call));
    const others = this.#waiting.filter((call) => call !== same);
    this.#waiting = [];
    for (const { life } of others) life.abort(WITHDRAWN);
    for (const wake of this.#onReturn) wake();

    const isOld = same !== undefined && this.#isOld(same);
    const { result, ...rest } = await this.#attend(same ?? this.#begin(identity, begin), asked);
    const news = [isOld ? [OLD] : [], ...(await Promise.all(others.map(newsOf)))].flat();
    return { ...rest, result: news.length > 0 ? { ...result, limits: [...(result.limits ?? []), ...news] } : result };
  }

  /** A call that has run no step, and has lapsed or has an old result, is better begun anew. */
  #isOwed(call: Call): boolean {
    return hasRun(call) || (!call.life.signal.aborted && !this.#isOld(call));
  }

  #isOld({ endedAt = Infinity }: Call): boolean {
    return this.#clock.now() - endedAt >= LAPSE_MS;
  }

  #begin(identity: unknown, begin: Begin): Call {
    const call: Omit<Call, 'reply'> = { identity, life: new AbortController() };
    const reply = begin(call.life.signal, (steps) => (call.steps = steps)).then(explainLapse);
    const end = (): void => void (call.endedAt = this.#clock.now());
    reply.then(end, end);
    return Object.assign(call, { reply });

    function explainLapse({ result, ...rest }: Reply): Reply {
      if (call.life.signal.reason !== LAPSED || !result.block) return { result, ...rest };
      return { result: { ...result, block: { ...result.block, next: `${LAPSED.message} ${AFTER_LAPSE}` } } };
    }
  }

  async #attend(call: Call, { signal, patienceMs }: Asked): Promise<Reply> {
    const cancel = (): void => call.life.abort(signal.reason);
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    const { promise: outOfPatience, resolve } = Promise.withResolvers<Reply>();
    const leave = (): void => {
      this.#waiting.push(call);
      resolve({ result: { status: 'blocked', steps: structuredClone(call.steps), block: WAITING.toBlock() } });
    };
    const cancelTimer = patienceMs === undefined ? undefined : this.#clock.after(patienceMs, leave);
    try {
      return await Promise.race([call.reply, outOfPatience]);
    } finally {
      cancelTimer?.();
      signal.removeEventListener('abort', cancel);
    }
  }
}

const isUnderWay = ({ endedAt }: Call): boolean => endedAt === undefined;

const hasRun = ({ steps }: Call): boolean => steps?.some(({ state }) => state !== 'not-run') ?? false;

/** What a call did whose own result nobody will read. A step that is cut short has its state only once the call has ended. */
async function newsOf(call: Call): Promise<string[]> {
  if (!call.steps) return [];
  const block = await call.reply.then(
    ({ result }) => result.block,
    () => undefined,
  );
  if (!hasRun(call)) return [];
  const states = call.steps.map(({ state }) => state).join(', ');
  const why = block && block.reason !== 'stopped' ? ` Its block: ${block.reason}.` : '';
  return [`The call that was waiting has ended. Its steps: ${states}.${why} Do not repeat those that ran.`];
}

/** A model may word its intent anew, which changes nothing that the call does. */
const identityOf = ({ tool, input }: Asked): unknown => [tool, { ...(tidyInput(input) as object), intent: undefined }];
