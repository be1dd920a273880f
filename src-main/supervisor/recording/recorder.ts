// Turns each input into a move in the log, with its window and control. What must not be recorded stops here.
import { contains, distance, type Point } from '../../../src-shared/geometry.ts';
import { parseChord } from '../../../src-shared/protocol/keys.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import { RECORDING_LIMITS, type Shown } from '../../../src-shared/recording.ts';
import type { Listening, PersonInput, Surface, Window } from '../../surfaces/surface.ts';
import { isOwnFault } from '../blocked.ts';
import type { Screen } from '../screen/screen.ts';
import type { ScreenText } from '../screen/text.ts';
import { findTypedCells } from './cursor.ts';
import { endingOf } from './ending.ts';
import { interpret } from './interpret.ts';
import { chordOf, isPaste, isSwitch, isTypingKey } from './keys.ts';
import { settleLateClicks } from './late-clicks.ts';
import { Log, type Move, type Pointed } from './log.ts';
import { pointedAt, windowPressed } from './pointing.ts';
import { isFresh, type Instant } from './press.ts';
import { Watch, type Layout } from './watch.ts';

type Of<Kind> = Extract<PersonInput, { kind: Kind }>;
/** Input to Chaperone's own windows is no move at all. */
type Placed = { window: Window; under: Window } | { kind: 'left-out' | 'switch' } | undefined;
type Desktop = Pick<Surface, 'mod' | 'listen' | 'pointer' | 'readClipboard' | 'health' | 'allTitles'>;

/** In points. A press and a release that lie further apart are a drag. */
const SLIP = 8;
const DOUBLE_CLICK_MS = 400;
/** An input is heard within this time, unless the computer is busy. */
const PROMPT_MS = 30;
/** A trackpad scrolls by a stream of small events, of which one in this long counts as a notch. */
const NOTCH_MS = 30;
/** How long a window may take to go after a click on its frame. */
const CLOSE_MS = 500;

export interface RecorderParts {
  desktop: Desktop;
  screen: Screen;
  read(this: void): ScreenText;
  /** False while the person has paused, or the sign is not on the screen. */
  isOn(this: void): boolean;
  /** Chaperone's own shortcuts. */
  shortcuts: string[];
  /** It has heard as many inputs as it can hold. */
  onFull(this: void): void;
}

export class Recorder {
  readonly #parts: RecorderParts;
  readonly #log = new Log(() => this.#listening?.catchUp());
  readonly #watch: Watch;
  readonly #moves: Promise<Move | undefined>[] = [];
  #listening: Listening | undefined;
  #windows: WindowName[] = [];
  #commands = 0;
  #wheeledAt = -Infinity;
  /** The turn of the last input that was no typing. */
  #since = 0;
  #held: { input: Of<'button'>; release(end: { turn: number; to?: Promise<Pointed | undefined> }): void } | undefined;
  #lastClick: { input: Of<'button'>; at: number; counted: { count: 1 | 2 | 3 } } | undefined;
  /** The clipboard may hold what was copied in a private app. */
  #mayHoldPrivate = false;

  constructor(parts: RecorderParts) {
    this.#parts = parts;
    this.#watch = new Watch(
      parts.screen,
      parts.read,
      () => parts.desktop.pointer(),
      this.#log,
      () => this.#isOn(),
    );
  }

  /** Throws where the system lets nobody listen. It reads on until the screen's signal is aborted. */
  async start(): Promise<void> {
    const { desktop, screen } = this.#parts;
    const windows = screen.scope.nameable(await screen.windows());
    for (const { app } of (await desktop.allTitles?.()) ?? windows) this.#log.apps.add(app);
    await screen.notePrivateTitles();
    this.#windows = windows.filter(({ kind }) => kind === 'normal').map((window) => screen.scope.nameOf(window));
    this.#listening = desktop.listen!((input, agoMs) => this.#hear(input, agoMs));
    void this.#watch.run();
  }

  stopListening(): void {
    this.#listening?.stop();
    this.#listening = undefined;
    this.#held?.release({ turn: Infinity });
  }

  async finish(): Promise<Shown> {
    const { screen, desktop } = this.#parts;
    this.stopListening();
    const moves = await Promise.all(this.#moves);
    this.#log.moves.push(...moves.filter((move) => move !== undefined));
    await this.#watch.finish(this.#log.moves.flatMap(({ window }) => window ?? []));
    settleLateClicks(this.#log, desktop.mod);
    await findTypedCells(this.#log, desktop.mod, (window, position) => this.#watch.cellAt(window, position));
    const shown = interpret(this.#log, desktop.mod, (window) => screen.scope.nameOf(window));
    const ending = await this.#watch.quietly(() => endingOf(shown, this.#log, this.#parts.read()));
    return { steps: shown.steps, remarks: shown.remarks, ending, windows: this.#windows };
  }

  async #isOn(): Promise<boolean> {
    return this.#parts.isOn() && !(await this.#parts.desktop.health()).locked;
  }

  #hear(input: PersonInput, agoMs: number): void {
    const now = this.#parts.screen.progress.now() - agoMs;
    if (!this.#listening || (input.kind === 'wheel' && now - this.#wheeledAt < NOTCH_MS)) return;
    if (input.kind === 'wheel') this.#wheeledAt = now;
    const turn = ++this.#log.turn;
    const instant = { time: now, since: this.#since, known: this.#watch.known };
    const isTyping =
      input.kind === 'character' || (input.kind === 'key' && isTypingKey(input, this.#parts.desktop.mod));
    const move =
      input.kind === 'button'
        ? this.#button(input, turn, instant)
        : input.kind === 'wheel'
          ? this.#wheel(input, turn)
          : this.#key(input, turn, instant);
    if (!isTyping) this.#since = turn;
    this.#watch.noteInput(isTyping);
    this.#moves.push(
      move.catch((error: unknown) => {
        if (isOwnFault(error)) console.error('Recording met a fault in Chaperone.', error);
        return { kind: 'outside', turn };
      }),
    );
    if (!isTyping && (input.kind === 'key' || (input.kind === 'button' && input.down))) this.#commands++;
    if (turn >= RECORDING_LIMITS.inputs || this.#commands >= RECORDING_LIMITS.commands) this.#parts.onFull();
  }

  /** The input may have gone to the `rival` as well. The `layout` is from before it. */
  async #place(under: Window | undefined, rival?: Window, layout?: Layout): Promise<Placed> {
    const { scope } = this.#parts.screen;
    if (scope.exclusionOf(under) === 'own') return undefined;
    const [window, isOn] = await Promise.all([this.#watch.ownerOf(under, layout), this.#isOn()]);
    const isHidden = [under, window, rival].some((each) => each && (scope.exclusionOf(each) ?? 'own') !== 'own');
    if (isHidden || !isOn) {
      this.#mayHoldPrivate = true;
      return { kind: 'left-out' };
    }
    return window && under ? { window, under } : { kind: 'switch' };
  }

  async #key(input: Of<'key' | 'character'>, turn: number, instant: Instant): Promise<Move | undefined> {
    const { screen, desktop, shortcuts } = this.#parts;
    const { mod } = desktop;
    const { layout } = instant.known;
    const isHeardLate = screen.progress.now() - instant.time > PROMPT_MS;
    const now = await screen.front();
    // A Return may have closed its dialog by now. A character may be the first in a dialog that has only just opened.
    const isBefore = layout && layout.began >= instant.since;
    const front = isBefore && (input.kind === 'key' || (isHeardLate && isFresh(layout, instant))) ? layout.front : now;
    const chord = input.kind === 'key' ? [...input.modifiers, input.key].join() : '';
    if (shortcuts.some((own) => parseChord(own, mod)?.join() === chord)) return undefined;
    if (input.kind === 'key' && isSwitch(input, mod)) return { kind: 'switch', turn };
    const placed = await this.#place(front, now);
    if (!placed || 'kind' in placed) return placed && { ...placed, turn };
    const { window } = placed;
    if (input.kind === 'character') return { ...input, turn, window };
    if (['mod+c', 'mod+x'].includes(chordOf(input, mod))) this.#mayHoldPrivate = false;
    const mayPasteSecret =
      isPaste(input, mod) && (this.#mayHoldPrivate || (await desktop.readClipboard?.('clipboard')) === 'password');
    return { ...input, turn, window, mayPasteSecret };
  }

  async #wheel({ at, direction }: Of<'wheel'>, turn: number): Promise<Move | undefined> {
    const placed = await this.#place(await this.#parts.screen.windowAt(at));
    return placed && 'window' in placed
      ? { kind: 'wheel', turn, window: placed.window, point: at, direction }
      : undefined;
  }

  async #button(input: Of<'button'>, turn: number, instant: Instant): Promise<Move | undefined> {
    const { button, at: point, modifiers } = input;
    if (!input.down) return this.#release(input, turn, instant);
    // The release of an earlier press may have gone unheard.
    if (this.#held?.input.button === button) this.#release({ ...this.#held.input, down: false }, turn, instant);
    if (this.#held) return undefined;
    const [last, now] = [this.#lastClick, instant.time];
    if (last?.input.button === button && now - last.at < DOUBLE_CLICK_MS && distance(last.input.at, point) <= SLIP) {
      last.counted.count = last.counted.count === 1 ? 2 : 3;
      last.at = now;
      return undefined;
    }
    const counted = { count: 1 as const };
    this.#lastClick = { input, at: now, counted };
    const { promise: end, resolve: release } = Promise.withResolvers<{
      turn: number;
      to?: Promise<Pointed | undefined>;
    }>();
    this.#held = { input, release };
    this.#watch.isHeld = true;

    const released = end.then((each) => each.turn);
    const pressed = await this.#pointAt(point, instant, released);
    if (!pressed || 'kind' in pressed) return pressed && { ...pressed, turn };
    const { window, at } = pressed;
    const { to: dropped } = await end;
    if (!at) return dropped ? undefined : this.#onFrame(window, turn);
    // A second click may be yet to come, so the count is read last.
    if (!dropped) return Object.assign(counted, { kind: 'click' as const, turn, window, at, button, modifiers });
    const to = await dropped;
    if (!to || (button !== 'left' && !to.inPopup)) return { kind: 'outside', turn };
    const isWithin = at.element && at.element.ref === to.element?.ref && ['button', 'link'].includes(at.element.role);
    return isWithin
      ? { kind: 'click', turn, window, at, button, modifiers, count: 1 }
      : { kind: 'drag', turn, window, at, to, button, modifiers };
  }

  #release({ button, at }: Of<'button'>, turn: number, instant: Instant): undefined {
    const held = this.#held;
    if (held?.input.button !== button) return undefined;
    this.#held = undefined;
    this.#watch.isHeld = false;
    if (distance(held.input.at, at) <= SLIP) return void held.release({ turn });
    this.#lastClick = undefined;
    const start = this.#parts.screen.windowAt(held.input.at);
    const to = Promise.all([start, this.#pointAt(at, { ...instant, since: 0 }, Promise.resolve(turn))]).then(
      ([from, end]) => (end && 'at' in end && (end.at?.inPopup || end.window.id === from?.id) ? end.at : undefined),
      () => undefined,
    );
    return void held.release({ turn, to });
  }

  /** `at` is absent on the frame that a window manager draws. */
  async #pointAt(point: Point, instant: Instant, released: Promise<number>) {
    const { screen } = this.#parts;
    const [now, windows] = await Promise.all([screen.windowAt(point), screen.windows()]);
    const pressed = windowPressed(point, instant, now, windows);
    const placed = await this.#place(pressed.under, pressed.rival, instant.known.layout);
    if (!placed || 'kind' in placed) return placed;
    const { window, under } = placed;
    if (under.client && !contains(under.client, point)) return { window, at: undefined };
    const at = await pointedAt({ ...instant, point, under, owner: window, released }, this.#watch);
    return { window, at: { ...at, isDoubtful: at.isDoubtful || !!pressed.rival } };
  }

  /** Moving or raising a window is no part of a chore, but closing it may be. Escape does the same to a dialog. */
  async #onFrame(window: Window, turn: number): Promise<Move | undefined> {
    const { screen } = this.#parts;
    await screen.progress.sleep(CLOSE_MS);
    if ((await screen.windows()).some(({ id }) => id === window.id)) return undefined;
    return window.kind === 'dialog'
      ? { kind: 'key', turn, window, key: 'escape', modifiers: [] }
      : { kind: 'outside', turn };
  }
}
