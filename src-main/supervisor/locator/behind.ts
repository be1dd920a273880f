// Finds targets in a window in the background, where a menu's items can be pressed while it is closed.
import { centre, rounded, type Rect } from '../../../src-shared/geometry.ts';
import type { Target, TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { elementOfItem } from '../background/readers-behind.ts';
import { Blocked, moved, needsForeground, quote } from '../blocked.ts';
import type { BackgroundDriver } from '../input/background-driver.ts';
import type { FrontWindow } from '../input/front-window.ts';
import type { Targets } from '../risk/situation.ts';
import type { Frame } from '../screen/frames.ts';
import type { ScreenText } from '../screen/text.ts';
import { isProse, isSameNode } from '../screen/tree.ts';
import type { Locator, Moment } from './locator.ts';
import { bestHits } from './search.ts';

/** In points: where a menu bar is taken to lie, if a reading has no place for it. */
const BAR_HEIGHT = 48;

const withoutDots = (label: string): string => fold(label.replace(/(…|\.\.\.)$/, ''));

export class LocatorBehind {
  readonly #locator: Locator;
  readonly #text: ScreenText;
  readonly #frame: Frame;
  readonly #front: FrontWindow;
  readonly #driver: BackgroundDriver;

  constructor(locator: Locator, text: ScreenText, frame: Frame, front: FrontWindow, driver: BackgroundDriver) {
    this.#locator = locator;
    this.#text = text;
    this.#frame = frame;
    this.#front = front;
    this.#driver = driver;
  }

  async aim(target: Target | undefined, moment: Moment): Promise<Pick<Targets, 'at' | 'item'>> {
    if (!target && !moment.pointer) throw needsForeground('There is no pointer in the background. Give "at".');
    if (target && 'text' in target) {
      const window = await this.#front.forReading(moment.isFresh);
      const found =
        (await this.#inClickedMenu(window, target)) ??
        (await this.#asInFrame(window, target)) ??
        (await this.#inClosedMenus(window, target, moment.isFresh));
      if (found) return found;
    }
    return { at: await this.#locator.aim(target, moment) };
  }

  window(): Promise<Window> {
    return this.#front.forKeys();
  }

  /** A prompt may have come between finding an element and acting on it. */
  async asItIsNow(window: Window, element: Element): Promise<Element> {
    const now = await this.#locator.refresh(window, element);
    if (!now) throw moved(`${quote(element.text)} has gone.`);
    return now;
  }

  /** The element that a click there would act on. Pixels name none. */
  async controlAt({ window, point }: NonNullable<Targets['at']>): Promise<Element & { ref: string }> {
    const control = window && (await this.#text.at(window, point));
    if (control?.ref === undefined)
      throw needsForeground('No control can be read there, and only the pointer reaches pixels.');
    return { ...control, ref: control.ref };
  }

  /** Throws unless the control that was judged still has its words. A button may turn from Next into Pay. */
  async requireAsJudged({ at, item, control }: Targets): Promise<void> {
    const [window, judged] = [at!.window!, control!];
    const now = await (item ? this.#driver.refreshItem(window, judged.ref!) : this.#text.at(window, at!.point));
    if (now?.ref !== judged.ref || now?.text !== judged.text) throw moved(`${quote(judged.text)} has changed or gone.`);
  }

  async #inClickedMenu(window: Window, target: TextTarget): Promise<Targets | undefined> {
    const menu = this.#driver.menuOf(window);
    const items = menu ? await this.#driver.itemsOf(window, menu.ref) : [];
    return oneOf(
      items.map((item) => elementOfItem(item, menu!.box)),
      target,
      window,
    );
  }

  /** A control that the frame's text names by its whole label, and that is still there and uncovered, needs no search. */
  async #asInFrame(window: Window, target: TextTarget): Promise<Targets | undefined> {
    const { elements = [], subject } = this.#frame;
    if (subject?.id !== window.id || target.near !== undefined || target.nth !== undefined) return undefined;
    const [hit, other] = bestHits(elements, target);
    if (!hit?.element.visible || other || hit.rank > 0 || hit.inValue || isProse(hit.element)) return undefined;
    const point = rounded(centre(hit.element.visible));
    const element = await this.#text.at(window, point);
    const isSame = element && isSameNode(element, hit.element) && element.text === hit.element.text;
    return isSame ? { at: { point, window, element } } : undefined;
  }

  /** After input, a dialog may be about to bring a button of the same name, so only a role then leads to an item. */
  async #inClosedMenus(window: Window, target: TextTarget, isFresh: boolean): Promise<Targets | undefined> {
    if (target.near !== undefined || !/^(menu|$)/i.test(target.role ?? '')) return undefined;
    const { elements = [] } = (await this.#text.best(window, false)) ?? {};
    const [shown] = bestHits(elements, target);
    if (shown?.rank === 0) return undefined;
    let box: Rect = { ...window.bounds, height: BAR_HEIGHT };
    const items = (await this.#driver.itemsOf(window)).map((item) =>
      elementOfItem(item, (box = elements.find((title) => isSameNode(title, { ...item, box }))?.box ?? box)),
    );
    const named = items.filter(
      ({ text, role }) => withoutDots(text) === withoutDots(target.text) && (isFresh || target.role || role === 'menu'),
    );
    return oneOf(named, { ...target, role: undefined }, window);
  }
}

function oneOf(items: Element[], target: TextTarget, window: Window): Targets | undefined {
  const whole = items.filter(({ text }) => withoutDots(text) === withoutDots(target.text));
  const hits = whole.length === 1 && !target.role ? whole : bestHits(items, target).map(({ element }) => element);
  const [item] = hits;
  if (hits.length > 1) {
    const found = hits.map(({ text, role }) => ({ text, role }));
    throw new Blocked(
      'ambiguous',
      `${hits.length} items say ${quote(target.text)}. Click their menu first, or add nth.`,
      { found },
    );
  }
  return item && { at: { point: rounded(centre(item.box)), window, element: item }, item };
}
