import type { Allowance, Evidence, Subject } from '../../../src-shared/events.ts';
import { around, centre, contains, intersect, rectToPixels, snap, toPixels } from '../../../src-shared/geometry.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import { changedBox } from '../../vision/change.ts';
import { fit } from '../../vision/imaging.ts';
import { refused } from '../access/authority.ts';
import type { Permit } from '../access/permit.ts';
import { Blocked, invalid, MENU_CLOSED, moved } from '../blocked.ts';
import type { KeyboardDriver } from '../input/keyboard-driver.ts';
import type { Effect } from '../risk/effect.ts';
import type { PictureEncoder } from '../screen/picture.ts';
import type { Screen } from '../screen/screen.ts';
import { cropShot, pair, scaleOf, type Shot } from '../screen/shot.ts';
import type { ScreenText } from '../screen/text.ts';
import { isUnchanged, isUnmoved } from '../screen/unmoved.ts';
import type { Allowances } from './allowances.ts';
import type { Likeness } from './confirm-all.ts';
import { isSameEffect, isSameReturn, type Consent } from './consent.ts';
import { likenessOfStep } from './likeness.ts';
import type { Confirmed, Judged, OwnDialog } from './own-dialog.ts';

/** In points: enough around a target to tell what it belongs to. */
const CROP = { width: 420, height: 180 };
const CROP_EDGE = 840;
const HELD = 'This key needs a Confirm here, and would repeat while it is held. Use key, with repeat if need be.';
/** In points: the most that a clock changes. */
const CLOCK = { width: 100, height: 32 };

/** The steps that may come between a confirmed one and the answer to the dialog that it brings up. */
const PASSIVE = ['wait', 'keyup'];

/** What is to be authorized. */
export interface Request extends Judged {
  /** It names the yes, so it must be the same object each time that the step is judged. */
  step: Step;
  /** Its place in the call. */
  index?: number;
  /** The key would stay down for long enough to repeat. */
  repeats?: boolean;
  /** The yes to the text that leads up to this Return. */
  promised?: Effect;
}

/** The third stage: the person's yes to a call's steps. Each is good for one effect, as it looked when they were asked. */
export class Confirmations {
  readonly #consent: Consent;
  readonly #allowances: Allowances;
  readonly #ownDialog: OwnDialog;
  readonly #permit: Permit;
  readonly #text: ScreenText;
  readonly #screen: Screen;
  readonly #pictures: PictureEncoder;
  readonly #keyboard: KeyboardDriver;
  readonly #intent: string | undefined;
  readonly #given = new Map<Step, { effect: Effect; shot?: Shot; elements?: Element[]; confirmed?: Confirmed }>();
  /** The steps that answer the app's own dialog about the step before. */
  readonly #reconfirming = new Set<Step>();

  constructor(
    consent: Consent,
    allowances: Allowances,
    ownDialog: OwnDialog,
    permit: Permit,
    text: ScreenText,
    pictures: PictureEncoder,
    keyboard: KeyboardDriver,
    intent: string | undefined,
  ) {
    this.#consent = consent;
    this.#allowances = allowances;
    this.#ownDialog = ownDialog;
    this.#permit = permit;
    this.#text = text;
    this.#screen = text.screen;
    this.#pictures = pictures;
    this.#keyboard = keyboard;
    this.#intent = intent;
  }

  /** Whether the step may go ahead with no further word. Throws if it was denied, or has changed since its yes. */
  async cover(request: Request): Promise<boolean> {
    const { step, effect, repeats, promised } = request;
    this.#reconfirming.delete(step);
    if (promised && isSameReturn(promised, effect)) return true;
    if (this.#consent.isDenied(effect)) throw new Blocked('denied', 'The user has already said no to this.');
    if (repeats && effect.risk) throw invalid(HELD);
    const given = this.#given.get(step);
    if (given) {
      if (!(await this.#stillHolds(given.effect, given.shot, effect)))
        throw moved('The target or its text changed after the user confirmed, so the Confirm is void.');
      given.confirmed = await this.#ownDialog.before(effect, given.elements);
      return true;
    }
    if (!effect.risk || this.#allowances.covers(allowanceOf(effect))) return true;
    if (this.#consent.takeUnused(effect, this.#screen.progress.now())) {
      this.#given.set(step, { effect, confirmed: await this.#ownDialog.before(effect) });
      return true;
    }
    if (!(await this.#ownDialog.repeats(this.#consent.last, request))) return this.#isConfirmedForAll(request);
    this.#reconfirming.add(step);
    return true;
  }

  /** Asks about `shown`, which is the part of the step that the yes covers, and returns on a yes. */
  async ask(request: Request, shown: Step): Promise<void> {
    const { step, effect, index } = request;
    const likeness = await this.#likenessOf(request);
    const elements = await this.#ownDialog.readBefore(effect);
    const shot = await this.#shoot(effect);
    const evidence = this.#evidenceOf(effect, shot);
    // An open menu keeps the pointer for itself, so the person's click on Confirm would only close it.
    const isMenuOpen = (effect.inMenu && effect.isItem) || (await this.#screen.isGrabbed());
    const hasClosedMenu = isMenuOpen && (await this.#keyboard.closeMenus());
    const answer = await this.#permit.ask({
      kind: 'confirm',
      risk: effect.risk!,
      step: 'text' in shown ? { ...shown, text: effect.typed ?? shown.text } : shown,
      intent: this.#intent,
      evidence,
      allowance: allowanceOf(effect),
      rows: likeness && this.#permit.task.confirmAll?.offer(likeness, index),
      subject: this.#permit.place.surface === 'desktop' ? subjectOf(effect, elements) : undefined,
    });
    if (answer === 'no') this.#consent.deny(effect);
    if (answer !== 'yes') throw refused(answer, 'this step');
    this.#given.set(step, { effect, shot, elements });
    if (hasClosedMenu && effect.inMenu) throw moved(MENU_CLOSED);
  }

  /** The step is going out. Its gesture changes the screen, so of the other yeses only the words are compared from now on. */
  use({ step, effect }: Request): void {
    if (!PASSIVE.includes(step.action)) this.#consent.last = this.#given.get(step)?.confirmed;
    if (this.#reconfirming.delete(step)) this.#permit.emit({ type: 'reconfirmed' });
    const allowance = allowanceOf(effect);
    const reach = !this.#given.delete(step) && this.#allowances.covers(allowance);
    if (allowance && reach) this.#permit.emit({ type: 'allowed', allowance, reach });
    for (const given of this.#given.values()) delete given.shot;
  }

  /** The call is over. One that was cancelled, or has lapsed, takes its yeses with it. */
  close(): void {
    if (this.#screen.progress.signal.aborted) return;
    for (const { effect } of this.#given.values()) this.#consent.keepUnused(effect, this.#screen.progress.now());
  }

  /** Whether the person has confirmed this step for all the rows that a recipe is played for, and it is still that step. */
  async #isConfirmedForAll(request: Request): Promise<boolean> {
    const { step, effect, index } = request;
    const likeness = await this.#likenessOf(request);
    if (!likeness || !this.#permit.task.confirmAll?.take(likeness, index)) return false;
    const elements = await this.#ownDialog.readBefore(effect);
    this.#given.set(step, { effect, elements, confirmed: await this.#ownDialog.before(effect, elements) });
    this.#permit.emit({ type: 'allowed', allowance: likeness.name, reach: 'rows' });
    return true;
  }

  async #likenessOf(request: Request): Promise<Likeness | undefined> {
    const { window } = request.effect;
    if (!this.#permit.task.confirmAll?.applies) return undefined;
    return likenessOfStep(request, window && (await this.#text.best(window, false)));
  }

  async #stillHolds(given: Effect, before: Shot | undefined, effect: Effect): Promise<boolean> {
    if (!before) return isSameEffect(given, effect);
    if (!isSameEffect(given, { ...effect, text: given.text })) return false;
    const { point, label, text, textBox } = given;
    const now = await this.#screen.shoot(before.area);
    // A caret can make OCR read the same text in two ways, so there the pixels have the last word.
    if (text !== effect.text && !(textBox && isUnchanged(before, now, textBox))) return false;
    if (given.scene !== effect.scene && !isUnchanged(before, now)) return false;
    if (point) return isUnmoved(before, now, point, before.area);
    return (
      (label ?? text ?? textBox ?? given.outcome?.fields ?? given.file) !== undefined ||
      isUnchanged(before, now) ||
      onlyTicked(before, now)
    );
  }

  /** The effect's window, or the display where there is none. The person can still be asked without a picture. */
  async #shoot({ window, point, inMenu }: Effect): Promise<Shot | undefined> {
    const spot = point ?? (window && centre(window.bounds));
    const display = (await this.#screen.displays()).find(({ bounds }) => spot && contains(bounds, spot));
    const area = display && (window && !inMenu ? intersect(window.bounds, display.bounds) : display.bounds);
    return area && this.#screen.shoot(area).catch(() => undefined);
  }

  #evidenceOf(
    { risk, window, label, asked, point, box, text, outcome, file }: Effect,
    shot: Shot | undefined,
  ): Evidence {
    const name = window && this.#screen.scope.nameOf(window);
    const isUnread = (risk === 'send' && window && !text && !outcome && !file) || undefined;
    const evidence = {
      label,
      asked,
      text,
      outcome,
      file,
      isUnread,
      window: name && { app: name.app, title: name.title },
    };
    // The middle of a large field is mostly blank.
    const spot = point ?? (box && box.height <= CROP.height ? centre(box) : undefined);
    const area = shot && (spot && !isUnread ? intersect(snap(around(spot, CROP)), shot.area) : shot.area);
    if (!shot || !area) return evidence;

    const part = cropShot(shot, area);
    const size = fit(part.bitmap, CROP_EDGE);
    const mapping = { area, size };
    const picture = this.#pictures.encode(part, size);
    return {
      ...evidence,
      crop: { picture, size, point: point && toPixels(mapping, point), outline: box && rectToPixels(mapping, box) },
    };
  }
}

function subjectOf({ window, point, box, text, textBox, outcome }: Effect, elements: Element[] = []): Subject {
  const shown = [text ?? '', ...(outcome?.items ?? []), ...(outcome?.fields ?? []).map(({ value }) => value ?? '')];
  const holders = elements.filter((element) => {
    const words = (element.value ?? element.text).trim();
    return element.selected || (words && shown.some((each) => each.includes(words)));
  });
  return {
    window: window?.bounds,
    target: box ?? (point && around(point, CROP)),
    content: [textBox, ...holders.map(({ visible }) => visible)].filter((rect) => rect !== undefined),
  };
}

/** A risky step and a dialog's answer ask every time, whatever came with their verdict. */
const allowanceOf = ({ risk, question, allowance }: Effect): Allowance | undefined =>
  risk === 'unknown' && question === undefined ? allowance : undefined;

function onlyTicked(before: Shot, now: Shot): boolean {
  const bitmaps = pair(before, now, before.area);
  const change = bitmaps && changedBox(...bitmaps);
  const scale = scaleOf(before);
  return !!change && change.width <= CLOCK.width * scale && change.height <= CLOCK.height * scale;
}
