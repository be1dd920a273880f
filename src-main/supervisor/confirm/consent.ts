import { isDeepStrictEqual } from 'node:util';
import { contains, distance } from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import type { Effect } from '../risk/effect.ts';
import { isEditing } from '../risk/recent-input.ts';
import type { Confirmed } from './own-dialog.ts';

/** A click this near to a denied one, on something that cannot be read, is taken for the same target. */
const NEAR = 40;
const SPARE_MS = 60_000;

/** The Confirm answers that outlast a call. */
export class Consent {
  /** The task's latest input, if the person confirmed it. */
  last: Confirmed | undefined;
  readonly #denied: Effect[] = [];
  #spare: { effect: Effect; until: number } | undefined;

  deny(effect: Effect): void {
    this.#denied.push(effect);
  }

  /** Whatever risk the model declares this time. */
  isDenied(effect: Effect): boolean {
    return this.#denied.some((denied) => isSameTarget(denied, effect));
  }

  /** Asking closes an open menu, so a yes to a menu item holds while the model opens the menu again. */
  keepUnused(effect: Effect, now: number): void {
    if (effect.inMenu && effect.label) this.#spare = { effect, until: now + SPARE_MS };
  }

  /** Uses up a kept yes, if there is one for this. */
  takeUnused(effect: Effect, now: number): boolean {
    const fits = this.#spare !== undefined && now < this.#spare.until && isSameEffect(this.#spare.effect, effect);
    if (fits) this.#spare = undefined;
    return fits;
  }
}

function isSameTarget(denied: Effect, now: Effect): boolean {
  // The file that was refused may still be selected there.
  if (denied.file && now.acceptsUnseenFile) return isSameWindow(denied.window, now.window);
  if (denied.file ?? now.file) return denied.file?.path === now.file?.path;
  if (!isSameWindow(denied.window, now.window)) return false;
  // One OK stands for many things.
  const answersAnother = now.question === undefined ? !now.risk : now.question !== denied.question;
  if (denied.question !== undefined && answersAnother) return false;
  if (entersAgain(denied, now)) return true;
  if (denied.operation !== now.operation || (denied.operation === 'press' && denied.inMenu !== now.inMenu)) {
    return isAnotherRoute(denied, now) || (denied.operation === now.operation && isSameControl(denied, now));
  }
  if (denied.operation === 'press' || denied.point !== undefined) return isSameControl(denied, now);
  if (now.risk) return isDeepStrictEqual(contentOf(denied), contentOf(now)) || isAnotherRoute(denied, now);
  if (now.field !== denied.field && staysInField(now)) return false;
  // What follows a Tab is known only of a step that asks.
  return throughTab(denied.text) === throughTab(now.text);
}

/** A Return whose risk only the model declared must not pass by being spelt another way. */
const entersAgain = (denied: Effect, now: Effect): boolean =>
  denied.enters === true &&
  now.enters === true &&
  (!now.risk || now.risk === 'unknown') &&
  now.field === denied.field &&
  now.label === denied.label &&
  now.window?.title === denied.window?.title;

/** Any other key reaches the whole form or window, whichever field it is pressed in. */
const staysInField = ({ operation, field }: Effect): boolean =>
  operation === 'return' ? field === 'search' : field !== undefined && isEditing(operation.replace(/ctrl|cmd/, 'mod'));

const throughTab = (text: string | undefined): string | undefined => text?.replace(/\t.*/s, '\t');

/** A dialog that is opened again is a new window. */
const isSameWindow = (a: Window | undefined, b: Window | undefined): boolean =>
  a?.id === b?.id || (a?.kind === 'dialog' && b?.kind === 'dialog' && a.pid === b.pid && a.title === b.title);

function isSameControl(a: Effect, b: Effect): boolean {
  if (a.label && b.label && fold(a.label) === fold(b.label)) return true;
  if (!b.point) return false;
  if (a.label && b.label) return b.risk !== undefined && a.box !== undefined && contains(a.box, b.point);
  return (!!a.point && distance(a.point, b.point) <= NEAR) || (a.box !== undefined && contains(a.box, b.point));
}

/** Another route to the same end, as Return is to a Send button, or the Delete key to a menu's Delete. */
function isAnotherRoute(a: Effect, b: Effect): boolean {
  if (!b.risk || a.risk !== b.risk) return false;
  // Two steps of the kind `other` or `unknown` may have nothing else in common.
  const isSameQuestion = a.question !== undefined && a.question === b.question;
  const [before, now] = [contentOf(a), contentOf(b)];
  if (before.length === 0 || now.length === 0) return !['other', 'unknown'].includes(b.risk) || isSameQuestion;
  return isWithin(before, now) || isWithin(now, before);
}

/** A paste is known by what it brings, whatever stands on the line before it. */
const contentOf = ({ text, outcome }: Effect): string[] =>
  [outcome?.isPasted ? undefined : text, ...(outcome?.fields ?? []).map(({ value }) => value)]
    .filter((part) => part !== undefined)
    .map(fold);

const isWithin = (parts: string[], whole: string[]): boolean =>
  parts.every((part) => whole.some((other) => other.includes(part)));

/** Whether a yes to `a` is a yes to `b`. */
export const isSameEffect = (a: Effect, b: Effect): boolean =>
  a.operation === b.operation &&
  a.window?.id === b.window?.id &&
  a.window?.title === b.window?.title &&
  a.label === b.label &&
  a.question === b.question &&
  a.text === b.text &&
  isDeepStrictEqual(a.file, b.file) &&
  isDeepStrictEqual(a.outcome, b.outcome);

/** Whether the Return that ends a text still does what the person was told when they said yes to that text. */
export const isSameReturn = (promised: Effect, now: Effect): boolean =>
  now.risk === promised.risk &&
  now.window?.id === promised.window?.id &&
  now.label === promised.label &&
  now.question === promised.question &&
  isDeepStrictEqual(now.outcome, promised.outcome);
