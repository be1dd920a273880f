import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Button, Step } from '../../../src-shared/protocol/requests.ts';
import type { FieldReader } from '../fields/field-reader.ts';
import type { Files } from '../files/files.ts';
import type { BackgroundDriver } from '../input/background-driver.ts';
import type { ClipboardDriver } from '../input/clipboard-driver.ts';
import type { ElementDriver } from '../input/element-driver.ts';
import type { KeyboardDriver } from '../input/keyboard-driver.ts';
import type { PointerDriver } from '../input/pointer-driver.ts';
import type { WindowDriver } from '../input/window-driver.ts';
import type { LocatorBehind } from '../locator/behind.ts';
import type { Locator, Moment } from '../locator/locator.ts';
import type { Operation, Targets } from '../risk/situation.ts';
import type { Verdict } from '../risk/verdict.ts';
import type { ReadBack } from '../verify/read-back.ts';
import type { Expected, Verifier } from '../verify/verifier.ts';

/** The step of one action, by its name. */
export type StepOf<Name extends Step['action']> = Step & { action: Name };

export interface Held {
  keys: Key[];
  buttons: Button[];
}

/** A step that has been checked, and its place in the call. */
export interface Planned<S extends Step = Step> {
  index: number;
  step: S;
  /** The chord of a step that has a `key`. */
  keys: Key[];
  /** What earlier steps hold down when this one runs. */
  held: Held;
  /** The release of a button that the call left down. It drops or clicks like any other, so it is judged like one. */
  isImplied?: true;
  /** A `keydown` that leaves a key down for long enough to repeat. */
  repeats?: true;
}

/** A step with its targets found as things stand now. */
export type Act<S extends Step = Step> = Planned<S> & Targets;

/** A step in two: what goes out now, and what has to pass through all the stages again. */
export interface Split<S extends Step = Step> {
  now: S;
  rest?: S;
  /** A yes to `now` also holds for the Return that `rest` leads up to. */
  leadsToReturn?: boolean;
}

/**
 * One of the parts that a step is made of: a step, one whose targets have been `found` already, or a function that gives
 * further parts once those before it have gone out.
 */
export type Piece = Step | { step: Step; found: Targets } | (() => Promise<Piece[]>);

/** What an action has at hand while its input goes out. */
export interface Dispatching {
  verdict: Verdict;
  /** The keys are known to go to a password. */
  isPassword: boolean;
  mod: Modifier;
  verifier: Verifier;
  fields: FieldReader;
  /** Throws if something risky has come under the pointer. */
  recheck(this: void): Promise<void>;
}

/** The senders of input. */
export interface Drivers {
  pointer: PointerDriver;
  keyboard: KeyboardDriver;
  windows: WindowDriver;
  elements: ElementDriver;
  clipboard: ClipboardDriver;
}

/** What an action has besides, in the background. */
export interface Behind {
  driver: BackgroundDriver;
  finder: LocatorBehind;
  mod: Modifier;
}

/** All that is particular to one action, in the order of the pipeline's stages. */
export interface Action<S extends Step> {
  /** Before any step runs: throws `invalid`, or gives the step as it is to run. */
  check?(planned: Planned<S>): S | void;
  heldAfter?(planned: Planned<S>): Held;
  /** It cannot run while a key or button is held. */
  needsFreeHands?: true;
  /** It goes to a window or an app by name, whichever the frame is of. */
  namesWindow?: true;
  /** It sends no input, so it waits for no guard. */
  isPassive?: true;
  /** For an action that is made of others, as things stand when its turn comes. The step itself may be one of them. */
  parts?(step: S, locator: Locator, files: Files, now: { moment: Moment; fields: FieldReader }): Promise<Piece[]>;

  resolve?(step: S, locator: Locator, moment: Moment, files: Files): Promise<Targets>;
  /**
   * Whichever way its targets were found: adds what they come to, or throws if they cannot be acted on.
   * With `again` it has had to wait, and they must be found anew.
   */
  reach?(act: Act<S>): Promise<Targets | 'again'>;

  /** What it does, in the terms in which risk is judged. Absent where it presses nothing. */
  operation?(act: Act<S>): Operation | undefined;
  /** Cuts off what must be judged again once the first part has gone out. `given` is the whole step. */
  split?(act: Act<S>, verdict: Verdict, given: S): Split<S>;

  /** The pointer goes to `at` first, so that what its arrival brings up is judged too. */
  hovers?: true;
  /** The text that it enters, which may be a secret. */
  enters?(planned: Pick<Planned<S>, 'step' | 'held'>): string | undefined;
  /** Sends the input. It gives a split if it stopped short. One that reads back as it goes gives what it has `seen`. */
  dispatch?(act: Act<S>, drivers: Drivers, dispatching: Dispatching): Promise<Split<S> | { seen: ReadBack } | void>;

  /** Looks for the action's own effect, apart from any `expect`. */
  verify?(act: Act<S>, verifier: Verifier, drivers: Drivers): Promise<ReadBack>;
  /** What an `expect` on it has to show. The default is `input`. */
  expects?(step: S): Expected['kind'];
  /** Whether it may bring up a dialog or a page, which the next step must not race. The default is that it may. */
  mayOpenSomething?(act: Act<S>): boolean;
  /** Whether it may be sent again, where it changed nothing at all. */
  mayRepeat?(act: Act<S>): boolean;

  /** What it does otherwise in the background. Without this it cannot be done there. */
  behind?(behind: Behind): Partial<Action<S>>;
}

export const buttonOf = (step: Step): Button => ('button' in step && step.button) || 'left';
