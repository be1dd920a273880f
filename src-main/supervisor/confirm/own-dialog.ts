import { intersect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { PresenceGuard } from '../input/presence-guard.ts';
import type { Effect } from '../risk/effect.ts';
import type { SeenElement } from '../risk/situation.ts';
import type { ScreenText } from '../screen/text.ts';
import { closest, isInside, isSameNode } from '../screen/tree.ts';
import { asksNothingBeyond, asksOnlyToReplace } from './bare-question.ts';

/** A model may take a turn to look at the dialog before it answers. */
const STRAIGHT_AFTER_MS = 60_000;

/** A step, as it was judged. */
export interface Judged {
  effect: Effect;
  /** The control that it presses. */
  control?: SeenElement;
}

/** A step that the person has confirmed, and how things stood just before it went out. */
export interface Confirmed {
  effect: Effect;
  /** What its window held, where a reader could tell. */
  elements?: Element[];
  at: number;
  windowIds: string[];
  foreignInput: number | undefined;
}

/** The prompts of the other kinds do not show all that a dialog could add, such as a price. */
const mayBeRepeated = ({ risk, file }: Effect): boolean =>
  file ? risk === 'overwrite' : risk === 'delete' || risk === 'send';

/** A file that cannot go to the Trash is offered for deletion instead, which is more than was confirmed. */
const FOR_GOOD = /permanent|immediately|lost|undo|restored|recovered|완전히|영구|즉시|바로|잃게|되돌릴|복구/i;

const onlyTrashes = ({ risk, operation, label = '' }: Effect): boolean =>
  risk === 'delete' && (operation === 'press' ? /trash|\bbin\b|휴지통/i.test(label) : !/shift|alt/.test(operation));

/** Tells when an app's own dialog only asks again what the person has just confirmed. */
export class OwnDialog {
  readonly #text: ScreenText;
  readonly #presence: Pick<PresenceGuard, 'foreignInput'>;

  constructor(text: ScreenText, presence: Pick<PresenceGuard, 'foreignInput'>) {
    this.#text = text;
    this.#presence = presence;
  }

  /** What the window holds as the person is asked. */
  async readBefore(effect: Effect): Promise<Element[] | undefined> {
    return effect.window && mayBeRepeated(effect) ? (await this.#text.best(effect.window, false))?.elements : undefined;
  }

  async before(effect: Effect, elements?: Element[]): Promise<Confirmed | undefined> {
    if (!mayBeRepeated(effect)) return undefined;
    const { screen } = this.#text;
    const windowIds = (await screen.windows()).map(({ id }) => id);
    return { effect, elements, windowIds, at: screen.progress.now(), foreignInput: this.#presence.foreignInput };
  }

  /** `last` must be the task's latest input. */
  async repeats(last: Confirmed | undefined, { effect, control }: Judged): Promise<boolean> {
    const { window, risk, operation } = effect;
    if (!last || !window || control?.role !== 'button' || operation !== 'press') return false;
    if (risk !== last.effect.risk || window.pid === undefined || window.pid !== last.effect.window?.pid) return false;
    if (this.#presence.foreignInput !== last.foreignInput) return false;
    if (this.#text.screen.progress.now() - last.at > STRAIGHT_AFTER_MS) return false;

    const isNewWindow = window.kind === 'dialog' && !last.windowIds.includes(window.id);
    // OCR drops whole lines, so it cannot show that a dialog says nothing more.
    const reading = await this.#text.best(window, false);
    const pressed = reading?.elements.find((element) => isSameNode(element, control));
    if (!reading || !pressed || (isNewWindow && reading.cut)) return false;
    const inner = closest(pressed, 'dialog');
    const isNewInPage =
      inner && window.id === last.effect.window.id && last.elements?.every((old) => !isInside(old, inner));
    if (!isNewWindow && !isNewInPage) return false;

    if (reading.unread?.some((area) => isNewWindow || intersect(area, inner!.box))) return false;

    const said = reading.elements
      .filter((element) => isNewWindow || isInside(element, inner!))
      .filter(({ role, checked }) => checked ?? (role !== 'button' && role !== 'image'))
      .flatMap(({ text, value = '' }) => [text, value]);
    const title = isNewWindow ? window.title.replace(window.app, '') : inner!.text;
    if (onlyTrashes(last.effect) && FOR_GOOD.test([title, ...said, pressed.text].join(' '))) return false;
    const { file, outcome } = last.effect;
    const texts = [title, ...said, pressed.text];
    return said.some(Boolean) && (file ? asksOnlyToReplace(texts, file.path) : asksNothingBeyond(texts, outcome));
  }
}
