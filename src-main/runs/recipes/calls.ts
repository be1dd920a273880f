// How a stretch of a recipe's steps is cut into calls of `do`.
import type { FrameView } from '../../../src-shared/events.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step, Target } from '../../../src-shared/protocol/requests.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import { namesDocument, namesUnnamed } from '../../supervisor/access/document-names.ts';
import { targetsOf } from '../../supervisor/actions/plan.ts';
import { fold } from '../../vision/text/fold.ts';
import { gesturesOf } from './checks.ts';

/** As long as the supervisor waits for what an earlier step of a call is to bring up. */
const PATIENCE_MS = 6_000;

export const hasPoint = (step: Step): boolean => targetsOf(step).some((target) => Array.isArray(target));

/**
 * How many of these steps go in the next call. They go in as few as can be, since the supervisor follows the keyboard
 * within one. A position needs a fresh frame, and so does the window that it will be measured in. No call ends while a key
 * or a button is held.
 */
export function lengthOfCall(steps: Step[]): number {
  const needsFrames = steps.some(hasPoint) || steps.length > LIMITS.stepsPerCall;
  const next = gesturesOf(steps).find(
    (gesture) =>
      gesture[0].index > 0 &&
      (gesture.some(({ step }) => hasPoint(step)) ||
        (needsFrames && windowNamedBy(steps[gesture[0].index - 1]!) !== undefined) ||
        gesture.at(-1)!.index >= LIMITS.stepsPerCall),
  );
  return next?.[0].index ?? steps.length;
}

/** What a step calls the window that it brings forward. Any window may answer an address. */
export function windowNamedBy(step: Step): string | undefined {
  if (step.expect && 'title' in step.expect) return step.expect.title;
  if (step.action === 'open') return step.app ?? '';
  return step.action === 'focus' ? step.window : undefined;
}

/** Whether the front window is the one of that `name` or, with none, of the app that was in front `before`. */
export function isMeant(front: WindowName | undefined, before: WindowName | undefined, name?: string): boolean {
  if (name === undefined) return front?.app === before?.app;
  if (name === '' || !front) return name === '';
  if (namesDocument(name, front) || namesUnnamed(name, front)) return true;
  return front.id === name || [front.app, front.title].some((text) => fold(text).includes(fold(name)));
}

/** A model aims at what its frame shows. A recipe has seen nothing, so even the first target of a call may be yet to come. */
export const withPatience = (step: Step): Step =>
  targetsOf(step).some((target) => !Array.isArray(target))
    ? { ...step, timeoutMs: step.timeoutMs ?? PATIENCE_MS }
    : step;

/** A recipe's positions are points from the front window's top left corner. */
export function inFrame(step: Step, { x, y, scale }: NonNullable<FrameView['corner']>): Step {
  const place = (target: Target): Target =>
    Array.isArray(target) ? [x + target[0] * scale, y + target[1] * scale] : target;
  return {
    ...step,
    ...('at' in step && step.at && { at: place(step.at) }),
    ...('to' in step && { to: place(step.to) }),
  };
}
