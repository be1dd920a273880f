import { contains } from '../../../src-shared/geometry.ts';
import { parseChord } from '../../../src-shared/protocol/keys.ts';
import type { Element, Role } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Blocked, invalid, needsForeground, quote } from '../blocked.ts';
import { datePartsAround } from '../fields/date-parts.ts';
import { enterBehind } from '../fields/enter-behind.ts';
import { enterCells } from '../fields/enter-cells.ts';
import { enterDate } from '../fields/enter-date.ts';
import { drawnDateAt, enterDrawnDate } from '../fields/enter-drawn-date.ts';
import { enterNumber, isNativeSpinButton, isNumber, standsAt, takesNumber } from '../fields/enter-number.ts';
import { enterText } from '../fields/enter-text.ts';
import type { FieldReader } from '../fields/field-reader.ts';
import type { Filling } from '../fields/filling.ts';
import { findControl, type Control } from '../fields/find-control.ts';
import { partsOfTick, readTick } from '../fields/tick.ts';
import type { Aim } from '../input/point-guard.ts';
import type { Locator } from '../locator/locator.ts';
import { isOnSheet, isPlainApp, isTerminal } from '../risk/apps.ts';
import { nameOfElement } from '../screen/render.ts';
import { isProse, isSameNode } from '../screen/tree.ts';
import { isHiddenInput, type ReadBack } from '../verify/read-back.ts';
import type { Action, Behind, Piece, StepOf } from './action.ts';
import { checkText } from './type.ts';

type Fill = StepOf<'fill'>;

const FILLED: Role[] = ['field', 'slider', 'cell'];
/** A click on one of these would do something, and give no field the focus. */
const PRESSED: Role[] = ['button', 'link', 'checkbox', 'radio', 'select', 'option', 'tab', 'menu', 'menuitem'];

/** A click gives the target the focus, and is judged as any other. The step itself then replaces the value. */
export const fill: Action<Fill> = {
  needsFreeHands: true,
  check: ({ step }) => ({ ...step, text: checkText(step.text) }),

  async parts(step, locator, _files, { moment, fields }) {
    if (!step.at) return replace(step, await locator.keyboard(), fields);
    const control = await findControl(step.at, FILLED, locator, moment, fields.text);
    const { aim, element } = control;
    const tick = await partsOfTick(step, control, fields);
    if (tick) return tick;
    const isKnown = element && [...FILLED, ...PRESSED, 'terminal'].includes(element.role);
    if (aim.window) requireFillable(aim.window, isKnown ? element : undefined, step.text);
    const before = aim.window && (await fields.text.focused(aim.window));
    const click: Piece = { step: { action: 'click' }, found: { at: besideArrows(control) } };
    const date = aim.window && !element && !before && (await drawnDateAt(aim.window, aim.point, step.text, fields));
    if (date) return [click, { step, found: { field: date } }];
    const byClick = [
      click,
      async () => {
        const now = await awaitFocus(control, before, locator, fields);
        if (now) return replace(step, now, fields);
        // GTK 4 tells of no focus in a search field, which takes a text without it.
        if (element?.role === 'field' && element.can?.includes('setText') && !needsFocus(element, step.text))
          return [{ step, found: { window: aim.window, field: { ...element, focused: undefined } } }];
        throw new Blocked('no-effect', 'The click gave no field the focus, so nothing was filled.');
      },
    ];
    if (element?.role !== 'slider' || !element.can?.includes('setValue')) return byClick;
    // A click would move a slider, so it comes only if the slider has not taken the value directly.
    const isSet = async (): Promise<boolean> => standsAt(await locator.refresh(aim.window!, element), step.text);
    return [
      { step: { action: 'move', at: step.at }, found: { at: aim } },
      { step, found: { field: element } },
      async () => ((await isSet()) ? [] : byClick),
    ];
  },

  resolve: (_step, locator) => locator.keyboard(),
  operation: ({ step: { text }, selected, checkbox }) => (checkbox ? undefined : { kind: 'fill', text, selected }),
  enters: ({ step }) => step.text,

  dispatch: dispatchBy(enter),
  mayOpenSomething: () => false,
  behind: fillBehind,
};

/** The middle of a spin button may be one of its arrows, or the gap before them. */
function besideArrows({ aim, element }: Control): Aim {
  const box = element && isNativeSpinButton(element) ? element.visible : undefined;
  return box ? { ...aim, point: { ...aim.point, x: Math.round(box.x + box.width / 6) } } : aim;
}

const needsFocus = (field: Element, text: string): boolean => isNativeSpinButton(field) && !takesNumber(field, text);

function dispatchBy(way: (filling: Filling) => Promise<ReadBack>): Action<Fill>['dispatch'] {
  return async (
    { step: { text, at }, window, field, checkbox },
    { keyboard, elements, clipboard },
    { fields, isPassword, mod },
  ) => {
    if (checkbox) return { seen: await readTick(window!, checkbox, text, fields) };
    requireFillable(window!, field, text);
    async function press(chord: string, times = 1): Promise<void> {
      for (let i = 0; i < times; i++) await keyboard.up(await keyboard.down(parseChord(chord, mod)!, window!));
    }
    try {
      const filling = { window: window!, field, text, isPassword, mod, keyboard, elements, clipboard, fields, press };
      return { seen: await way({ ...filling, wasClicked: !!at }) };
    } finally {
      await clipboard.giveBack();
    }
  };
}

/** No click comes first. With no target, the value goes to the field that has the focus within its window. */
function fillBehind({ driver, finder }: Behind): Partial<Action<Fill>> {
  return {
    async parts(step, locator, _files, { moment, fields }) {
      const aim = step.at && (await findControl(step.at, FILLED, locator, moment, fields.text));
      const tick = aim && (await partsOfTick(step, aim, fields));
      if (tick) return tick;
      const { window, field } = aim ? { window: aim.aim.window!, field: aim.element } : await locator.keyboard();
      requireFillable(window, field, step.text);
      if (field?.ref === undefined)
        throw needsForeground('No field can be read there, and only the pointer reaches pixels.');
      return [{ step, found: { field } }];
    },
    resolve: async () => ({ window: await finder.window() }),
    reach: async ({ window, field, checkbox }) => (checkbox ? {} : { field: await finder.asItIsNow(window!, field!) }),
    dispatch: dispatchBy((filling) => enterBehind(filling, driver)),
  };
}

async function enter(filling: Filling): Promise<ReadBack> {
  const { window, field, text, fields } = filling;
  if (field && 'ocr' in field) return enterDrawnDate(filling);
  if (isOnSheet(window, field)) return enterCells(filling);
  const parts = await datePartsAround(fields.text, window, field);
  if (parts.length > 0) return enterDate(filling, parts);
  return field && takesNumber(field, text) ? enterNumber(filling) : enterText(filling);
}

/** Where no reader says what has the focus, all is selected first: how much lights up tells a field from a document. */
async function replace(
  step: Fill,
  { window, field }: { window: Window; field?: Element },
  fields: FieldReader,
): Promise<Piece[]> {
  requireFillable(window, field, step.text);
  if (field || isOnSheet(window, field)) return [step];
  // Only the step's own click rules out that all of a document was selected already.
  const changed = step.at || !isPlainApp(window) ? await fields.watchPixels(window) : undefined;
  return [
    { step: { action: 'key', key: 'mod+a' }, found: { selectsUnseen: true } },
    async () => [{ step, found: { selected: await changed?.() } }],
  ];
}

/** Waits until the click has moved the focus, so that the text cannot go to the field that had it before. */
async function awaitFocus(
  { aim, element }: Control,
  before: Element | undefined,
  locator: Locator,
  fields: FieldReader,
): Promise<{ window: Window; field?: Element } | undefined> {
  const hasArrived = ({ field }: { field?: Element }): boolean => {
    if (!field) return !element && !before;
    if ((element && isSameNode(field, element)) || contains(field.box, aim.point)) return true;
    // A caption, or a box that opens a search, passes the focus on.
    const isNew = !before || !isSameNode(field, before);
    return field.role === 'field' && (isNew || (isHiddenInput(field) && (!element || isProse(element))));
  };
  const now = await fields.until(() => locator.keyboard(), hasArrived);
  return hasArrived(now) || (!element && !now.field) ? now : undefined;
}

/** Throws for what holds no value, or cannot hold this one. */
function requireFillable(window: Window, target: Element | undefined, text: string): void {
  if (isTerminal({ window, target })) throw new Blocked('not-found', 'A terminal is no field to fill. Use type.');
  if (!target || isOnSheet(window, target)) return;
  const name = quote(nameOfElement(target));
  const refuse = (why: string): Blocked => new Blocked('not-found', `${name} ${why}`);
  if (target.role === 'select' || target.role === 'option') throw refuse('is part of a list. Use select.');
  if (target.role === 'checkbox') throw refuse('is a checkbox. Name it in "at".');
  if (target.role !== 'field' && target.role !== 'slider') throw refuse('is no field.');
  if (target.disabled) throw refuse('cannot be edited.');
  if (target.readOnly && !target.can?.includes('setValue'))
    throw refuse('cannot be edited. If it holds a date or a choice, a click on it may open a picker.');
  if (target.role === 'slider' && !isNumber(text)) throw invalid(`${name} takes a number, such as "42".`);
  if (!target.multiline && text.includes('\n')) throw invalid(`${name} holds one line, and the text has a line break.`);
}
