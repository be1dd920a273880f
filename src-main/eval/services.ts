import { z } from 'zod';
import type { SupervisorEvent } from '../../src-shared/events.ts';
import type { Language } from '../../src-shared/messages/index.ts';
import type { Step } from '../../src-shared/protocol/requests.ts';
import type { BlockReason } from '../../src-shared/protocol/results.ts';
import type { BrainName, RunResult } from '../../src-shared/runs.ts';
import { judge, type StageName } from '../../src-shared/stages/index.ts';
import { located, type Brain } from '../brains/brain.ts';
import type { Services } from '../gateway/service.ts';
import type { Runner } from '../runs/runner.ts';
import { armSchema, MAX_ARMS, STOPPED, trialSchema } from './trial.ts';
import type { Apart, Readiness, Trial, TrialRequest } from './trial.ts';

export interface OpenStage {
  /** Its window's app, as the desktop names it. */
  app: string;
  /** Closes it, and gives its last state. Throws if it had gone by itself. */
  close(): Promise<unknown>;
}

interface Parts {
  runner: Runner;
  chosenBrain(this: void): BrainName;
  language(this: void): Language;
  openStage(this: void, name: StageName, seed: number, signal: AbortSignal): Promise<OpenStage>;
}

/** These blocks are never the model's fault, so a run that meets one is not counted. */
const NOT_THE_MODELS: Partial<Record<BlockReason, Apart>> = {
  'user-active': { why: 'person', cause: 'user-active' },
  'screen-locked': { why: 'person', cause: 'screen-locked' },
  'idle-unknown': { why: 'fault', cause: 'idle-unknown' },
  'no-permission': { why: 'fault', cause: 'no-permission' },
  busy: { why: 'fault', cause: 'busy' },
};

/** Like those of `chaperone run`, these runs have no grant, so the person is asked for everything. */
export function evalServices(parts: Parts): Services {
  const { brains } = parts.runner;
  return {
    async 'eval:ready'(input): Promise<Readiness> {
      const given = z.array(armSchema).max(MAX_ARMS).parse(input);
      const arms: Readiness['arms'] = [];
      const used = new Set<Brain>();
      for (const { brain: name = parts.chosenBrain(), model, eyes } of given) {
        const brain = await located(brains[name], model);
        arms.push({ brain: name, model: model ?? brain.defaultModel, eyes });
        used.add(brain);
      }
      for (const brain of used) await brain.check();
      return { arms, language: parts.language() };
    },
    'eval:trial': (input, { signal }) => runTrial(parts, trialSchema.parse(input), signal),
  };
}

async function runTrial(parts: Parts, { stage, ...request }: TrialRequest, left: AbortSignal): Promise<Trial> {
  const trial: Omit<Trial, 'result'> = { calls: 0, sentInput: false, last: false };
  const givenUp = new AbortController();
  const fault = ({ message }: Error): void => void (trial.apart ??= { why: 'fault', detail: message });
  let open: OpenStage | undefined;
  let steps: Step[] = [];

  function follow(event: SupervisorEvent): void {
    if (event.type === 'replied') trial.calls++;
    if (event.type === 'call-started') steps = event.steps;
    if (event.type === 'step-ended' && event.result.state !== 'not-run') {
      trial.sentInput ||= steps[event.index]?.action !== 'wait';
    }
    if (event.type === 'blocked') trial.apart ??= NOT_THE_MODELS[event.reason];
    if (event.type === 'frame' && request.eyes === 'picture' && !event.frame.picture) {
      trial.apart ??= { why: 'fault', cause: 'no-picture' };
    }
    if (event.type === 'answered' && event.answer !== 'yes') {
      trial.apart = { why: 'person', cause: event.answer };
      trial.last = event.answer === 'unanswered' || event.prompt.kind !== 'confirm';
      // The run cannot count any more, so it need not cost any more.
      queueMicrotask(() => givenUp.abort());
    }
  }

  const result = await parts.runner.start({
    ...request,
    by: { kind: 'shell', name: 'shell' },
    oneTry: true,
    signal: AbortSignal.any([left, givenUp.signal]),
    onTaskEvent: follow,
    async prepare(signal) {
      try {
        open = stage && (await parts.openStage(stage.name, stage.seed, signal));
      } catch (error) {
        if (!signal.aborted) fault(error as Error);
        givenUp.abort();
      }
      // The model has no business elsewhere, least of all in the terminal that shows the scores.
      return open && [open.app];
    },
  });
  await open?.close().then((state) => (trial.judgement = judge(stage!.name, stage!.seed, state)), fault);

  const isStopped = result.outcome === 'stopped' || left.aborted;
  if (isStopped) return { ...trial, result, apart: STOPPED, last: true };
  return { ...trial, result, apart: trial.apart ?? cutShort(result) };
}

function cutShort({ outcome, problem, answer: detail }: RunResult): Apart | undefined {
  if (outcome === 'limit') return { why: 'limit', detail };
  return outcome === 'failed' ? { why: problem === 'no-tools' ? 'fault' : 'brain', detail } : undefined;
}
