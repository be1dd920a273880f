import type { Spot } from '../../src-shared/events.ts';
import { rounded, toPixels, type Point } from '../../src-shared/geometry.ts';
import type { StepResult, StepState } from '../../src-shared/protocol/results.ts';
import type { Permit } from './access/permit.ts';
import { isOrdinary, type TaskScope } from './access/scope.ts';
import type { Act } from './actions/action.ts';
import { LONGEST_LABEL, writeTarget } from './locator/write-target.ts';
import type { Assessment } from './risk/assessor.ts';
import type { SeenElement } from './risk/situation.ts';
import type { Frame } from './screen/frames.ts';
import { nameOfElement } from './screen/render.ts';
import { hasTick } from './screen/tree.ts';

/** Keeps the result of each step, and tells of it. One step may go out in several parts. */
export class StepLog {
  readonly #results: StepResult[];
  readonly #frame: Frame;
  readonly #permit: Permit;
  readonly #scope: TaskScope;
  /** The step that has been announced and has not ended. */
  #open: { index: number; hit?: SeenElement } | undefined;

  constructor(results: StepResult[], frame: Frame, permit: Permit, scope: TaskScope) {
    this.#results = results;
    this.#frame = frame;
    this.#permit = permit;
    this.#scope = scope;
  }

  announce(act: Act, assessment: Assessment): void {
    const { index } = act;
    const [at, to] = [act.at, act.to].map((aim) => aim && toPixels(this.#frame, aim.point));
    this.#permit.emit({ type: 'step-started', index, at, to, spot: this.#spotOf(act, assessment) });
    if (this.#open?.index !== index) this.#open = { index };
  }

  /** Notes what has gone out of the announced step. */
  note(
    state: StepState,
    { hit, chars, attempts }: { hit?: SeenElement; chars?: number; attempts?: number } = {},
  ): void {
    if (!this.#open) return;
    const result = this.#results[this.#open.index]!;
    result.state = state;
    if (hit) [this.#open.hit, result.hit] = [hit, nameOfElement(hit)];
    if (chars !== undefined) result.chars = (result.chars ?? 0) + chars;
    if (attempts !== undefined && attempts > 1) result.attempts = attempts;
  }

  /** Ends the announced step in the state that its result has by now. */
  close(): void {
    if (!this.#open) return;
    const { index, hit } = this.#open;
    this.#open = undefined;
    const target = hit && { label: hit.text || undefined, role: hit.role === 'text' ? undefined : hit.role };
    this.#permit.emit({ type: 'step-ended', index, result: { ...this.#results[index]! }, target });
  }

  /** Where an act goes, in terms that still hold once its window has moved. */
  #spotOf({ step, at, to }: Act, { effect: { window, label }, hit }: Assessment): Spot | undefined {
    if (!window || !isOrdinary(window)) return undefined;
    const name = this.#scope.nameOf(window);
    if (to && at?.window?.id !== to.window?.id) return { window: name, inDialog: false, across: true };
    const inWindow = (point: Point | undefined): Point | undefined =>
      point && rounded({ x: point.x - window.bounds.x, y: point.y - window.bounds.y });
    const isByPosition = step.action === 'click' && at && !at.element;
    return {
      window: name,
      inDialog: window.kind === 'dialog',
      at: inWindow(at?.point),
      to: inWindow(to?.point),
      label: label?.slice(0, LONGEST_LABEL),
      target: isByPosition && hit ? writeTarget(this.#frame.elements ?? [], hit, at.point) : at?.written,
      toTarget: to?.written,
      wasChecked: hit && hasTick(hit) && !hit.isGuess ? hit.checked : undefined,
    };
  }
}
