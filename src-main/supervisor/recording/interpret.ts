// Reads a log as the steps that the person meant: controls and final values, and no key that only led to one.
import type { Point } from '../../../src-shared/geometry.ts';
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step, Target } from '../../../src-shared/protocol/requests.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import type { Remark, Shown, ShownStep } from '../../../src-shared/recording.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isSameNode } from '../screen/tree.ts';
import { Drafts, type Draft } from './drafts.ts';
import { addEdit, addedTo, nameOfField } from './entering.ts';
import { chordOf, isMoveKey, isPaste, isTypingKey } from './keys.ts';
import { isEntering } from './late-clicks.ts';
import { isSheetCell, valueOf, type Log, type Move, type Pointed } from './log.ts';
import { withNewRows } from './new-rows.ts';
import { withoutSecrets } from './secrets.ts';
import { editsOf, isCellEditor, isField, unseenEditAfter } from './typing.ts';

type Of<Kind> = Extract<Move, { kind: Kind }>;

/** Space presses these, and Return the first two. */
const PRESSED = ['button', 'link', 'checkbox', 'radio'];
const OFFERED = ['option', 'menuitem'];

export function interpret(log: Log, mod: Modifier, nameOf: (window: Window) => WindowName): Omit<Shown, 'windows'> {
  const drafts = new Interpreter(log, mod).read();
  const apps = new Set(log.apps);
  const steps = withoutSecrets(withNewRows(drafts.all, log), log).flatMap((draft): ShownStep[] => {
    const { window, step, remarks, newRow } = draft;
    const label = draft.element?.role === 'field' ? draft.element.text || undefined : undefined;
    const [at, to] = ['at' in step && step.at, 'to' in step && step.to].map((target) =>
      Array.isArray(target) ? { x: target[0], y: target[1] } : undefined,
    );
    const spot = { window: nameOf(window), inDialog: window.kind === 'dialog', label, at, to };
    const opening: ShownStep[] =
      apps.has(window.app) || window.app === '' ? [] : [{ step: { action: 'open', app: window.app }, remarks: [] }];
    apps.add(window.app);
    return [
      ...opening,
      ...stepsOf(draft, mod).map((each, index) => ({ step: each, spot, newRow, remarks: index === 0 ? remarks : [] })),
    ];
  });
  return { steps, remarks: drafts.remarks };
}

function stepsOf({ step, edit }: Draft, mod: Modifier): Step[] {
  const text = edit && addedTo(edit);
  if (!text || step.action !== 'fill') return [step];
  const toEnd: Step = { action: 'key', key: mod === 'cmd' ? 'mod+down' : 'mod+end' };
  return [...(step.at ? [{ action: 'click', at: step.at } as const] : []), toEnd, { action: 'type', text }];
}

class Interpreter {
  readonly #log: Log;
  readonly #mod: Modifier;
  readonly #drafts = new Drafts();
  /** The index of the next move to read. */
  #next = 0;
  /** Something was copied during the recording, so a paste carries data that is new each time. */
  #hasCopied = false;

  constructor(log: Log, mod: Modifier) {
    this.#log = log;
    this.#mod = mod;
  }

  read(): Drafts {
    const { moves } = this.#log;
    while (this.#next < moves.length) {
      const move = moves[this.#next]!;
      if (this.#chooses(move) || this.#types(move)) continue;
      this.#next++;
      if (move.kind === 'click') this.#click(move);
      else if (move.kind === 'drag') this.#drag(move);
      else if (move.kind === 'wheel') this.#scroll(move);
      else if (move.kind === 'key') this.#key(move);
      else if (move.kind === 'switch') this.#drafts.noteSwitch();
      else if (move.kind !== 'character') this.#drafts.remark(move.kind);
    }
    const { last } = this.#drafts;
    if (last)
      this.#drafts.dropWhile(last.window, ({ only, step }) => only === 'scrolls' || (!!only && step.action === 'key'));
    return this.#drafts;
  }

  #turnAt(index: number): number {
    return this.#log.moves[index]?.turn ?? Infinity;
  }

  /** Takes the moves from here on that pass the test and stay in one window. */
  #take(window: Window, test: (move: Move) => boolean): Move[] {
    const { moves } = this.#log;
    const start = this.#next;
    while (moves[this.#next]?.window?.id === window.id && test(moves[this.#next]!)) this.#next++;
    return moves.slice(start, this.#next);
  }

  #isTyping(move: Move): boolean {
    return move.kind === 'character' || (move.kind === 'key' && isTypingKey(move, this.#mod));
  }

  #types(move: Move): boolean {
    const { window } = move;
    if (!window || !this.#isTyping(move)) return false;
    const [log, drafts, mod] = [this.#log, this.#drafts, this.#mod];
    if (move.kind === 'key') {
      const focused = log.focusAt(move, true)?.element;
      if (isPaste(move, mod) && this.#hasCopied && !move.mayPasteSecret) return false;
      if (!isField(window, focused) && !(isPaste(move, mod) && move.mayPasteSecret)) return false;
    }
    const isPointingInFormula = (each: Move): boolean => {
      const editor = each.kind === 'click' && isSheetCell(each.at.element) ? log.focusAt(each)?.element : undefined;
      return isCellEditor(window, editor) && /^=(.*[-+*/(,;:&^<>=])?$/.test(editor!.value ?? '');
    };
    const previous = log.moves[this.#next - 1];
    const click = previous?.kind === 'click' && previous.window.id === window.id ? previous : undefined;
    const typed = this.#take(window, (each) => this.#isTyping(each) || isPointingInFormula(each));
    const [ending, following] = [this.#turnAt(this.#next), this.#turnAt(this.#next + 1)];
    const nextTyping = log.moves.slice(this.#next).find((each) => this.#isTyping(each))?.turn ?? Infinity;
    const keptUntil = log.moves.slice(this.#next).find((each) => !isEntering(each, mod))?.turn ?? Infinity;
    const last = typed.at(-1)!.turn;
    const stretch = { window, first: move.turn, last, ending, following, nextTyping, keptUntil, click };
    const edits = editsOf(stretch, log);
    const isSecret = typed.some((each) => each.kind === 'key' && each.mayPasteSecret);
    const hasText = isSecret || typed.some(({ kind }) => kind === 'character');
    // A late answer about the field that a Tab has left says nothing of where these keys went.
    const [left, tab] = [drafts.all.at(-2)?.edit, drafts.last];
    const tabs = tab?.step.action === 'key' && tab.step.key === 'tab' ? (tab.step.repeat ?? 1) : 0;
    const isUnseen =
      hasText &&
      tabs > 0 &&
      !!left &&
      !left.field.multiline &&
      edits.every(({ field }) => isSameNode(field, left.field));
    const unseen = isUnseen && unseenEditAfter(left.field, tabs, stretch, log);
    for (const edit of edits) addEdit(drafts, log, window, edit, ending, isSecret);
    if (isUnseen && drafts.last !== tab) drafts.add(tab!);
    if (unseen) addEdit(drafts, log, window, unseen, ending, isSecret);

    if (unseen || !hasText || (edits.length > 0 && !isUnseen)) return true;
    // It may have been a password, and either way its keys are not known.
    drafts.dropWhile(window, ({ step }) => step.action === 'type');
    drafts.add({ window, step: { action: 'type', text: CONCEALED } }, 'unread');
    return true;
  }

  /** Opening a list and picking from it, by the pointer or by keys, is one step. */
  #chooses(move: Move): boolean {
    const [log, { window }] = [this.#log, move];
    const isListKey = (each: Move): boolean =>
      each.kind === 'character' ||
      (each.kind === 'key' && /^((alt\+)?(up|down)|space|home|end)$/.test(chordOf(each, this.#mod)));
    const opener = move.kind === 'click' && move.button === 'left' ? move.at.element : undefined;
    const list = opener ?? (isListKey(move) ? log.focusAt(move)?.element : undefined);
    const at = list?.role === 'select' && nameOfField(log, list);
    if (!window || !list || !at) return false;

    const start = this.#next++;
    const isOpenAt = (each: Move): boolean => {
      const focus = log.foci.findLast(({ ended }) => ended < each.turn);
      return !!focus && (focus.hasMenu || !!focus.element?.expanded || OFFERED.includes(focus.element?.role ?? ''));
    };
    // A list with a search field of its own is typed into as any field.
    const isSearching = (each: Move): boolean =>
      log.focusAt(each)?.element?.role === 'field' && each.kind === 'character';
    this.#take(window, (each) => each.kind === 'wheel' || (isListKey(each) && !isSearching(each)));
    const closing = log.moves[this.#next];
    const picked = closing?.kind === 'click' && closing.window.id === window.id ? closing.at : undefined;
    const isPick = !!picked && (picked.inPopup || OFFERED.includes(picked.element?.role ?? ''));
    if (isPick || (closing?.kind === 'key' && ['return', 'escape'].includes(closing.key) && isOpenAt(closing)))
      this.#next++;

    const old = valueOf(log.sightingsOf(list).findLast(({ ended }) => ended < move.turn)?.element ?? list);
    const values = log.sightingsAfter(log.moves[this.#next - 1]!, list).map(({ element }) => valueOf(element));
    const soon = log.sightingsOf(list).findLast(({ began }) => began <= this.#turnAt(this.#next))?.element ?? list;
    // A slow app shows the choice only after the person has gone on.
    const now = valueOf(soon) === old && isPick ? (values.find((value) => value !== old) ?? old) : valueOf(soon);
    const named = (isPick && picked.element?.text) || '';
    const changed = now === old ? '' : now;
    const option = picked?.isDoubtful ? changed || named : named || changed;
    if (option === '') {
      this.#next = start;
      return false;
    }
    this.#drafts.dropWhile(window, ({ only }) => only !== undefined);
    const remarks: Remark[] = picked?.isDoubtful && changed === '' ? ['late'] : [];
    this.#drafts.add({ window, element: list, step: { action: 'select', at, option } }, ...remarks);
    return true;
  }

  #click(move: Of<'click'>): void {
    const { window, button, count, modifiers } = move;
    const at = move.at.element?.role === 'slider' ? { ...move.at, target: undefined } : move.at;
    if (this.#setsNumber(move, at)) return;
    const { element } = at;
    this.#openMenus(window, at);
    const isPlain = button === 'left' && modifiers.length === 0;
    if (isPlain && count === 1 && this.#ticks(move, at)) return;
    const step: Step = {
      action: 'click',
      at: targetIn(window, at),
      ...(button !== 'left' && { button }),
      ...(count > 1 && { count }),
    };
    const focus = this.#log.foci.findLast((each) => each.window.id === window.id && each.ended < move.turn)?.element;
    const hadFocus = !!focus && !!element && isSameNode(focus, element);
    const byPosition = isDrawn(at) ? { ...step, at: inWindow(window, at.point) } : undefined;
    const only = isPlain && (element?.role === 'field' || isSheetCell(element)) ? 'moves' : undefined;
    this.#holding(move, () =>
      this.#drafts.add({ window, step, element, only, byPosition, hadFocus, turn: move.turn }, ...remarksOn(at)),
    );
  }

  /** A checkbox is recorded by the state that it was left in, so that a play leaves it so whatever it finds. */
  #ticks(move: Of<'click' | 'key'>, at: Pick<Pointed, 'element' | 'target' | 'wasChecked' | 'isDoubtful'>): boolean {
    const [{ window }, { element, target }, drafts] = [move, at, this.#drafts];
    if (element?.role !== 'checkbox' || element.checked === undefined || !target) return false;
    // The window may not have shown the last click's effect by the time of this one.
    const [last] = drafts.dropWhile(
      window,
      (draft) => draft.step.action === 'fill' && draft.element?.ref === element.ref,
    );
    const was = last?.step.action === 'fill' ? last.step.text === 'true' : at.wasChecked;
    const after = this.#log.sightingsAfter(move, element).at(-1)?.element;
    const isChecked = was === undefined ? (after?.checked ?? !element.checked) : !was;
    const earlier = this.#log.sightingsOf(element).findLast(({ ended }) => ended < move.turn)?.element;
    const isKnown = was !== undefined || (!!after && earlier?.checked === !isChecked);
    const remarks: Remark[] = !isKnown || at.isDoubtful ? ['late'] : [];
    drafts.add({ window, element, step: { action: 'fill', at: target, text: String(isChecked) } }, ...remarks);
    return true;
  }

  #drag(move: Of<'drag'>): void {
    const { window, at, to, turn } = move;
    if (this.#setsNumber(move, at)) return;
    if (to.inPopup && !at.inPopup) {
      // A menu can be opened by the press, and its item chosen by the release.
      const click = { kind: 'click', window, turn, button: 'left', count: 1, modifiers: [] } satisfies Partial<Move>;
      this.#log.moves.splice(this.#next, 0, { ...click, at, button: move.button }, { ...click, at: to });
      return;
    }
    const isInField = at.element?.role === 'field' && (!to.element || isSameNode(at.element, to.element));
    const isWithin = isInField || (at.element && to.element && isSameNode(at.element, to.element));
    const [from, end] = isWithin
      ? [
          { ...at, target: undefined },
          { ...to, target: undefined },
        ]
      : [at, to];
    const step: Step = { action: 'drag', at: targetIn(window, from), to: targetIn(window, end) };
    const byPosition = [at, to].some(isDrawn)
      ? { ...step, at: inWindow(window, at.point), to: inWindow(window, to.point) }
      : undefined;
    const draft = { window, step, byPosition, element: at.element, only: isInField ? ('moves' as const) : undefined };
    this.#holding(move, () => this.#drafts.add(draft, ...remarksOn(from, end)));
  }

  /** The pointer sets a slider, or a number by the arrows beside it. */
  #setsNumber({ window, turn }: Of<'click' | 'drag'>, { element }: Pointed): boolean {
    if (!element || (element.role !== 'slider' && !element.can?.includes('setValue'))) return false;
    const seen = this.#log
      .sightingsOf(element)
      .findLast(({ ended }) => ended >= turn && ended < this.#turnAt(this.#next));
    const value = seen && valueOf(seen.element);
    if (!value || value === valueOf(element) || !nameOfField(this.#log, element)) return false;
    const edit = { field: element, value, isUnsure: false, isCell: false };
    addEdit(this.#drafts, this.#log, window, edit, this.#turnAt(this.#next), false);
    return true;
  }

  /** A menu also opens when the pointer merely rests on it, and a recipe has to click it. */
  #openMenus(window: Window, { menus }: Pointed): void {
    const drafts = this.#drafts;
    const isMenu = ({ step, element }: Draft): boolean =>
      step.action === 'click' && (element?.role === 'menu' || (element?.role === 'menuitem' && !!element.hasPopup));
    if (menus.length === 0) return;
    const wasClicked = drafts.dropWhile(window, isMenu);
    const hasBar = menus.some(({ inPopup }) => !inPopup);
    // A button that opened the first menu is not always marked as open.
    const [first] = wasClicked;
    const isListed = menus.some(({ target }) => target.text === first?.element?.text);
    if (first && !hasBar && !isListed) drafts.add(first, ...first.remarks);
    for (const { target, inPopup } of menus)
      if (inPopup || first) drafts.add({ window, step: { action: 'click', at: target } });
  }

  #holding({ window, modifiers }: Of<'click' | 'drag'>, add: () => void): void {
    const keys = modifiers.map((held) => (held === this.#mod ? 'mod' : held));
    for (const key of keys) this.#drafts.add({ window, step: { action: 'keydown', key } });
    add();
    for (const key of keys) this.#drafts.add({ window, step: { action: 'keyup', key } });
  }

  #scroll({ window, point, direction }: Of<'wheel'>): void {
    const more = this.#take(window, (move) => move.kind === 'wheel' && move.direction === direction);
    const amount = Math.min(more.length + 1, LIMITS.scrollNotches);
    this.#drafts.add({
      window,
      only: 'scrolls',
      step: { action: 'scroll', direction, amount, at: inWindow(window, point) },
    });
  }

  #key(move: Of<'key'>): void {
    const { window } = move;
    const drafts = this.#drafts;
    const key = chordOf(move, this.#mod);
    const element = this.#log.focusAt(move, key === 'space')?.element;
    this.#hasCopied ||= key === 'mod+c' || key === 'mod+x';
    const at = element && presses(key, element) && nameOfField(this.#log, element);
    if (at) {
      drafts.dropWhile(window, ({ step }) => step.action === 'key' && /^(shift\+)?tab$/.test(step.key));
      const before = this.#log.sightingsOf(element).findLast(({ ended }) => ended < move.turn)?.element;
      if (this.#ticks(move, { element, target: at, wasChecked: before?.checked })) return;
      return drafts.add({ window, element, step: { action: 'click', at } });
    }
    const previous = drafts.last?.window.id === window.id ? drafts.last.step : undefined;
    const only = isMoveKey(move, this.#mod) ? 'moves' : undefined;
    if (only && previous?.action === 'key' && previous.key === key && (previous.repeat ?? 1) < LIMITS.keyRepeat)
      previous.repeat = (previous.repeat ?? 1) + 1;
    else drafts.add({ window, element: element ?? drafts.last?.element, only, step: { action: 'key', key } });
  }
}

const presses = (key: string, { role }: Element): boolean =>
  key === 'space' ? PRESSED.includes(role) && role !== 'link' : key === 'return' && PRESSED.slice(0, 2).includes(role);

const isDrawn = ({ element, target }: Pointed): boolean => !!element && !!target && 'ocr' in element;

const inWindow = ({ bounds }: Window, { x, y }: Point): Target => [Math.round(x - bounds.x), Math.round(y - bounds.y)];

const targetIn = (window: Window, { target, point }: Pointed): Target => target ?? inWindow(window, point);

const remarksOn = (...places: Pointed[]): Remark[] => [
  ...(places.every(({ target }) => target) ? [] : (['position'] as const)),
  ...(places.some(({ isDoubtful }) => isDoubtful) ? (['late'] as const) : []),
];
