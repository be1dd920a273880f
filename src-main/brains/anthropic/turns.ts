import type { BetaToolResultBlockParam, BetaToolUseBlock } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { LookRequest, Mode, Step } from '../../../src-shared/protocol/requests.ts';
import type { Picture, Reply, Result } from '../../../src-shared/protocol/results.ts';
import type { Job } from '../brain.ts';
import { actionOf, type Action } from './actions.ts';

/** The API's own wording, to the letter. */
const NOT_EXECUTED = 'Not executed: an earlier computer action in this turn failed.';
const UNRELEASED =
  'left_mouse_down needs its left_mouse_up in the same turn, with no look between. To drag, use left_click_drag.';

/** An error cannot carry a picture. */
type Answer = { text: string; picture?: Picture } | { error: string };

type Call = Action & { name: string; member: boolean };
type Acting = Extract<Call, { kind: 'steps' }>;

/** The last frames that the model was given, of the whole screen. A zoom is neither. */
interface Given {
  picture?: string;
  any?: string;
}

/** Answers the tool calls of one turn after another. */
export class Turns {
  readonly #job: Pick<Job, 'look' | 'do' | 'eyes'>;
  #given: Given = {};
  /** What the model had when it chose this turn's calls. The guards compare the screen with that. */
  #aimedIn: Given = {};
  /** A batch that ends with no look is answered in the way that the model last looked. */
  #mode: Mode = 'text';
  /** The newest frame of the whole screen, even if an error kept it from the model. */
  #latest?: { frameId: string; pointer: Reply['pointer'] };

  /** The id of the latest frame's window, while the model works in the background. */
  #behind: string | undefined;

  constructor(job: Pick<Job, 'look' | 'do' | 'eyes'>) {
    this.#job = job;
  }

  async answer(blocks: BetaToolUseBlock[]): Promise<BetaToolResultBlockParam[]> {
    const calls = blocks.map((block): Call => ({ ...actionOf(block), name: block.name, member: !!block.toolset_name }));
    refuseUnreleased(calls);
    this.#aimedIn = this.#given;
    const answers: Answer[] = [];
    while (answers.length < calls.length && !answers.some((answer) => 'error' in answer)) {
      answers.push(...(await this.#next(calls.slice(answers.length))));
    }
    return blocks.map((block, index) => toResult(block, answers[index] ?? { error: NOT_EXECUTED }));
  }

  /** Answers the first of the calls, and those that go out with it. */
  async #next(calls: Call[]): Promise<Answer[]> {
    const call = calls[0]!;
    switch (call.kind) {
      case 'refused':
        return [{ error: call.why }];
      case 'screenshot': {
        const where = this.#behind === undefined ? {} : { window: this.#behind, background: true };
        return [await this.#look(where, 'visual')];
      }
      case 'read':
        return [await this.#look(call.request, 'text')];
      case 'zoom': {
        if (!this.#given.picture) return [{ error: 'Take a screenshot first.' }];
        const { result, picture } = await this.#job.look({
          mode: 'visual',
          frameId: this.#given.any,
          region: call.region,
        });
        const text = 'Enlarged. Coordinates are still those of the screenshot.';
        return [result.block || !picture ? failure(result) : { text, picture }];
      }
      case 'pointer': {
        if (!this.#latest) return [{ error: 'Take a screenshot first.' }];
        const [x, y] = this.#latest.pointer ?? [];
        return [{ text: x === undefined ? 'The pointer is on another display.' : `X=${x},Y=${y}` }];
      }
      case 'steps': {
        const batch = batchOf(calls);
        return this.#act(batch, calls[batch.length]);
      }
    }
  }

  async #look(request: LookRequest, mode: Mode): Promise<Answer> {
    const reply = await this.#job.look({ ...request, mode });
    this.#follow(reply.result, request.background === true);
    return this.#show(reply, mode);
  }

  /** The frames of another window, or of the whole screen, have other coordinates. */
  #follow({ frameId, front }: Result, isBehind: boolean): void {
    const behind = isBehind ? (front?.id ?? this.#behind) : undefined;
    if (frameId && behind !== this.#behind) [this.#behind, this.#given, this.#aimedIn] = [behind, {}, {}];
  }

  async #act(batch: Acting[], following: Call | undefined): Promise<Answer[]> {
    const steps = batch.flatMap((call) => call.steps);
    const isAimed = steps.some((step) => targetsOf(step).some(Array.isArray));
    // A model that gets no pictures has its positions from a match.
    const need = isAimed && this.#job.eyes !== 'text' ? 'picture' : 'any';
    const onlyWaits = steps.every(({ action }) => action === 'wait');
    // A model often waits after a block, before it takes the screenshot. That aims at nothing.
    const frameId = onlyWaits ? this.#latest?.frameId : (this.#aimedIn[need] ?? this.#given[need]);
    if (!frameId) return [{ error: need === 'picture' ? 'Take a screenshot first.' : 'Look at the screen first.' }];

    const screenshot = following?.kind === 'screenshot';
    const after = screenshot ? 'visual' : following || !batch[0]!.member ? 'text' : this.#mode;
    const reply = await this.#job.do({ frameId, intent: batch[0]!.intent, steps, after });
    const { result } = reply;
    this.#follow(result, this.#behind !== undefined);
    if (result.frameId) this.#latest = { frameId: result.frameId, pointer: reply.pointer };

    const owners = batch.flatMap((call, index) => call.steps.map(() => index));
    const states = batch.map((_, index) => ({
      text: JSON.stringify({ steps: result.steps?.filter((_step, at) => owners[at] === index) }),
    }));
    if (result.block) {
      const unfinished = result.steps?.findIndex(({ state }) => state === 'not-run' || state === 'unknown') ?? 0;
      const blamed = owners[result.block.step ?? Math.max(unfinished, 0)] ?? 0;
      const failed = Math.min(blamed, owners[unfinished] ?? blamed);
      const lead = failed < blamed ? `This did not run, because the later ${batch[blamed]!.name} was refused. ` : '';
      // Our own `do` fails in text, which shows the new frame. A member's error cannot show it.
      if (!batch[0]!.member) return [{ error: JSON.stringify(this.#keep(reply, 'text')) }];
      return [...states.slice(0, failed), failure(result, lead)];
    }
    // Once this turn has sent input, its later calls can only be meant for the screen that came of it.
    if (!onlyWaits) this.#aimedIn = { picture: this.#behind ? undefined : result.frameId, any: result.frameId };
    if (screenshot) return [...states, this.#show({ ...reply, result: { ...result, steps: undefined } }, 'visual')];
    const own = result.steps?.slice(-batch.at(-1)!.steps.length);
    const text = JSON.stringify({ ...this.#keep(reply, following ? this.#mode : after), steps: own });
    return [...states.slice(0, -1), { text, picture: reply.picture }];
  }

  #show(reply: Reply, mode: Mode): Answer {
    const { result, picture } = reply;
    if (mode === 'visual' && (result.block || !picture)) return failure(result);
    const text = JSON.stringify(this.#keep(reply, mode));
    return result.block ? { error: text } : { text, picture };
  }

  /** Notes that the model is given this frame. It gets no id, since it names none. */
  #keep({ result: { frameId, ...result }, picture, pointer }: Reply, mode: Mode): Omit<Result, 'frameId'> {
    if (frameId) {
      this.#given = { any: frameId, picture: picture ? frameId : this.#given.picture };
      this.#latest = { frameId, pointer };
    }
    this.#mode = mode;
    return result;
  }
}

/** The members at the head of the calls go out as one `do`. A `do` of the model's own goes alone. */
function batchOf(calls: Call[]): Acting[] {
  const end = calls.findIndex((call) => call.kind !== 'steps' || !call.member);
  return calls.slice(0, end === -1 ? undefined : Math.max(end, 1)) as Acting[];
}

/** Nothing stays held between two calls of `do`, so such a press would turn into a click. */
function refuseUnreleased(calls: Call[]): void {
  for (const [index, call] of calls.entries()) {
    if (call.kind !== 'steps' || call.name !== 'left_mouse_down') continue;
    if (batchOf(calls.slice(index)).some(({ name }) => name === 'left_mouse_up')) continue;
    calls[index] = { ...call, kind: 'refused', why: UNRELEASED };
  }
}

const targetsOf = (step: Step) => ['at' in step && step.at, 'to' in step && step.to].filter((target) => !!target);

function failure({ block, steps, limits, frameId }: Result, lead = ''): Answer {
  const advice = block && frameId ? ' An error cannot carry that frame, so take a screenshot.' : '';
  return {
    error: `${lead}${block ? '' : 'There is no picture. '}${JSON.stringify({ block, steps, limits })}${advice}`,
  };
}

function toResult({ id, toolset_name }: BetaToolUseBlock, answer: Answer): BetaToolResultBlockParam {
  const result = { type: 'tool_result' as const, tool_use_id: id, ...(toolset_name && { toolset_name }) };
  if ('error' in answer) return { ...result, is_error: true, content: answer.error };
  const { text, picture } = answer;
  const source = picture && { type: 'base64' as const, media_type: picture.mimeType, data: picture.data };
  return { ...result, content: [{ type: 'text', text }, ...(source ? [{ type: 'image' as const, source }] : [])] };
}
