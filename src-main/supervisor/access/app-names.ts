import { fold } from '../../vision/text/fold.ts';

/** A name covers an app by its first words, as "Chromium" does "Chromium Web Browser", and never by part of one. */
export const covers = (name: string, app: string): boolean =>
  app.split(' ').some((_, i, words) => fold(words.slice(0, i + 1).join('')) === fold(name));

/** Whether `inner` names nothing beyond `outer`. No list means everything. */
export function isWithin(inner: string[] | undefined, outer: string[] | undefined, fits = covers): boolean {
  return !outer || (inner?.every((app) => outer.some((other) => fits(other, app))) ?? false);
}
