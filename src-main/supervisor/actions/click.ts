import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { disturbanceOfPress } from '../background/disturbing.ts';
import { isInPage } from '../background/readers-behind.ts';
import { Blocked, needsForeground, quote } from '../blocked.ts';
import type { FieldReader } from '../fields/field-reader.ts';
import { nameOfElement } from '../screen/render.ts';
import { closest, isSameNode } from '../screen/tree.ts';
import { CONDITION_MS } from '../verify/conditions.ts';
import type { ReadBack } from '../verify/read-back.ts';
import { buttonOf, type Action, type Behind, type StepOf } from './action.ts';
import { requireButtonUp } from './drag.ts';

/** A second click on one of these leaves things as the first would have. */
const SAME_TWICE = ['tab', 'field', 'menu', 'select'];
/** The first click on one of these may put something else under the pointer. */
const COMMANDS = ['button', 'link', 'menuitem'];
/** A key of a keypad brings nothing up. */
const KEYPAD = /^[\d.+\-*/×÷−=]$/;

export const click: Action<StepOf<'click'>> = {
  check: requireButtonUp,
  resolve: async ({ at }, locator, moment) => ({ at: await locator.aim(at, moment) }),
  operation: ({ step }) => ({ kind: 'press', button: buttonOf(step), count: step.count }),

  /** Two clicks on Pay are two payments. */
  split({ step }, { kind, coversWholeStep }) {
    if (kind === 'safe' || coversWholeStep || !step.count || step.count === 1) return { now: step };
    return { now: { ...step, count: 1 }, rest: { ...step, count: step.count === 3 ? 2 : 1 } };
  },

  hovers: true,
  async dispatch({ step, at }, { pointer }, { verdict, recheck }) {
    const isCommand = COMMANDS.includes(verdict.control?.role ?? '');
    // A command acts on each press by itself, and a click that is not safe may be the rest of a double click that was split.
    const staysSingle = verdict.kind === 'safe' && !isCommand;
    if (staysSingle && (await pointer.outwaitDoubleClick(at!, buttonOf(step)))) await recheck();
    for (let nth = 1; nth <= (step.count ?? 1); nth++) {
      if (nth > 1 && isCommand) await recheck();
      await pointer.press(at!, buttonOf(step), nth);
      await pointer.release(buttonOf(step));
    }
  },

  mayRepeat({ step: { retry, timeoutMs = CONDITION_MS }, at }) {
    const { role = '', hasPopup } = at?.element ?? {};
    // A wait cut shorter than usual cannot tell a dead control from a slow one.
    return retry ?? ((hasPopup || SAME_TWICE.includes(role)) && timeoutMs >= CONDITION_MS);
  },

  behind: clickBehind,
};

/** A click in the background is what the control offers for it. A menu stays closed, and its items are read out. */
function clickBehind({ driver, finder }: Behind): Partial<Action<StepOf<'click'>>> {
  const cannot = (control: Element): Blocked =>
    needsForeground(`${quote(nameOfElement(control))} takes only a real click.`);

  /** Qt calls the title of a menu an item. A page draws its own menus, and only its `select` opens a window. */
  async function holdsItems(window: Window, control: Element): Promise<boolean> {
    const mayHold = control.role === 'select' || (['menu', 'menuitem'].includes(control.role) && !isInPage(control));
    return mayHold && (await driver.itemsOf(window, control.ref)).length > 0;
  }

  async function focus(window: Window, field: Element, fields: FieldReader): Promise<ReadBack> {
    const ref = field.ref!;
    const isThere = (now: Element | undefined): boolean => !!now?.focused && isSameNode(now, field);
    driver.closeMenu();
    driver.standIn(window, undefined);
    if (await driver.act(window, { kind: 'focus', ref })) {
      return isThere(await fields.until(() => fields.text.focused(window), isThere)) ? 'exact' : 'unknown';
    }
    if (field.can?.includes('setText')) driver.standIn(window, field);
    else if (!isThere(await fields.text.focused(window))) throw cannot(field);
    return 'unknown';
  }

  return {
    resolve: ({ at }, _locator, moment) => finder.aim(at, moment),

    async reach({ step, at, item }) {
      if (buttonOf(step) !== 'left' || (step.count ?? 1) > 1)
        throw needsForeground('Only a single left click has an element action.');
      const window = at!.window!;
      const control = item ?? (await finder.controlAt(at!));
      if (control.disabled) throw new Blocked('not-found', `${quote(nameOfElement(control))} is disabled.`);
      if ((!item || item.role === 'menu') && (await holdsItems(window, control)))
        return { control: { ...control, expanded: true, can: [] } };
      const opensMenu = (control.hasPopup || control.role === 'menu') && control.role !== 'field' && !isInPage(control);
      if (opensMenu || !(takesFocus(control) || control.can?.some((kind) => kind === 'press' || kind === 'select')))
        throw cannot(control);
      return (await driver.awaitLeave(disturbanceOfPress(control, window))) ? 'again' : { control };
    },

    async dispatch(act, _drivers, { fields }) {
      const [window, control, ref, { item }] = [act.at!.window!, act.control!, act.control!.ref!, act];
      if (takesFocus(control)) return { seen: await focus(window, control, fields) };
      if (control.can!.length === 0) return driver.showMenu(window, ref, control.box);
      // The press may move the real focus, which then takes over from a field that stands in for it.
      if (driver.hasStandIn(window)) await fields.text.focused(window);
      const isChosen = control.can!.includes('select') && !(control.can!.includes('press') && isInPage(control));
      const isDone = item ? undefined : resultOf(control, isChosen);
      const awaitEffect = isDone
        ? undefined
        : await driver.watchForEffect(window, quote(nameOfElement(control)), disturbanceOfPress(control, window));
      const action = { kind: isChosen ? 'select' : 'press', ref } as const;
      if (!(await driver.act(window, action, () => finder.requireAsJudged(act)))) throw cannot(control);
      if (!isDone) return awaitEffect!();
      const now = await fields.until(
        () => fields.text.refresh(window, ref),
        (each) => !each || isDone(each),
      );
      if (now && !isDone(now))
        throw new Blocked(
          'no-effect',
          `The app accepted the press, and ${quote(nameOfElement(control))} is as it was.`,
        );
      return { seen: now ? 'exact' : 'unknown' };
    },

    mayOpenSomething: ({ control }) =>
      !(
        takesFocus(control!) ||
        control!.can!.length === 0 ||
        control!.role === 'checkbox' ||
        KEYPAD.test(control!.text)
      ),
    mayRepeat: ({ step }) => step.retry === true,
  };
}

const takesFocus = (control: Element): boolean =>
  control.role === 'field' ||
  control.role === 'terminal' ||
  (control.role === 'cell' && !!closest(control, 'table')?.isSheet);

/** How a control shows that it has taken a click, where it has a state for that. */
function resultOf({ role, checked }: Element, isChosen: boolean): ((now: Element) => boolean) | undefined {
  if (isChosen) return (now) => !!(now.selected ?? now.checked ?? closest(now, 'row', 'item')?.selected);
  if (role === 'radio') return (now) => now.checked === true;
  return role === 'checkbox' && checked !== undefined ? (now) => now.checked !== checked : undefined;
}
