import { contains, distance, grow, type Point, type Rect } from '../../../src-shared/geometry.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Surface, Window } from '../../surfaces/surface.ts';
import { fileInDialog, mayAcceptFile } from '../files/answered-file.ts';
import { mayLeaveFolder } from '../files/browsing.ts';
import type { Files } from '../files/files.ts';
import type { PresenceGuard } from '../input/presence-guard.ts';
import { placeOfTyped, type Appeared } from '../screen/appeared.ts';
import type { ScreenText, WindowText } from '../screen/text.ts';
import { closest, isSameNode } from '../screen/tree.ts';
import type { Activity } from './activity.ts';
import { effectOfKeys, effectOfPointer, type Effect } from './effect.ts';
import { lookAround, lookNearby, under } from './evidence.ts';
import { judge } from './judge.ts';
import { outgoingOf, showsText } from './outcome.ts';
import { isKnownPassword } from './outgoing.ts';
import { recentAfter } from './recent-input.ts';
import { replacesCells } from './sheet-block.ts';
import type { Operation, SeenElement, Situation, Swipe, Targets } from './situation.ts';
import { needsSurroundings, risky, safe, type Verdict } from './verdict.ts';

/** In points. A button that is let go this near to where it was pressed has clicked, and not dragged. */
const SLACK = 12;

type Devices = Pick<Surface, 'readClipboard' | 'mod' | 'touch' | 'writes'>;
type Judged = { situation: Situation; verdict: Verdict };

export interface Assessment {
  /** Absent for a step that presses nothing. */
  situation?: Situation;
  verdict: Verdict;
  effect: Effect;
  /** What a press lands on, where that was seen and not guessed. */
  hit?: SeenElement;
  /** The keys are known to go to a password. */
  isPassword: boolean;
}

/** At a point of a list's popup, Firefox names only its menu, and Qt what lies beneath it. */
const missesPopup = ({ role }: Element): boolean => !['option', 'menuitem', 'text'].includes(role);

/** Toolkits give the options of a list as a menu's items. Whatever else lies over one is judged as what it is. */
function asOption(target: SeenElement | undefined, option: Element, isOnPopup: boolean): SeenElement {
  const seen = !target || (isOnPopup && missesPopup(target)) ? option : target;
  return seen.role === 'menuitem' || seen.role === 'text' ? { ...seen, role: 'option' } : seen;
}

/** The second stage: gathers as much evidence as the verdict on a step needs, and says what the step would bring about. */
export class Assessor {
  readonly #text: ScreenText;
  readonly #files: Files;
  readonly #devices: Devices;
  readonly #activity: Activity;
  readonly #presence: Pick<PresenceGuard, 'foreignInput'>;
  readonly #intent: string | undefined;
  /** The call's latest `mousedown`. A gesture is judged before any of it is sent, so the driver cannot tell. */
  #pressed: Effect | undefined;

  constructor(
    text: ScreenText,
    files: Files,
    devices: Devices,
    activity: Activity,
    presence: Pick<PresenceGuard, 'foreignInput'>,
    intent?: string,
  ) {
    this.#text = text;
    this.#files = files;
    this.#devices = devices;
    this.#activity = activity;
    this.#presence = presence;
    this.#intent = intent;
  }

  async assess(step: Step, operation: Operation | undefined, targets: Targets): Promise<Assessment> {
    const aim = targets.to ?? targets.at;
    const first = operation && !targets.onlyGoesTo && (await this.#situationOf(step, operation, targets));
    if (!first) {
      const effect = {
        risk: step.risk,
        operation: step.action,
        window: aim?.window ?? targets.window,
        point: aim?.point,
      };
      return { verdict: step.risk ? risky(step.risk, 'claim') : safe('movement'), effect, isPassword: false };
    }
    const { situation, verdict } = await this.#judge(
      await this.#withStakes(first),
      first.window?.id === aim?.window?.id ? aim?.reading : undefined,
    );
    const outgoing = await outgoingOf(this.#text, this.#devices, situation, verdict);
    if (!aim)
      return {
        situation,
        verdict,
        effect: effectOfKeys(situation, verdict, outgoing),
        isPassword: isKnownPassword(situation),
      };

    const effect = effectOfPointer(aim, situation, verdict, outgoing);
    // The yes to a press covers its release.
    const endsPress =
      operation.kind === 'release' &&
      !operation.from &&
      effect.operation === 'press' &&
      effect.risk === this.#pressed?.risk &&
      effect.label === this.#pressed?.label;
    if (operation.kind === 'press' && operation.staysDown) this.#pressed = effect;
    const { target } = situation;
    return {
      situation,
      verdict: { ...verdict, control: target },
      effect: endsPress ? { ...effect, risk: undefined } : effect,
      hit: target && !target.isGuess && (target.text || !target.ocr) ? target : undefined,
      isPassword: false,
    };
  }

  /** What a reader finds under the pointer now, if that is not what was judged. */
  async changeUnder({ situation, effect: { window, point } }: Assessment): Promise<Element | undefined> {
    const [now, before] = [window && point && (await this.#text.at(window, point)), situation?.target];
    const isListedFile = ({ role, text, cell, parent }: Element): boolean =>
      role === 'cell' && text !== '' && cell?.column === 0 && !!parent && !closest(parent, 'document');
    const isSame =
      !now ||
      (before?.role === 'option' && situation!.menus.length > 0 && missesPopup(now)) ||
      // Qt makes the entries of a file dialog anew for each question.
      (isListedFile(now) && before?.role === 'cell' && now.text === before.text && window!.kind === 'dialog') ||
      (before &&
        (now.ref && before.ref
          ? isSameNode(now, before) && (before.ocr || now.text === before.text)
          : now.text === before.text || !now.text));
    return isSame ? undefined : now;
  }

  /** Call once a step's input has gone out. `sent` is the part of it that did. */
  remember({ situation, verdict, effect }: Assessment, sent: Operation | undefined): void {
    if (!situation) return;
    const activity = this.#activity;
    const done = sent?.kind === 'type' ? { ...situation, operation: sent } : situation;
    activity.recent = recentAfter(done, effect.point, verdict.newlinesArePlain);
    if (done.window && (done.window.kind === 'dialog' || done.window.picksFile) && mayLeaveFolder(done))
      activity.browsed.add(done.window.id);
    if (!activity.recent.typing) activity.typed = undefined;
    if (verdict.savesWiped) activity.documents.forget(situation.window!);
    else activity.documents.note(done, effect.point, this.#presence.foreignInput);
    if (verdict.replacesDocument) activity.documents.giveUp(situation.window!, situation.target);
  }

  /** Call with what typing has drawn, where no reader could say where it went. */
  rememberTyped(appeared: Appeared): void {
    const { typing = '' } = this.#activity.recent;
    // A Space draws nothing, and leaves the caret in the field where the text before it was seen.
    if (typing.endsWith(' ') && !appeared.box) return;
    this.#activity.typed = { place: () => placeOfTyped(appeared, typing), foreignInput: this.#presence.foreignInput };
  }

  /** Adds the cells or the file that a step concerns without naming them. */
  async #withStakes(situation: Situation): Promise<Situation> {
    if (await replacesCells(this.#text, this.#activity.documents, situation))
      return { ...situation, replacesCells: true };
    if (situation.file || !mayAcceptFile(situation)) return situation;
    const isWhereAppChose = !this.#activity.browsed.has(situation.window!.id);
    const file = await fileInDialog(this.#files, this.#text, situation, isWhereAppChose);
    return { ...situation, file, ...((!file || file.kind === 'unplaced') && { acceptsUnseenFile: true }) };
  }

  /** Evidence is gathered from the cheapest on, and only as long as the step is not yet seen to be harmless. */
  async #judge(first: Situation, fresh?: WindowText): Promise<Judged> {
    let situation = first;
    let verdict = judge(situation);
    const { typed } = this.#activity;
    let typedAt: Rect | undefined;
    if (typed && situation.recent.typing && !situation.target && verdict.kind !== 'safe') {
      typedAt = await this.#text.screen.progress.bounded(typed.place, 35_000);
      // Someone else's hand may have moved the focus since.
      if (typed.foreignInput === this.#presence.foreignInput) verdict = judge((situation = { ...situation, typedAt }));
    }
    const cleared = needsSurroundings(verdict) && !fresh && (await this.#clearedNearby(situation));
    if (cleared) return cleared;
    // Only the window can tell whether a Tab leads to a password, which the prompt must leave out.
    const showsTab =
      verdict.kind !== 'safe' && situation.operation.kind === 'type' && situation.operation.text.includes('\t');
    if (needsSurroundings(verdict) || showsText(situation, verdict) || showsTab) {
      const surroundings = await lookAround(this.#text, situation, typedAt, fresh);
      verdict = judge((situation = surroundings ? { ...situation, surroundings } : { ...situation, blind: true }));
    }
    return { situation, verdict };
  }

  /** Only the words near it can make a dialog's answer of a control that is harmless by its own, so the rest goes unread. */
  async #clearedNearby(given: Situation): Promise<Judged | undefined> {
    if (given.operation.kind !== 'press') return undefined;
    if (judge({ ...given, surroundings: { elements: [] } }).reason !== 'harmless-words') return undefined;
    const surroundings = await lookNearby(this.#text, given);
    const situation = { ...given, surroundings };
    const verdict = surroundings && judge(situation);
    return verdict?.kind === 'safe' ? { situation, verdict } : undefined;
  }

  /** What is known before anything around the target is read. */
  async #situationOf(
    step: Step,
    given: Operation,
    { at, to, window: keysGoTo, field, file, option, item, control }: Targets,
  ): Promise<Situation | undefined> {
    const text = this.#text;
    const aim = to ?? at;
    const isOnPopup = aim?.window?.kind === 'popup';
    const window = isOnPopup ? await this.#ownerOf(aim.window!) : (aim?.window ?? keysGoTo);
    const swipe = aim && this.#swipeOf(given, aim.point);
    if (given.kind === 'scroll' && !swipe) return undefined;
    const operation = given.kind === 'release' ? await this.#clickOrDrop(given, aim!.point, window) : given;

    const { recent, documents } = this.#activity;
    if (window) documents.meet(window, field);
    const popups = isOnPopup ? [aim.window!] : window && !aim ? await text.screen.popupsOf(window) : [];
    const named = operation.kind === 'press' && 'at' in step && step.at && 'text' in step.at ? step.at.text : undefined;
    const seen =
      aim && window && !item
        ? await under(text, window, aim.point, isOnPopup, control)
        : { target: item ?? option ?? field };
    return {
      operation,
      swipe,
      file,
      mod: this.#devices.mod,
      holdsWrites: this.#devices.writes !== undefined,
      window,
      menus: popups.map(({ bounds }) => bounds),
      recent: recent.windowId === window?.id ? recent : {},
      claims: { risk: step.risk, intent: this.#intent, text: named },
      hasWiped:
        window && operation.kind !== 'open' && (await documents.isWiped(window, (own, ref) => text.refresh(own, ref))),
      holdsOwnText:
        window && operation.kind === 'fill' && documents.holdsOwnText(window, field, this.#presence.foreignInput),
      ...(option ? { target: asOption(seen.target, option, isOnPopup) } : seen),
    };
  }

  /** A menu is read as part of the front window. Another app's popup, such as a notification, stands for itself. */
  async #ownerOf(popup: Window): Promise<Window> {
    const front = await this.#text.screen.front();
    return front?.pid === popup.pid ? front : popup;
  }

  async #clickOrDrop(
    { button, from }: Operation & { kind: 'release' },
    end: Point,
    window: Window | undefined,
  ): Promise<Operation> {
    const carried = from && window && (await under(this.#text, from.window ?? window, from.point, false)).target;
    const start = from ? { point: from.point, box: carried?.box } : this.#pressed;
    const isClick =
      !start?.point || distance(start.point, end) <= SLACK || (!!start.box && contains(grow(start.box, SLACK), end));
    return isClick && carried?.role !== 'slider' ? { kind: 'press', button } : { kind: 'drop', carried };
  }

  /** On a touch screen, a step that takes the finger more sideways than up or down. */
  #swipeOf(operation: Operation, point: Point): Swipe | undefined {
    const { touch } = this.#devices;
    if (touch && operation.kind === 'scroll') {
      const sign = { left: 1, right: -1, up: 0, down: 0 }[operation.direction];
      return sign === 0 ? undefined : { from: point, across: sign * touch.notch * operation.notches };
    }
    const from = touch && operation.kind === 'release' ? (operation.from ?? this.#pressed)?.point : undefined;
    const isSideways = from && Math.abs(point.x - from.x) > Math.max(SLACK, Math.abs(point.y - from.y));
    return isSideways ? { from, across: point.x - from.x } : undefined;
  }
}
