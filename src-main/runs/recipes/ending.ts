// The conditions by which a play checks that it has ended as its recording did. Each has to hold with other inputs too.
import type { Condition } from '../../../src-shared/protocol/requests.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import type { Ending, ShownStep } from '../../../src-shared/recording.ts';
import { kindOfApp } from '../../supervisor/risk/app-kinds.ts';
import { fold } from '../../vision/text/fold.ts';
import { isLasting } from './expectations.ts';
import type { Inputs } from './inputs.ts';

const BETWEEN_PARTS = /\s[-–—|·»:]+\s|:\s|[[\]()]/;

export function conditionsOf(
  { window, echoed, gone }: Ending,
  last: Pick<ShownStep, 'step' | 'spot'>,
  inputs: Inputs,
): Condition[] {
  const title = (sends(last.step) && newPartOfPage(window, last.spot?.window, inputs)) || appInTitle(window, inputs);
  const text = echoed && inputs.placeholderOf(echoed);
  const away = gone && (inputs.placeholderOf(gone) ?? (isLasting(gone, inputs) && gone));
  return [title && { title }, text && { text }, away && { gone: away }].filter((each) => !!each) as Condition[];
}

const sends = (step: ShownStep['step']): boolean =>
  step.action === 'key'
    ? step.key === 'return'
    : step.action === 'click' && !!step.at && 'text' in step.at && step.at.role === 'button';

/** A site names the page that answers a form, and gives a page of errors another name. */
function newPartOfPage(window: WindowName, before: WindowName | undefined, inputs: Inputs): string | undefined {
  if (kindOfApp(window) !== 'browser' || before?.id !== window.id) return undefined;
  return window.title
    .split(BETWEEN_PARTS)
    .map((part) => part.trim())
    .find((part) => /^[\p{L} ]{2,}$/u.test(part) && !before.title.includes(part) && isLasting(part, inputs));
}

/** A dialog that has come up in its place, with a question or an error, seldom has this in its title. */
function appInTitle({ app, title }: WindowName, inputs: Inputs): string | undefined {
  const last = title.split(/\s[-–—]\s/).at(-1)!;
  const isApp = last !== title && last.split(' ').some((word) => word.length > 3 && fold(app).includes(fold(word)));
  return isApp ? inputs.written(last) : undefined;
}
