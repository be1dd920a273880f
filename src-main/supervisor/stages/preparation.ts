import { contains } from '../../../src-shared/geometry.ts';
import { isModifier, parseChord, type Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Act, Piece, Planned, Split } from '../actions/action.ts';
import type { Actions } from '../actions/index.ts';
import { Blocked, moved, quote } from '../blocked.ts';
import type { Confirmations } from '../confirm/confirmations.ts';
import type { FieldReader } from '../fields/field-reader.ts';
import type { Files } from '../files/files.ts';
import type { InputGuard } from '../input/guard.ts';
import type { Turns } from '../input/turns.ts';
import type { WindowDriver } from '../input/window-driver.ts';
import type { Locator, Moment } from '../locator/locator.ts';
import type { Assessment, Assessor } from '../risk/assessor.ts';
import type { Effect } from '../risk/effect.ts';
import type { Targets } from '../risk/situation.ts';
import type { StepLog } from '../step-log.ts';
import { CONDITION_MS } from '../verify/conditions.ts';

/** Scrolling to one target can take another out of view, and back. */
const MOST_ROUNDS = 3;

/** A step, or what is left of one. */
export interface Part extends Planned {
  /** The yes to the text that leads up to it. */
  promised?: Effect;
  /** It is the step's own part among those that the step is made of, and is not taken apart again. */
  isItself?: boolean;
  /** What the step that it is a part of has found for it. */
  found?: Targets;
}

/** A part, or the way to those that cannot be told until the earlier ones have gone out. */
export type Pending = Part | (() => Promise<Pending[]>);

/** A part that may go out now, what it will act on, and how much of it goes. */
export interface Prepared {
  act: Act & Part;
  assessment: Assessment;
  split: Split;
}

/** What an earlier step is to bring up may take a moment. What the frame showed is there or not. */
const patienceOf = ({ timeoutMs }: Step, isFresh: boolean): number => timeoutMs ?? (isFresh ? 0 : CONDITION_MS);

/** The three stages that stand between a step and its input. */
export class Preparation {
  readonly #locator: Locator;
  readonly #files: Files;
  readonly #fields: FieldReader;
  readonly #assessor: Assessor;
  readonly #confirmations: Confirmations;
  readonly #guard: InputGuard;
  readonly #turns: Turns;
  readonly #windows: WindowDriver;
  readonly #log: StepLog;
  readonly #mod: Modifier;
  readonly #actionOf: Actions;
  /** Where the call's steps have left the pointer. */
  #pointer: Moment['pointer'];

  constructor(
    locator: Locator,
    files: Files,
    fields: FieldReader,
    assessor: Assessor,
    confirmations: Confirmations,
    guard: InputGuard,
    turns: Turns,
    windows: WindowDriver,
    log: StepLog,
    mod: Modifier,
    actionOf: Actions,
  ) {
    this.#locator = locator;
    this.#files = files;
    this.#fields = fields;
    this.#assessor = assessor;
    this.#confirmations = confirmations;
    this.#guard = guard;
    this.#turns = turns;
    this.#windows = windows;
    this.#log = log;
    this.#mod = mod;
    this.#actionOf = actionOf;
  }

  /** What a step that is made of others comes to, as things stand now. */
  async partsOf(whole: Part): Promise<Pending[]> {
    await this.#awaitTurn(whole);
    const isFresh = !this.#guard.hasDisturbed;
    const moment = { isFresh, patience: patienceOf(whole.step, isFresh), pointer: this.#pointer };
    const pending = (piece: Piece): Pending => {
      if (typeof piece === 'function') return async () => (await piece()).map(pending);
      const { step, found } = 'found' in piece ? piece : { step: piece, found: undefined };
      const keys = 'key' in step ? parseChord(step.key, this.#mod)! : [];
      return { ...whole, step, keys, found, isItself: step.action === whole.step.action };
    };
    const now = { moment, fields: this.#fields };
    return (await this.#actionOf(whole.step).parts!(whole.step, this.#locator, this.#files, now)).map(pending);
  }

  /**
   * Finds the targets of a part, once the person's hands are at rest. The `later` steps of its gesture are found too, since
   * no prompt can open for them while a key or button is held.
   */
  async resolve(part: Part, later: Planned[]): Promise<Prepared['act'][]> {
    const guard = this.#guard;
    const beginsGesture = this.#beginsGesture(part);
    if (beginsGesture) await this.#awaitTurn(part);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const sent = guard.sent;
      const acts = await this.#resolveEach(beginsGesture ? [part, ...later] : [part]);
      const { at, window } = acts[0]!;
      if (beginsGesture && (await this.#turns.awaitKeyboard(at?.window ?? window))) return this.resolve(part, later);
      if (guard.sent === sent || acts.flatMap(({ at, to }) => [at, to]).filter(Boolean).length <= 1) return acts;
    }
    throw new Blocked(
      'not-found',
      'The targets of this gesture are never in view together. Use mousedown, scroll and mouseup.',
    );
  }

  /** `given` is the whole step that the first act is a part of. */
  async assess(acts: Prepared['act'][], given: Step): Promise<Prepared[]> {
    const assessed: Prepared[] = [];
    for (const act of acts) {
      const assessment = await this.#at(act, () => this.#assess(act));
      assessed.push({
        act,
        assessment,
        split: this.#actionOf(act.step).split?.(act, assessment.verdict, given) ?? { now: act.step },
      });
    }
    return assessed;
  }

  /** Begins the gesture and gives its first act. Undefined if the person had to be asked: their hand has moved since. */
  async authorize(assessed: Prepared[]): Promise<Prepared | undefined> {
    for (const each of assessed) if (!(await this.#at(each.act, () => this.#coverOrAsk(each)))) return undefined;
    const first = assessed[0]!;
    if (this.#beginsGesture(first.act) && !this.#guard.begin()) return undefined;
    this.#confirmations.use({ step: first.act.step, effect: first.assessment.effect });
    this.#pointer = first.act.to ?? first.act.at ?? this.#pointer;
    return first;
  }

  /**
   * What is under the pointer once it has arrived, or has clicked once. That can be another control, as when a row of mail
   * brings up its Delete button, or the page has moved on.
   */
  async recheck({ act, assessment }: Prepared): Promise<Assessment> {
    const { at, to } = act;
    const under =
      assessment.situation?.operation.kind === 'press' && !to
        ? await this.#assessor.changeUnder(assessment)
        : undefined;
    if (!under) return assessment;
    const now = await this.#assess({ ...act, at: at && { ...at, reading: undefined } });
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

  async #awaitTurn({ step }: Planned): Promise<void> {
    await this.#guard.presence.ready();
    await this.#turns.requireAsLeft(this.#actionOf(step).namesWindow === true);
    await this.#windows.restoreFront();
  }

  /** A step whose target only the gesture itself brings up ends the list. */
  async #resolveEach(parts: Part[]): Promise<Prepared['act'][]> {
    const acts: Prepared['act'][] = [];
    let isFresh = !this.#guard.hasDisturbed;
    let pointer = this.#pointer;
    for (const part of parts) {
      const { step, found } = part;
      const moment = { isFresh, patience: acts.length > 0 ? 0 : patienceOf(step, isFresh), pointer };
      try {
        const targets = found?.at
          ? { ...found, at: await this.#locator.aim(undefined, { ...moment, pointer: found.at }) }
          : { ...(await this.#actionOf(step).resolve?.(step, this.#locator, moment, this.#files)), ...found };
        const act = { ...part, ...targets };
        const reached = await this.#actionOf(step).reach?.(act);
        if (reached === 'again') return await this.#resolveEach(parts);
        Object.assign(act, reached);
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
    return this.#assessor.assess(act.step, this.#actionOf(act.step).operation?.(act), act);
  }

  /** True if the act needs no further word. Otherwise the person is asked. */
  async #coverOrAsk({ act, assessment, split }: Prepared): Promise<boolean> {
    const { effect, verdict } = assessment;
    const request = {
      effect,
      control: verdict.control,
      step: act.step,
      index: act.index,
      repeats: act.repeats,
      promised: act.promised,
    };
    if (await this.#confirmations.cover(request)) return true;
    if (this.#guard.isInGesture) {
      throw moved('This step needs a Confirm, and that cannot be asked with a key or button held. Split the gesture.');
    }
    if (!act.isImplied) this.#log.announce(act, assessment);
    await this.#confirmations.ask(request, split.now);
    return false;
  }

  #beginsGesture({ step }: Planned): boolean {
    return !this.#guard.isInGesture && !(this.#actionOf(step).isPassive && !step.risk);
  }

  /** A block names the step that it is about, which may be a later one of the gesture. */
  #at<T>({ index }: Planned, work: () => Promise<T>): Promise<T> {
    return work().catch((error: unknown) =>
      Promise.reject(this.#locator.screen.progress.blockFor(error).atStep(index)),
    );
  }
}
