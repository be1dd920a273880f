// How the steps of a run are taken, so that they do the same when they are played.
import type { Spot } from '../../../src-shared/events.ts';
import type { StepEntry } from '../../../src-shared/history/story.ts';
import { parseChord } from '../../../src-shared/protocol/keys.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step, Target, TextTarget } from '../../../src-shared/protocol/requests.ts';
import { buttonOf } from '../../supervisor/actions/action.ts';
import { findSpans } from '../../vision/text/match.ts';

/** As long as a wait that names no timeout may have taken. */
const UNTIMED_MS = 6_000;

/** A run that an earlier version stored says only which `label` its words hit, so they may have been part of one. */
export function asFound(step: Step, spot: Spot | undefined, label: string | undefined): Step {
  const loosened = (target: Target, known: TextTarget | undefined): Target =>
    known || !('text' in target) || findSpans(label ?? '', target.text)[0]?.rank === 0
      ? target
      : { exact: false, ...target };
  return {
    ...step,
    ...('at' in step && step.at && { at: loosened(step.at, spot?.target) }),
    ...('to' in step && { to: loosened(step.to, spot?.toTarget) }),
  };
}

/** A click on a checkbox would clear one that is ticked already, so it becomes the state that it left. */
export function asTick(step: Step, spot: Spot | undefined): Step {
  if (step.action !== 'click' || spot?.wasChecked === undefined || !(spot.target ?? step.at)) return step;
  if (buttonOf(step) !== 'left' || (step.count ?? 1) > 1) return step;
  const { at = spot.target, expect, timeoutMs, risk } = step;
  return { action: 'fill', at, text: String(!spot.wasChecked), expect, timeoutMs, risk };
}

/** A call's wait for any change counted from a moment that a replay cannot find again, so it becomes a plain one. */
export function replayable(step: Step, tookMs?: number): Step {
  if (step.action !== 'wait' || !step.expect || !('changed' in step.expect)) return step;
  const ms = tookMs ?? (step.ms ?? 0) + (step.timeoutMs ?? UNTIMED_MS);
  return { action: 'wait', ms: Math.min(LIMITS.waitMs, 1_000 * Math.ceil(ms / 1_000)) };
}

/** Steps from a first press to the last release. Any other step is a gesture by itself. */
export function gesturesIn(entries: StepEntry[]): StepEntry[][] {
  const gestures: StepEntry[][] = [];
  const held = new Set<string>();
  for (const entry of entries) {
    const { step } = entry;
    if (held.size === 0) gestures.push([]);
    gestures.at(-1)!.push(entry);
    const names = 'key' in step ? (parseChord(step.key, 'ctrl') ?? [step.key]) : [`${buttonOf(step)} button`];
    for (const name of names) {
      if (step.action === 'keydown' || step.action === 'mousedown') held.add(name);
      if (step.action === 'keyup' || step.action === 'mouseup') held.delete(name);
    }
  }
  return gestures;
}

/** Whether the pointer leaves the window in which a gesture began. Positions count from that window alone. */
export function isAcross(gesture: StepEntry[], spots: (Spot | undefined)[]): boolean {
  return gesture.some(({ step }, index) => {
    const isPointing = !('key' in step) && step.action !== 'wait';
    return spots[index]?.across || (isPointing && spots[index]?.window.id !== spots[0]?.window.id);
  });
}
