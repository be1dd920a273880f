// Goes through a recipe's steps in one task, once or for each row.
import type { FrameView } from '../../../src-shared/events.ts';
import type { Condition, Step } from '../../../src-shared/protocol/requests.ts';
import type { Block, BlockReason, Result, StepResult, WindowName } from '../../../src-shared/protocol/results.ts';
import { allSteps, type RecipeStep, type RepeatStep } from '../../../src-shared/recipe-steps.ts';
import { Blocked, MENU_CLOSED, quote, withoutAdvice } from '../../supervisor/blocked.ts';
import type { Session } from '../../supervisor/session.ts';
import { hasPoint, inFrame, isMeant, lengthOfCall, windowNamedBy, withPatience } from './calls.ts';
import { gesturesOf, inStretches } from './checks.ts';
import type { Recipe } from './format.ts';
import { menuOpenedAt } from './menus.ts';
import type { Scope } from './scope.ts';
import { unlessEmpty } from './values.ts';

/** Why a pass has ended early. `step` counts all steps from 0, and `done` those that ran before it. */
export class Stop extends Error {
  readonly reason: BlockReason;
  readonly step: number;
  readonly done: number;

  constructor(reason: BlockReason, message: string, step: number, done = step) {
    super(message);
    this.reason = reason;
    this.step = step;
    this.done = done;
  }
}

export interface Setting {
  /** The one window to look at, in place of the screen. */
  window?: string;
  signal: AbortSignal;
  /** The front window's corner in the latest frame. */
  corner(this: void): FrameView['corner'];
}

export interface Pass {
  scope: Scope;
  intent: string;
  /** Told before each call, and may throw. */
  beforeCall?(steps: Step[]): void;
  /** Told after each call which of its steps went out, wholly or in part. */
  afterCall?(sent: Step[]): void;
  /** Told when a step or a page's write that needs a Confirm has been allowed. It must not throw. */
  onConfirmed?(): void;
}

/** What happened, and what the window has instead of a text that is not there. */
function messageOf({ reason, next, candidates = [] }: Block): string {
  const alike =
    reason === 'not-found' ? candidates.slice(0, 3).flatMap((each) => ('text' in each ? [quote(each.text)] : [])) : [];
  return withoutAdvice(next, reason) + (alike.length > 0 ? ` The nearest: ${alike.join(', ')}.` : '');
}

/** Where to go on after a block of which nothing was sent, and which a second call may get past. */
function goesOnAt(steps: Step[], at: number, { reason, next }: Block, result?: StepResult): number | undefined {
  if (next.startsWith(MENU_CLOSED)) return menuOpenedAt(steps, at);
  // A reader that has run out of time is not asked again in the same call, and a page may have loaded since the frame.
  const mayPass = reason === 'unreadable' || (reason === 'target-moved' && hasPoint(steps[at]!));
  const beginsGesture = gesturesOf(steps).some(([{ index }]) => index === at);
  return mayPass && result?.state === 'not-run' && beginsGesture ? at : undefined;
}

export class Playback {
  /** The pass that is under way, and the steps of its latest call as the recipe has them. */
  pass: Pass | undefined;
  call: Step[] = [];
  readonly #session: Session;
  readonly #recipe: Recipe;
  readonly #setting: Setting;
  readonly #numbers: Map<RecipeStep, number>;
  /** Absent once time has passed since the latest frame. */
  #frameId: string | undefined;
  #front: WindowName | undefined;
  /** What the recipe has last called the window that it expects, until a frame has been compared with that. */
  #named: string | undefined = '';
  /** Another app has come to the front unasked. A model would see that, and the next keys must not go there here either. */
  #isPushedAside = false;

  constructor(session: Session, recipe: Recipe, setting: Setting) {
    this.#session = session;
    this.#recipe = recipe;
    this.#setting = setting;
    this.#numbers = new Map(allSteps(recipe.steps).map((step, index) => [step, index]));
  }

  numberOf(step: RecipeStep): number {
    return this.#numbers.get(step)!;
  }

  /** Takes a frame, and so asks for View if that is still to do. Throws a Stop at `step`. */
  async look(step = 0): Promise<void> {
    const { window, signal } = this.#setting;
    const { result } = await this.#session.look({ window, mode: 'visual' }, signal);
    if (result.block) throw new Stop(result.block.reason, messageOf(result.block), step);
    this.#note(result);
  }

  /** The person has used the screen, so the next step begins with whichever window is in front. */
  forgetFrame(): void {
    [this.#frameId, this.#named] = [undefined, ''];
  }

  /** Throws a Stop. */
  play(pass: Pass): Promise<void> {
    this.pass = pass;
    return this.#playAll(this.#recipe.steps);
  }

  async #playAll(steps: RecipeStep[]): Promise<void> {
    for (const next of inStretches(steps)) {
      if (Array.isArray(next)) await this.#playStretch(next);
      else if ('repeat' in next) await this.#repeat(next);
      else if ('if' in next)
        await this.#playAll((await this.#holds(next, next.if, next.timeoutMs)) ? next.then : (next.else ?? []));
      else {
        const { scope } = this.pass!;
        const value = await this.#at(next, () => this.#session.read(scope.fill(next), this.#setting.signal));
        scope.outputs.set(next.into, value);
        this.#frameId = undefined;
      }
    }
  }

  /** The condition is looked at before each round, so that no round is played on a list that is empty already. */
  async #repeat(step: RepeatStep): Promise<void> {
    const { repeat, until, max } = step;
    for (let round = 0; !until || !(await this.#holds(step, until)); round++) {
      if (round < max) await this.#playAll(repeat);
      else if (!until) return;
      else throw new Stop('no-effect', `Its until did not hold after ${max} rounds.`, this.numberOf(step));
    }
  }

  async #holds(step: RecipeStep, given: Condition, ms = 0): Promise<boolean> {
    return this.#at(step, async () => {
      const condition = this.pass!.scope.fill(given);
      const holds = await this.#session.holds(condition, ms, this.#setting.signal);
      this.#frameId = undefined;
      if (holds && 'title' in condition) this.#named = condition.title;
      return holds;
    });
  }

  async #playStretch(written: Step[]): Promise<void> {
    const pass = this.pass!;
    const steps = await Array.fromAsync(written, (step) =>
      this.#at(step, () => unlessEmpty(pass.scope.fill(step)) as Step, written[0]),
    );
    const first = this.numberOf(written[0]!);
    let triedAgain = -1;
    for (let start = 0; start < steps.length;) {
      const end = start + (await this.#at(written[start]!, () => lengthOfCall(steps.slice(start))));
      this.call = written.slice(start, end);
      const { block, steps: states = [] } = await this.#do(steps.slice(start, end), first + start);
      if (!block) {
        start = end;
        continue;
      }
      const at = start + (block.step ?? 0);
      const again =
        at > triedAgain && !block.handsOff ? goesOnAt(steps, at, block, states[block.step ?? 0]) : undefined;
      // A call can be refused whole for one of its later steps.
      const ran = states.slice(0, block.step ?? 0).filter(({ state }) => state !== 'not-run').length;
      if (again === undefined) throw new Stop(block.reason, messageOf(block), first + at, first + start + ran);
      [start, triedAgain] = [again, at];
    }
  }

  async #do(steps: Step[], number: number): Promise<Result> {
    const [pass, [first, ...others]] = [this.pass!, steps as [Step, ...Step[]]];
    if (!this.#frameId) await this.look(number);
    if (this.#isPushedAside && first.action !== 'focus' && first.action !== 'open')
      throw new Stop('front-changed', `${quote(this.#front?.app ?? '')} has taken the keyboard.`, number);
    const origin = this.#setting.corner();
    if (!origin && steps.some(hasPoint)) throw new Stop('not-found', 'No window is in front.', number);
    const placed = [withPatience(first), ...others].map((step) => (origin ? inFrame(step, origin) : step));

    await this.#at(this.call[0]!, () => pass.beforeCall?.(steps));
    const request = { frameId: this.#frameId, intent: pass.intent, steps: placed };
    const { result } = await this.#session.do(request, this.#setting.signal);
    // A result without steps is that of a call which never began, unless Chaperone itself has failed in it.
    const unlisted = result.block?.reason === 'internal' ? 'unknown' : 'not-run';
    pass.afterCall?.(steps.filter((_, index) => (result.steps?.[index]?.state ?? unlisted) !== 'not-run'));
    // A window that an earlier step named may have another title by now. The supervisor has followed it within the call.
    const names = steps.slice(0, result.block?.step).map(windowNamedBy);
    this.#named = names.at(-1) ?? (names.some((name) => name !== undefined) ? '' : undefined);
    this.#isPushedAside = false;
    this.#note(result);
    return result;
  }

  #note({ frameId, front }: Result): void {
    this.#frameId = frameId;
    if (!frameId) return;
    // A phone's one window bears the same name whichever app it shows.
    const isExpected = this.#recipe.on === 'simulator' || isMeant(front, this.#front, this.#named);
    this.#isPushedAside = !isExpected || (this.#isPushedAside && this.#named === undefined);
    [this.#front, this.#named] = [front, undefined];
  }

  /** Lays whatever `work` throws to a step. The steps from `firstUndone` on have not run. */
  async #at<T>(step: RecipeStep, work: () => T | Promise<T>, firstUndone = step): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const { reason, message } = Blocked.from(error);
      throw new Stop(reason, message, this.numberOf(step), this.numberOf(firstUndone));
    }
  }
}
