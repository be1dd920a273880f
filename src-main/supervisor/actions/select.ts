import { around, centre, contains, rounded, type Rect } from '../../../src-shared/geometry.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { elementOfItem, isInPage } from '../background/readers-behind.ts';
import { Blocked, needsForeground, quote } from '../blocked.ts';
import type { FieldReader, PixelWatch } from '../fields/field-reader.ts';
import { findControl, type Control } from '../fields/find-control.ts';
import { listAround, optionsNamed, readOpenList, readSuggestions, type OpenList } from '../fields/open-list.ts';
import { pickOption, type Picking } from '../fields/pick-option.ts';
import type { Locator } from '../locator/locator.ts';
import { closest, isProse, isSameNode } from '../screen/tree.ts';
import type { ReadBack } from '../verify/read-back.ts';
import type { Action, Behind, Piece, StepOf } from './action.ts';

type Select = StepOf<'select'>;

const ESCAPE: Step = { action: 'key', key: 'escape' };
/** It opens a list that a click on its caption, or into its field, has only given the focus. */
const OPEN_LIST: Step = { action: 'key', key: 'alt+down' };
/** How long a list may take to open after a click, and to answer a key or a text. */
const OPENS_MS = { click: 500, key: 1_500 };
/** In points: where a list that no reader gives shows its choice, around the point that was clicked. */
const CHOICE = { width: 520, height: 40 };

/**
 * Opens the list and clicks the option, each judged as any click. The step itself reads the choice back, and presses an
 * option that is out of view where the list lets it.
 */
export const select: Action<Select> = {
  needsFreeHands: true,

  async parts(step, locator, _files, { moment, fields }) {
    const { text } = fields;
    const front = (await locator.keyboard().catch(() => undefined))?.window;
    const shown = (front && (await text.best(front, false))?.elements) ?? [];
    const named = front && optionOfNamedBox(step, shown);
    if (named) return fromListBox(step, front, named, shown, fields);

    const control = await findControl(step.at, ['select', 'field', 'option'], locator, moment, text);
    const { aim, element } = control;
    const { window } = aim;
    const before = !window || window.id === front?.id ? shown : ((await text.best(window, false))?.elements ?? []);
    const option = element?.role === 'option' && before.find((each) => isSameNode(each, element));
    if (option) return fromListBox(step, window!, option, before, fields);
    if (element?.password) throw new Blocked('not-found', `${quote(element.text)} is no list. Use fill.`);
    if (element?.disabled) throw new Blocked('not-found', `${quote(element.text)} is disabled.`);
    const changed = window && before.length === 0 ? await fields.watchPixels(window) : undefined;
    return [
      { step: { action: 'click' }, found: { at: aim } },
      () => fromDropDown(step, control, before, changed, locator, fields),
    ];
  },

  operation: ({ option }) => option && { kind: 'pick' },
  async dispatch({ step, window, field, option, otherOptions }, { elements }, { fields }) {
    if (!option)
      return { seen: window ? await readChoice(window, field!, step.option, fields, otherOptions) : 'unknown' };
    if (await elements.act(window!, option, { kind: 'press' })) return { seen: 'unknown' };
    throw new Blocked('no-effect', `The list did not take ${quote(option.text)}.`);
  },
  behind: selectBehind,
};

/** A list that the system draws stays closed, since it would take the person's keyboard. A page's own is clicked open. */
function selectBehind({ driver, finder }: Behind): Partial<Action<Select>> {
  return {
    async parts(step, locator, files, now) {
      const [window, { text }] = [await finder.window(), now.fields];
      const asInForeground = (): Promise<Piece[]> => select.parts!(step, locator, files, now);
      if (optionOfNamedBox(step, (await text.best(window, false))?.elements ?? [])) return asInForeground();
      const { aim, element: list } = await findControl(
        step.at,
        ['select', 'field', 'option'],
        locator,
        now.moment,
        text,
      );
      if (list?.role === 'select' && list.can?.includes('setText'))
        return [{ step, found: { field: list, option: { role: 'option', text: step.option, box: list.box } } }];
      const items = list?.role === 'select' ? await driver.itemsOf(window, list.ref) : [];
      if (list && items.length === 0 && (list.role === 'option' || isInPage(list))) return asInForeground();
      if (items.length === 0) throw needsForeground('That list shows its options only when it is open.');

      const { named } = optionsNamed(
        items.map((item) => elementOfItem(item, list!.box)),
        step.option,
      );
      const [item] = named;
      if (named.length !== 1) {
        const labels = (item ? named : items)
          .slice(0, 40)
          .map((each) => quote(each.text))
          .join(', ');
        throw item
          ? new Blocked('ambiguous', `Several options say ${quote(step.option)}: ${labels}.`)
          : new Blocked('not-found', `The list has no option ${quote(step.option)}. It has ${labels}.`);
      }
      return [
        { step: { action: 'click', risk: step.risk }, found: { at: aim, item } },
        readsBack(
          step,
          window,
          list!,
          item!.text,
          items.map(({ text: label }) => label),
        ),
      ];
    },
    resolve: async () => ({ window: await finder.window() }),
    async dispatch({ step, window, field, option, otherOptions }, _drivers, { fields }) {
      // A page's own script sets its list by the option's label.
      if (option && !(await driver.act(window!, { kind: 'setText', ref: field!.ref!, text: option.text })))
        throw new Blocked('not-found', `The list has no option ${quote(option.text)} that can be chosen.`);
      return { seen: await readChoice(window!, field!, step.option, fields, otherOptions) };
    },
  };
}

/** One option of the list box that a target names. A click on the box itself would choose whatever lies there. */
function optionOfNamedBox({ at }: Select, elements: Element[]): Element | undefined {
  if (!('text' in at) || at.near !== undefined || at.nth !== undefined) return undefined;
  const isNamed = (each: { text: string } | undefined): boolean => fold(each?.text ?? '') === fold(at.text);
  const controls = elements.filter((each) => ['select', 'field'].includes(each.role) && isNamed(each));
  if (controls.length > 1 || controls.some(({ role, hasPopup }) => role === 'field' || hasPopup)) return undefined;
  const isInBox = (option: Element): boolean =>
    controls[0] ? contains(controls[0].box, centre(option.visible!)) : isNamed(closest(option, 'list'));
  return elements.find((each) => each.role === 'option' && each.visible && isInBox(each));
}

const readsBack = (
  step: Select,
  window: Window | undefined,
  field: Element,
  label: string,
  otherOptions?: string[],
): Piece => ({
  step: { action: 'select', at: step.at, option: label },
  found: { window, field, otherOptions },
});

function fromListBox(step: Select, window: Window, one: Element, elements: Element[], fields: FieldReader): Piece[] {
  const box = closest(one, 'list') ?? one.parent;
  async function readAgain(): Promise<OpenList | undefined> {
    const { elements: now = [] } = (await fields.text.best(window, false)) ?? {};
    const isInBox = (each: Element): boolean => (closest(each, 'list') ?? each.parent)?.ref === box?.ref;
    const option = now.find((each) => each.role === 'option' && each.visible && isInBox(each));
    return option && listAround(option, now);
  }
  const list = listAround(one, elements);
  const { named, isWhole } = optionsNamed(list.options, step.option);
  // A click on what is chosen already may clear it.
  if (isWhole && named[0]!.selected) return [readsBack(step, window, named[0]!, named[0]!.text)];
  const afterPress: Picking['afterPress'] = (option) => [readsBack(step, window, option, option.text)];
  const otherwise = (block: Blocked): Piece[] => [() => Promise.reject(block)];
  return pickOption({ step, window, fields, isList: true, readAgain, afterPress, otherwise }, list);
}

/** The control has just been clicked. `changed` tells what that has drawn, in a window that no reader gives. */
async function fromDropDown(
  step: Select,
  { aim, element }: Control,
  before: Element[],
  changed: PixelWatch | undefined,
  locator: Locator,
  fields: FieldReader,
): Promise<Piece[]> {
  const { text } = fields;
  const front = async (): Promise<Window> => (await text.screen.front()) ?? aim.window!;
  const readAgain = async (): Promise<OpenList | undefined> => readOpenList(text, await front(), before);
  const awaitList = (ms: number, isRight = (_list: OpenList): boolean => true): Promise<OpenList | undefined> =>
    fields.until(readAgain, (list) => !!list && isRight(list), ms);
  const hasIt = ({ options }: OpenList): boolean => optionsNamed(options, step.option).named.length > 0;
  const box = around(aim.point, CHOICE);
  const field: Element = element && !isProse(element) ? element : { role: 'select', text: '', box };
  const isEditable = field.role === 'field' && !field.readOnly;
  const isList = element?.role === 'select' || element?.role === 'field';

  const closing = (check: Piece): Piece[] => [
    async () => ((await text.screen.popupsOf(await front())).length > 0 ? [ESCAPE, check] : [check]),
  ];
  const fail = (block: Blocked): Piece[] => [ESCAPE, () => Promise.reject(block)];
  async function pick(list: OpenList, otherwise = fail): Promise<Piece[]> {
    const afterPress: Picking['afterPress'] = (option, others) => {
      const check = readsBack(step, aim.window, field, option.text, others);
      return option.visible ? [check] : closing(check);
    };
    // A list that is a dialog joins the windows that keys may go to, so that its owner stays among them.
    await locator.keyboard().catch(() => undefined);
    return pickOption({ step, window: await front(), fields, isList, readAgain, afterPress, otherwise }, list);
  }

  /** Such a list shows what fits the text in its field. */
  function search(missed?: Blocked): Piece[] {
    const giveUp = (block: Blocked): Piece[] => [{ action: 'fill', text: field.value ?? '' }, ...fail(missed ?? block)];
    async function pickFound(): Promise<Piece[]> {
      const list = await awaitList(OPENS_MS.key, hasIt);
      if (list) return pick(list, giveUp);
      const window = await front();
      const suggested = await readSuggestions(text, window, field, before);
      if (suggested && hasIt(suggested)) return pick(suggested, giveUp);
      const none = `No list offered ${quote(step.option)}. Use fill for a text of your own.`;
      return giveUp(new Blocked('not-found', none));
    }
    return [{ action: 'fill', text: step.option }, pickFound];
  }

  /** Some lists bring up a search field of their own, and offer only what fits the text in it. */
  async function byOwnSearch(otherwise: () => Piece[]): Promise<Piece[]> {
    const window = await front();
    const { elements = [] } = (isList && (await text.best(window, false))) || {};
    const own = elements.find((each) => each.search && each.visible && !before.some((old) => isSameNode(old, each)));
    if (!own) return otherwise();
    return [
      { step: { action: 'click' }, found: { at: { point: rounded(centre(own.visible!)), window, element: own } } },
      { action: 'type', text: step.option.replaceAll(/\s/g, ' ') },
      async () => {
        const found = await awaitList(2 * OPENS_MS.key, hasIt);
        return found ? pick(found) : fail(new Blocked('not-found', `The list found no ${quote(step.option)}.`));
      },
    ];
  }

  async function byKey(): Promise<Piece[]> {
    const list = await awaitList(isEditable ? OPENS_MS.click : OPENS_MS.key);
    if (isEditable) return list ? pick(list, (block) => [...(list.popup ? [ESCAPE] : []), ...search(block)]) : search();
    return list ? pick(list) : byWords();
  }

  /** A page may draw its list with no roles at all. */
  function byWords(): Piece[] {
    const { option, timeoutMs, risk } = step;
    return [{ action: 'click', at: { text: option }, timeoutMs, risk }, readsBack(step, aim.window, field, option)];
  }

  const list = await awaitList(isEditable ? 0 : OPENS_MS.click);
  if (list) return pick(list, isEditable ? search : (block) => [() => byOwnSearch(() => fail(block))]);
  const drawn = await changed?.();
  const hasDrawnList = typeof drawn === 'object' && drawn.height > CHOICE.height;
  const isClosed = isList ? (await locator.refresh(await front(), field))?.expanded !== true : !!changed;
  return isClosed && !hasDrawnList ? [OPEN_LIST, byKey] : byOwnSearch(byWords);
}

/** Throws where the list is seen to hold something else. */
async function readChoice(
  window: Window,
  control: Element,
  label: string,
  fields: FieldReader,
  others: string[] = [],
): Promise<ReadBack> {
  const { text } = fields;
  const { ref, role } = control;
  const isOther = (value = ''): boolean =>
    fold(value) !== fold(label) && others.some((each) => fold(each) === fold(value));
  const isChosen = (now: Element | undefined): boolean =>
    role === 'option'
      ? !!(now?.selected ?? now?.checked)
      : control.value !== undefined && isSame(now?.value, label) && !isOther(now?.value);
  const tells = role === 'option' || control.value !== undefined;
  const now = ref && tells ? await fields.until(() => text.refresh(window, ref), isChosen) : undefined;
  if (now && isChosen(now)) return 'exact';
  // A field may show its choice beside it, and stay empty.
  if (now && (role !== 'field' || now.value)) {
    if (role === 'option' || now.value === control.value || isOther(now.value)) {
      const state = role === 'option' ? 'has not selected it' : `shows ${quote(now.value ?? '')}`;
      throw new Blocked('no-effect', `${quote(label)} was clicked, and the list ${state}.`);
    }
    text.screen.progress.notes.add(`The list now shows ${quote(now.value ?? '')}.`);
    return 'reshaped';
  }
  const shown = await wordsIn(window, control.box, fields);
  // OCR reads a list's arrow as a letter.
  return shown.some((words) => [words, words.replace(/ [v~˅]$/i, '')].some((each) => isSame(each, label)))
    ? 'exact'
    : 'unknown';
}

const isSame = (value: string | undefined, label: string): boolean =>
  !!value && [value, ...value.split(', ')].some((each) => fold(each) === fold(label));

/** What a closed list shows. One that is still open would show the option too, and gives nothing. */
async function wordsIn(window: Window, box: Rect, fields: FieldReader): Promise<string[]> {
  const { text } = fields;
  if ((await text.screen.popupsOf(window)).length > 0) return [];
  const { elements = [] } = (await text.best(window, false)) ?? {};
  const inside = elements.filter((each) => each.role !== 'option' && each.visible && contains(box, centre(each.box)));
  return inside.some(isProse) ? inside.map((each) => each.text) : fields.linesIn(window, box);
}
