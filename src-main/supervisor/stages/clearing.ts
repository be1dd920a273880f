import { contains } from '../../../src-shared/geometry.ts';
import { isModifier } from '../../../src-shared/protocol/keys.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Act, Planned, Split } from '../actions/action.ts';
import { actionOf } from '../actions/index.ts';
import { Blocked, moved, quote } from '../blocked.ts';
import type { Confirmations } from '../confirm/confirmations.ts';
import type { InputGuard } from '../input/guard.ts';
import type { WindowDriver } from '../input/window-driver.ts';
import type { Locator, Moment } from '../locator/locator.ts';
import type { Assessment, Assessor } from '../risk/assessor.ts';
import type { Effect } from '../risk/effect.ts';
import type { StepLog } from '../step-log.ts';
import { CONDITION_MS } from '../verify/conditions.ts';

/** Scrolling to one target can take another out of view, and back. */
const MOST_SCROLLED_ROUNDS = 3;

/** A step, or what is left of one. */
export interface Part extends Planned {
  /** The yes to the text that leads up to it. */
  promised?: Effect;
}

/** A part that may go out now, what it will act on, and how much of it goes. */
export interface Cleared {
  act: Act & Part;
  assessment: Assessment;
  split: Split;
}

/** The three stages that stand between a step and its input. */
export class Clearing {
  readonly #locator: Locator;
  readonly #assessor: Assessor;
  readonly #confirmations: Confirmations;
  readonly #guard: InputGuard;
  readonly #windows: WindowDriver;
  readonly #log: StepLog;
  /** Where the call's steps have left the pointer. */
  #pointer: Moment['pointer'];

  constructor(
    locator: Locator,
    assessor: Assessor,
    confirmations: Confirmations,
    guard: InputGuard,
    windows: WindowDriver,
    log: StepLog,
  ) {
    this.#locator = locator;
    this.#assessor = assessor;
    this.#confirmations = confirmations;
    this.#guard = guard;
    this.#windows = windows;
    this.#log = log;
  }

  /**
   * Returns within a gesture. The later steps of that gesture are asked about now, since no prompt can open while a key or
   * button is held. A prompt means that the person's hand has moved, so after one all the stages run again.
   */
  async resolveAssessAndAuthorize(part: Part, given: Step, later: Planned[]): Promise<Cleared> {
    const guard = this.#guard;
    const needsGesture = !guard.isInGesture && !(actionOf(part.step).isPassive && !part.step.risk);
    for (let scrolledRounds = 0; ;) {
      if (needsGesture) await guard.presence.ready().then(() => this.#windows.restoreFront());
      const sent = guard.sent;
      const acts = await this.#resolve(needsGesture ? [part, ...later] : [part]);
      const hasOtherTargets = acts.flatMap(({ at, to }) => [at, to]).filter(Boolean).length > 1;
      if (guard.sent !== sent && hasOtherTargets) {
        if (++scrolledRounds < MOST_SCROLLED_ROUNDS) continue;
        throw new Blocked(
          'not-found',
          'The targets of this gesture are never in view together. Use mousedown, scroll and mouseup.',
        );
      }
      const first = await this.#authorize(acts, given);
      if (!first || (needsGesture && !guard.begin())) continue;
      this.#confirmations.use({ step: part.step, effect: first.assessment.effect });
      this.#pointer = first.act.to ?? first.act.at ?? this.#pointer;
      return first;
    }
  }

  /**
   * What is under the pointer once it has arrived, or has clicked once. That can be another control, as when a row of mail
   * brings up its Delete button, or the page has moved on.
   */
  async recheck({ act, assessment }: Cleared): Promise<Assessment> {
    const { at, to } = act;
    const under =
      assessment.situation?.operation.kind === 'press' && !to
        ? await this.#assessor.changeUnder(assessment)
        : undefined;
    if (!under) return assessment;
    const now = await this.#assess(act);
    const target = at?.element;
    const hasGone =
      target &&
      !(await this.#locator
        .refresh(assessment.effect.window!, target)
        .then((same) => same && contains(same.box, at.point)));
    if (now.effect.risk || assessment.effect.risk || hasGone)
      throw moved(`${quote(under.text)} came up under the pointer.`);
    return now;
  }

  /** A step whose target only the gesture itself brings up ends the list. */
  async #resolve(parts: Part[]): Promise<Cleared['act'][]> {
    const acts: Cleared['act'][] = [];
    let isFresh = !this.#guard.hasDisturbed;
    let pointer = this.#pointer;
    for (const part of parts) {
      const { step } = part;
      // What an earlier step is to bring up may take a moment. What the frame showed is there or not.
      const patience = acts.length > 0 ? 0 : (step.timeoutMs ?? (isFresh ? 0 : CONDITION_MS));
      try {
        const act = {
          ...part,
          ...(await actionOf(step).resolve?.(step, this.#locator, { isFresh, patience, pointer })),
        };
        acts.push(act);
        pointer = act.to ?? act.at ?? pointer;
      } catch (error) {
        if (!(error instanceof Blocked)) throw error;
        if (acts.length === 0 || isFresh || error.reason === 'off-limits') throw error.atStep(part.index);
        break;
      }
      isFresh &&= step.action === 'keydown' && part.keys.every(isModifier);
    }
    return acts;
  }

  #assess(act: Act): Promise<Assessment> {
    return this.#assessor.assess(act.step, actionOf(act.step).operation?.(act), act);
  }

  /** The first act, if none needs a Confirm. Otherwise the person is asked. */
  async #authorize(acts: Cleared['act'][], given: Step): Promise<Cleared | undefined> {
    let first: Cleared | undefined;
    for (const act of acts) {
      try {
        const assessment = await this.#assess(act);
        const split = actionOf(act.step).split?.(act, assessment.verdict, given) ?? { now: act.step };
        const { effect, verdict, situation } = assessment;
        const judged = { effect, control: verdict.control, things: situation?.around?.things };
        const request = { ...judged, step: act.step, repeats: act.repeats, promised: act.promised };
        first ??= { act, assessment, split };
        if (await this.#confirmations.cover(request)) continue;
        if (this.#guard.isInGesture) {
          throw moved(
            'This step needs a Confirm, and that cannot be asked with a key or button held. Split the gesture.',
          );
        }
        if (!act.isImplied) this.#log.announce(act, assessment);
        await this.#confirmations.ask(request, split.now);
        return undefined;
      } catch (error) {
        throw this.#locator.screen.progress.blockFor(error).atStep(act.index);
      }
    }
    return first;
  }
}
