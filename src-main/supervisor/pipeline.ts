// Every step of a `do` passes through the same five stages: resolve, assess, authorize, dispatch, verify.
import type { Planned } from './actions/action.ts';
import { actionOf } from './actions/index.ts';
import { targetsOf, type Gesture } from './actions/plan.ts';
import { moved } from './blocked.ts';
import type { Progress } from './progress.ts';
import type { Pending, Preparation } from './stages/preparation.ts';
import type { Sending, Sent } from './stages/sending.ts';

const MOST_ATTEMPTS = 3;
const STOPPED_TO_WRITE = 'The page took no input while its write waited for the user, who has now allowed it.';

/** Runs the steps of one `do` in order, and stops at the first block. */
export async function runPipeline(
  gestures: Gesture[],
  preparation: Preparation,
  sending: Sending,
  progress: Progress,
): Promise<void> {
  const steps = gestures.flatMap((gesture) =>
    gesture.map((planned, at) => ({ planned, later: gesture.slice(at + 1) })),
  );

  /** False if the step changed nothing and may go out again. `later` are the other steps of its gesture. */
  async function runStep(
    planned: Planned,
    later: Planned[],
    next: Planned | undefined,
    attempt: number,
  ): Promise<boolean> {
    const parts: Pending[] = [planned];
    const check = sending.beginStep(planned, attempt);
    let sent!: Sent;
    for (let part; (part = parts.shift());) {
      await progress.awaitWrites();
      if (typeof part === 'function' || (actionOf(part.step).parts && !part.isItself)) {
        parts.unshift(...(await (typeof part === 'function' ? part() : preparation.partsOf(part))));
        continue;
      }
      let prepared;
      while (!prepared) {
        const acts = await preparation.resolve(part, later);
        const assessed = await preparation.assess(acts, planned.step);
        prepared = await preparation.authorize(assessed);
      }
      sent = await sending.dispatch(prepared, check, parts.length === 0);
      parts.unshift(...sent.rest);
      if (later.length === 0 && (parts.length === 0 || !sending.isHolding)) await sending.endGesture();
      await sending.verifyPart(sent, check, {
        isLastOfStep: parts.length === 0,
        isLastOfCall: parts.length === 0 && !next,
      });
      if (parts[0]) await sending.awaitReadiness(sent, true);
    }
    if (!(await sending.verifyStep(sent, check, later.length === 0 && attempt < MOST_ATTEMPTS))) return false;
    await sending.awaitReadiness(sent, next !== undefined && readsTheScreen(next), next !== undefined);
    await progress.awaitWrites();
    return true;
  }

  for (const [at, { planned, later }] of steps.entries()) {
    try {
      for (let attempt = 1; !(await runStep(planned, later, steps[at + 1]?.planned, attempt));) attempt++;
    } catch (error) {
      await sending.abandon();
      // A write that was not sent is the likelier cause, and the graver news.
      const block = await progress.awaitWrites().then(
        (hasWaited) => (hasWaited && progress.blockFor(error).reason === 'busy' ? moved(STOPPED_TO_WRITE) : error),
        (refusal: unknown) => refusal,
      );
      throw progress.blockFor(block).atStep(planned.index);
    }
  }
}

/** Keys and searches for text must not race the dialog or page that the step before opens. A position is the frame's. */
function readsTheScreen({ step }: Planned): boolean {
  const targets = targetsOf(step);
  return (
    !actionOf(step).isPassive &&
    (targets.length === 0 || targets.some((target) => 'text' in target || 'selector' in target))
  );
}
