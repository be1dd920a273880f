import { intersect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Permit } from '../access/permit.ts';
import type { PersonWatch } from '../access/person-watch.ts';
import { Blocked } from '../blocked.ts';
import { changesBetween } from '../screen/changes.ts';
import type { Frame } from '../screen/frames.ts';
import type { ScreenText } from '../screen/text.ts';
import { isSameNode } from '../screen/tree.ts';
import { isUnchanged } from '../screen/unmoved.ts';
import type { FrontWindow } from './front-window.ts';
import type { InputGuard } from './guard.ts';

/** Someone who has typed in a window is taken to work there for this long, however still their hands are. */
export const WORKING_MS = 8_000;
const EVERY_MS = 20;

/** Whether `other` is that window, or a dialog or menu of its app. */
export const isPartOf = (other: Window, window: Window): boolean =>
  other.id === window.id || (other.pid === window.pid && other.kind !== 'normal');

/** Keeps one `do` from taking the person's keyboard in mid-thought, and from going on in a window that they have changed. */
export class Turns {
  readonly #person: PersonWatch | undefined;
  readonly #guard: InputGuard;
  readonly #front: FrontWindow;
  readonly #text: ScreenText;
  readonly #frame: Frame;
  readonly #permit: Permit;
  readonly #atRest: (() => Promise<void>) | undefined;
  /** What the person had done when it was last looked into. */
  #seen: { foreignInput: number | undefined; at: number } | undefined;
  #hasLeft = false;

  /** `person` is absent on a surface that is not their own screen. `atRest` runs whenever they have let go of it. */
  constructor(
    person: PersonWatch | undefined,
    guard: InputGuard,
    front: FrontWindow,
    text: ScreenText,
    frame: Frame,
    permit: Permit,
    atRest?: () => Promise<void>,
  ) {
    this.#person = person;
    this.#guard = guard;
    this.#front = front;
    this.#text = text;
    this.#frame = frame;
    this.#permit = permit;
    this.#atRest = atRest;
  }

  /**
   * Call once the person's hands are at rest. It asks nothing unless they have moved since the last time. A step that
   * `leaves` for a window by its name rests on nothing in the frame, which may be of the person's own window.
   */
  async requireAsLeft(leaves: boolean): Promise<void> {
    const { progress } = this.#text.screen;
    const [person, seen, { foreignInput }] = [this.#person, this.#seen, this.#guard.presence];
    if (person && (!seen || seen.foreignInput !== foreignInput)) {
      await progress.bounded(() => person.note());
      if (!leaves) {
        this.#seen = { foreignInput, at: progress.now() };
        await this.#requireUntouched(person, seen?.at);
      }
      await this.#atRest?.();
    }
    this.#hasLeft ||= leaves;
    if (this.#permit.hasNote) throw new Blocked('taken-over', 'The user paused the task, and has left a note.');
  }

  /**
   * Waits until a step may go to `window`, or to a new one. True if it had to wait, and must find its targets again.
   * It throws as soon as the person goes on typing.
   */
  async awaitKeyboard(window: Window | undefined): Promise<boolean> {
    const { progress } = this.#text.screen;
    const typed = this.#permit.place.background ? undefined : this.#person?.typed;
    if (!typed || (window && isPartOf(window, typed.window))) return false;
    const isFree = (): boolean => typed.at <= this.#person!.handedOverAt || progress.now() >= typed.at + WORKING_MS;
    if (isFree() || !(await this.#text.screen.windows()).some(({ id }) => id === typed.window.id)) return false;
    const { presence } = this.#guard;
    await progress.poll(WORKING_MS, () => presence.check().then(() => isFree() || presence.isInterrupted), EVERY_MS);
    return true;
  }

  /** Once the call has changed the window itself, nothing tells the person's changes from its own. */
  async #requireUntouched(person: PersonWatch, lastSeenAt: number | undefined): Promise<void> {
    const frame = this.#frame;
    const framed = frame.subject ?? frame.front;
    const { hasDisturbed } = this.#guard;
    const touches = person
      .touchesSince(Math.max(frame.seenAt, lastSeenAt ?? -Infinity))
      .filter(({ window }) => this.#front.isMeant(window.id) || (framed && !this.#hasLeft && isPartOf(window, framed)));
    if (!framed || touches.length === 0) return;
    const isFramed = touches.some(({ window }) => isPartOf(window, framed));
    const { isChanged, changes } = isFramed ? await this.#compare(framed) : { isChanged: false, changes: undefined };
    if (isChanged || hasDisturbed || !isFramed) {
      const what = isChanged ? 'has changed the window' : 'has typed or clicked in the window';
      throw new Blocked('taken-over', `The user ${what} since your frame.`, { changes });
    }
  }

  /** By a reader where the frame has one's text, and by pixels for all that no reader gives. */
  async #compare({ id }: Window): Promise<{ isChanged: boolean; changes?: string[] }> {
    const text = this.#text;
    const { elements, readBy, view, shot } = this.#frame;
    const window = (await text.screen.windows()).find((each) => each.id === id);
    if (!window) return { isChanged: true };
    const now = elements && view.of !== 'region' ? await text.best(window, false) : undefined;
    const isComparable = elements && now && now.source === readBy?.source;
    const changes = isComparable
      ? changesBetween(
          elements.filter((each) => !('ocr' in each)),
          now.elements,
        )
      : [];
    if (changes.length > 0) return { isChanged: true, changes };
    if (isComparable && mayHideChange(elements, now.elements)) return { isChanged: true };

    // What they have selected in the focused field shows only in its pixels, and the next key would replace it.
    const fields = now?.elements.flatMap(
      ({ role, focused, visible }) => (role === 'field' && focused && visible) || [],
    );
    const areas = isComparable ? [...(now.unread ?? []), ...fields!] : [window.client ?? window.bounds];
    if (areas.length === 0) return { isChanged: false };
    const [before, after] = [await shot?.open(), (await text.shootWindow(window))?.shot];
    if (!before || !after) return { isChanged: true };
    const shown = areas.flatMap((area) => intersect(area, before.area) ?? []);
    return { isChanged: shown.some((area) => !isUnchanged(before, after, area)) };
  }
}

/** A password field gives no text to compare, and a list of changes leaves out where the focus is. */
function mayHideChange(before: Element[], now: Element[]): boolean {
  const [was, is] = [before, now].map((elements) => elements.find(({ focused }) => focused));
  return now.some(({ password }) => password) || (!!was && !!is && !isSameNode(was, is));
}
