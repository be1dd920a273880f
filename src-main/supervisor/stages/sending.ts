import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import { fold } from '../../vision/text/fold.ts';
import type { Task } from '../access/tasks.ts';
import type { Act, Drivers, Planned } from '../actions/action.ts';
import type { Actions } from '../actions/index.ts';
import { Blocked } from '../blocked.ts';
import type { FieldReader } from '../fields/field-reader.ts';
import type { InputGuard } from '../input/guard.ts';
import type { Progress } from '../progress.ts';
import type { Redactor } from '../redaction/redactor.ts';
import { requireReadingStaysText } from '../replay.ts';
import type { Assessment, Assessor } from '../risk/assessor.ts';
import type { StepLog } from '../step-log.ts';
import { CONDITION_MS } from '../verify/conditions.ts';
import type { ReadBack } from '../verify/read-back.ts';
import type { Outcome, Verifier } from '../verify/verifier.ts';
import type { WriteWatch } from '../writes/watch.ts';
import type { Prepared, Preparation, Part } from './preparation.ts';

/** What is needed to say at the end of a step whether it worked. */
export interface StepCheck {
  given: Step;
  attempt: number;
  /** The waits for what the step expects. Absent until its first part is about to go out. */
  awaited?: (() => Promise<Outcome>)[];
  /** Every part so far was seen to work. Of a step that is made of others, only its own last part counts. */
  isSeen?: boolean;
}

/** A part that has gone out. */
export interface Sent {
  act: Act;
  assessment: Assessment;
  /** What of it has to pass through all the stages again. */
  rest: Part[];
  /** What the action saw of its effect as it went out. */
  seen?: ReadBack;
  decideSecrecy: ReturnType<Redactor['begin']>;
}

/** `writes` is absent on a surface that cannot hold them. */
interface CallInProgress {
  task: Task;
  progress: Progress;
  mod: Modifier;
  fields: FieldReader;
  actionOf: Actions;
  writes?: WriteWatch;
}

/** The last two stages: sends what has been prepared, and looks for its effect. */
export class Sending {
  readonly #drivers: Drivers;
  readonly #guard: InputGuard;
  readonly #preparation: Preparation;
  readonly #assessor: Assessor;
  readonly #verifier: Verifier;
  readonly #redactor: Redactor;
  readonly #log: StepLog;
  readonly #call: CallInProgress;

  constructor(
    drivers: Drivers,
    guard: InputGuard,
    preparation: Preparation,
    assessor: Assessor,
    verifier: Verifier,
    redactor: Redactor,
    log: StepLog,
    call: CallInProgress,
  ) {
    this.#drivers = drivers;
    this.#guard = guard;
    this.#preparation = preparation;
    this.#assessor = assessor;
    this.#verifier = verifier;
    this.#redactor = redactor;
    this.#log = log;
    this.#call = call;
  }

  get isHolding(): boolean {
    return this.#guard.isHeld();
  }

  beginStep({ step }: Planned, attempt: number): StepCheck {
    return { given: step, attempt };
  }

  async dispatch(prepared: Prepared, check: StepCheck, isLastPart: boolean): Promise<Sent> {
    const { split } = prepared;
    const [guard, drivers, verifier] = [this.#guard, this.#drivers, this.#verifier];
    let act: Act = { ...prepared.act, step: split.now };
    let { assessment } = prepared;
    const action = this.#call.actionOf(act.step);
    if (this.#call.task.replay) requireReadingStaysText(this.#call.task.replay, act);
    const decideSecrecy = act.isImplied ? undefined : this.#redactor.begin(act, assessment.isPassword);
    if (!act.isImplied) this.#log.announce(act, assessment);

    if (action.hovers) await drivers.pointer.moveTo(act.at!);
    await this.#prepareCheck(act, check, isLastPart && !split.rest);
    const recheck = async (): Promise<void> => {
      await verifier.settling.drain();
      assessment = await this.#preparation.recheck({ ...prepared, assessment });
    };
    if (action.hovers && assessment.situation?.operation.kind === 'press') await recheck();

    const { hit } = assessment;
    const [acts, typed] = [guard.acts, drivers.keyboard.typed];
    const note = (state: 'unknown' | 'not-run'): void =>
      this.#log.note(state, {
        hit,
        chars: act.step.action === 'type' ? drivers.keyboard.typed - typed : undefined,
        attempts: check.attempt,
      });
    this.#noteCause(act, assessment, !split.leadsToReturn);
    try {
      const [{ verdict, isPassword }, { mod, fields }] = [assessment, this.#call];
      const outcome = await action.dispatch?.(act, drivers, { verdict, isPassword, mod, verifier, fields, recheck });
      const short = outcome && 'now' in outcome ? outcome : undefined;
      if (short) act = { ...act, step: short.now };
      const { effect } = assessment;
      const promised = split.leadsToReturn ? (prepared.act.promised ?? (effect.risk && effect)) : undefined;
      const { index, keys, held } = act;
      const rest = [short?.rest && { step: short.rest }, split.rest && { step: split.rest, promised }];
      // Until its last part has been verified, a step is partly applied.
      note('unknown');
      return {
        act,
        assessment,
        seen: outcome && 'seen' in outcome ? outcome.seen : undefined,
        decideSecrecy,
        rest: rest.flatMap((part) => (part ? [{ index, keys, held, ...part }] : [])),
      };
    } catch (error) {
      if (guard.acts > acts) note(error instanceof Blocked && error.reason === 'not-found' ? 'not-run' : 'unknown');
      else this.#call.writes?.causes.dropYes();
      throw error;
    } finally {
      if (guard.acts > acts) this.#assessor.remember(assessment, action.operation?.(act));
    }
  }

  endGesture(): Promise<void> {
    return this.#guard.end();
  }

  /** Looks for the effect that the action itself can see, such as typed text in its field. */
  async verifyPart(
    { act, seen, decideSecrecy }: Sent,
    check: StepCheck,
    { isLastOfStep, isLastOfCall }: { isLastOfStep: boolean; isLastOfCall: boolean },
  ): Promise<void> {
    const action = this.#call.actionOf(act.step);
    const verifier = this.#verifier;
    try {
      seen ??= await action.verify?.(act, verifier, this.#drivers);
    } catch (error) {
      if (isLastOfStep && error instanceof Blocked && error.reason === 'no-effect') this.#log.note('sent');
      throw error;
    }
    if (act.step.action === check.given.action)
      check.isSeen = (action.parts !== undefined || check.isSeen !== false) && seen === 'exact';
    if (isLastOfStep) this.#log.note('sent');
    // A fill may be read back where no reader names its field. Only pixels then show that the field is no password.
    const isUnread = act.step.action === 'fill' && act.field?.ref === undefined;
    await decideSecrecy?.(!isUnread && (seen === 'exact' || seen === 'reshaped'), async () => {
      const appeared = await verifier.appearedIn(act.window!, isLastOfCall);
      this.#assessor.rememberTyped(appeared);
      return appeared;
    });
  }

  /** Waits for what the step expects, and gives it its state. False if it changed nothing at all and may go out again. */
  async verifyStep(
    { act, assessment }: Sent,
    { awaited = [], isSeen, given }: StepCheck,
    mayGoAgain: boolean,
  ): Promise<boolean> {
    const { settling } = this.#verifier;
    const { progress, writes } = this.#call;
    this.#log.note('sent');
    await progress.awaitWrites();
    for (const wait of awaited) {
      const outcome = await wait();
      // A page may show a thing as done before it has sent it.
      await progress.awaitWrites();
      if (outcome.isMet) continue;
      const isAnswering = await settling.isAnswering();
      await settling.awaitApp();
      const isHarmless = !assessment.effect.risk && act.step === given && this.#call.actionOf(given).mayRepeat?.(act);
      if (
        mayGoAgain &&
        outcome.isUntouched &&
        isAnswering === 'yes' &&
        isHarmless &&
        !writes?.causes.latest?.hasWritten
      )
        return false;
      throw outcome.block;
    }
    if (awaited.length > 0 || isSeen) this.#log.note('verified');
    return true;
  }

  /** Waits until what follows cannot race this part's effect. `hasNextStep` is absent between the parts of a step. */
  async awaitReadiness({ act, assessment }: Sent, nextReadsScreen: boolean, hasNextStep?: boolean): Promise<void> {
    const { settling } = this.#verifier;
    const action = this.#call.actionOf(act.step);
    if (hasNextStep !== undefined) this.#log.close();
    const isMidPress = this.#guard.isHeld() && (action.heldAfter !== undefined || act.held.buttons.length > 0);
    if (isMidPress || action.isPassive) return;
    await settling.awaitApp();
    const mayHaveOpened = (action.mayOpenSomething?.(act) ?? true) && nextReadsScreen;
    if (hasNextStep !== false && (mayHaveOpened || assessment.effect.risk || assessment.effect.isUnknown))
      await settling.settle();
  }

  /** After a block. The move back is itself guarded, so it does not happen after Stop or against the person's hand. */
  async abandon(): Promise<void> {
    await this.#drivers.pointer.retreat().catch(() => {});
    await this.#guard.end();
    await this.#drivers.clipboard.giveBack();
    this.#log.close();
  }

  /** A wait, a move or the release that ends a press is no new cause, and leaves the yes to the step before standing. */
  #noteCause({ step, index }: Act, { situation, verdict, effect }: Assessment, hasEffect: boolean): void {
    const isNew = situation && step.action !== 'mouseup' && step.action !== 'keyup';
    if (!isNew && !effect.risk && !effect.isUnknown) return;
    this.#call.writes?.noteStep({
      task: this.#call.task,
      effect,
      shown: () => this.#redactor.steps[index] ?? step,
      opens: step.action === 'open' && step.url ? new URL(step.url) : undefined,
      isInForm: (verdict.control?.form ?? situation?.target?.form) !== undefined,
      // An unknown control that has an allowance may have passed unasked.
      isConfirmed: hasEffect && effect.risk !== undefined && !(effect.risk === 'unknown' && effect.allowance),
    });
  }

  /** Notes how things stand before a step's first input, with the pointer's hover colour in place. */
  async #prepareCheck(act: Act, check: StepCheck, isLastPart: boolean): Promise<void> {
    const { given } = check;
    const { expect: condition, timeoutMs = CONDITION_MS } = given;
    if (!condition) return;
    const action = this.#call.actionOf(act.step);
    const kind = this.#call.actionOf(given).expects?.(given) ?? 'input';
    const expected = { timeoutMs, kind, window: act.at?.window ?? (kind === 'raise' ? undefined : act.window) };
    const isHovering = !!action.hovers && ('changed' in condition || !!action.mayRepeat?.(act));
    const isFirstPart = !check.awaited;
    check.awaited ??= [await this.#verifier.expect({ ...expected, condition, isHovering })];

    // The typed text alone would meet the `expect`, so the Return after it must be seen to do something too.
    const awaitsOwnDraft =
      given.action === 'type' &&
      given.text.endsWith('\n') &&
      'text' in condition &&
      fold(given.text).includes(fold(condition.text));
    if (!awaitsOwnDraft || isFirstPart || !isLastPart) return;
    await this.#verifier.settling.settle();
    check.awaited.unshift(
      await this.#verifier.expect({ ...expected, condition: { changed: true }, isHovering: false }),
    );
  }
}
