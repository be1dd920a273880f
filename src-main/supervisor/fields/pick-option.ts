// Finds an option in an open list, scrolling if need be, and gives the steps that press it.
import { centre, rounded } from '../../../src-shared/geometry.ts';
import type { Direction } from '../../../src-shared/protocol/requests.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Piece, StepOf } from '../actions/action.ts';
import { Blocked, quote } from '../blocked.ts';
import type { ReadElement } from '../screen/tree.ts';
import type { FieldReader } from './field-reader.ts';
import { optionsNamed, type OpenList } from './open-list.ts';

/** In points: the most that one notch scrolls, so that no row is passed over. */
const NOTCH = 130;
const MOST_PAGES = 80;
const MOST_LISTED = 40;
/** A tree tells of a scroll some time after it. */
const SCROLL_LAG_MS = 400;

export interface Picking {
  step: StepOf<'select'>;
  window: Window;
  fields: FieldReader;
  /** A reader says that the control is a list, so that its items are values and no commands. */
  isList: boolean;
  readAgain(): Promise<OpenList | undefined>;
  /** What follows the press. `others` are the labels of the options that were passed over. */
  afterPress(option: ReadElement, others: string[]): Piece[];
  /** What is done where the list has no such option, or several. */
  otherwise(block: Blocked): Piece[];
}

export function pickOption(picking: Picking, first: OpenList): Piece[] {
  const { step, window, fields, isList } = picking;
  const seen = new Map<string, ReadElement>();
  const directions: Direction[] = ['down', 'up'];
  let [name, pages, wasAsked] = [step.option, 0, false];

  const placeOf = ({ options }: OpenList): string =>
    JSON.stringify(options.map(({ text, visible }) => visible && [text, Math.round(visible.y / 4)]));

  function afterScrolling(last: OpenList): Piece {
    return async () => {
      const hasMoved = (now?: OpenList): boolean => !!now && placeOf(now) !== placeOf(last);
      const list = await fields.until(() => picking.readAgain(), hasMoved, SCROLL_LAG_MS);
      if (!list) throw new Blocked('no-effect', 'The list closed before the option was found.');
      if (!hasMoved(list)) directions.shift();
      return next(list);
    };
  }

  function next(list: OpenList): Piece[] {
    const { options, popup, view } = list;
    const on = popup ?? window;
    const scroll = (direction: Direction, distance: number): Piece[] => {
      const amount = Math.min(100, Math.max(1, Math.floor(distance / NOTCH)));
      const at = { point: rounded(centre(view)), window: on };
      return [{ step: { action: 'scroll', direction, amount }, found: { at } }, afterScrolling(list)];
    };
    for (const each of options) seen.set(each.text, each);
    const { named, isWhole } = optionsNamed(options, name);
    const mayScroll = ++pages <= MOST_PAGES && directions.length > 0;
    if (!isWhole && list.mayHaveMore && mayScroll) return scroll(directions[0]!, view.height);

    const all = list.mayHaveMore && !isWhole ? optionsNamed([...seen.values()], name).named : named;
    if (all.length === 0 || (all.length > 1 && !isWhole)) return picking.otherwise(miss(all));
    if (named.length === 0 && name !== all[0]!.text) {
      // The only option that has these words has scrolled by.
      name = all[0]!.text;
      directions.splice(0, 2, 'down', 'up');
      return next(list);
    }
    const option = named.find(({ disabled }) => !disabled);
    if (!option) return picking.otherwise(new Blocked('not-found', `${quote(all[0]!.text)} cannot be chosen.`));
    const { risk } = step;
    const others = [...seen.keys()].filter((label) => label !== option.text);
    if (option.visible) {
      const at = { point: rounded(centre(option.visible)), window: on };
      const found = { at, option: isList ? option : undefined };
      return [{ step: { action: 'click', risk }, found }, ...picking.afterPress(option, others)];
    }
    // The lists of GTK and Chromium take a press on what is out of view. Qt's only highlight it.
    const { can = [] } = option;
    if (popup && can.includes('press') && !can.includes('select'))
      return [{ step, found: { window, field: option, option } }, ...picking.afterPress(option, others)];
    if (!mayScroll) return picking.otherwise(new Blocked('not-found', `${quote(option.text)} did not come into view.`));
    if (can.includes('scrollTo') && !wasAsked) {
      wasAsked = true;
      return [() => fields.scrollTo(window, option).then(() => [afterScrolling(list)])];
    }
    const gap = centre(option.box).y - centre(view).y;
    return scroll(gap > 0 ? 'down' : 'up', Math.abs(gap));
  }

  function miss(equals: ReadElement[]): Blocked {
    const labels = (equals.length > 0 ? equals : [...seen.values()]).map(({ text }) => text);
    const more = labels.length > MOST_LISTED ? `, and ${labels.length - MOST_LISTED} more` : '';
    const listed = labels.slice(0, MOST_LISTED).map(quote).join(', ') + more;
    return equals.length > 0
      ? new Blocked('ambiguous', `Several options say ${quote(step.option)}: ${listed}.`)
      : new Blocked('not-found', `The list has no option ${quote(step.option)}. It has ${listed}.`);
  }

  return next(first);
}
