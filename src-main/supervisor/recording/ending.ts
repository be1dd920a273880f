// Looks at how a recording has ended, for the signs by which a play can tell that it has ended the same way.
import { looksLikeFile } from '../../../src-shared/plain-text.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { Ending, ShownStep, ShownTarget } from '../../../src-shared/recording.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { Window } from '../../surfaces/surface.ts';
import { hitsIn } from '../screen/hits.ts';
import type { ScreenText } from '../screen/text.ts';
import { Snapshot } from '../verify/snapshot.ts';
import type { Interpreted } from './interpret.ts';
import { holdsValue, type Log } from './log.ts';

/** An app may cut a longer value short, or write a number or a date in its own way. */
const PLAIN_WORDS = /^(?=.*\p{L}{2})\p{L}[^\n\t]{1,59}$/u;

const MOST_BUTTONS = 3;

/** Undefined where the app of the last step has no plain window in front, as when the chore has closed it. */
export async function endingOf(
  { steps, remarks, conceal }: Interpreted,
  log: Log,
  text: ScreenText,
): Promise<Ending | undefined> {
  // What was left out, or could not be made a step, has had the last word.
  if (remarks.length > 0) return undefined;
  const { scope } = text.screen;
  const front = (await text.screen.windows()).find(
    (each) => ['normal', 'dialog'].includes(each.kind) && scope.exclusionOf(each) !== 'own',
  );
  if (front?.kind !== 'normal' || scope.exclusionOf(front) || front.app !== steps.at(-1)?.spot?.window.app)
    return undefined;
  const name = scope.nameOf(front);
  return {
    window: { ...name, title: conceal(name.title) },
    echoed: await echoedIn(front, steps, log, text),
    gone: await goneFrom(front, steps, log, text),
  };
}

/** OCR is left out, since a misread letter would fail a play that has worked. */
async function echoedIn(window: Window, steps: ShownStep[], log: Log, text: ScreenText): Promise<string | undefined> {
  const { elements = [] } = (await text.best(window, false)) ?? {};
  const typedAt = log.moves.find(({ kind }) => kind === 'character')?.turn ?? Infinity;
  const added = elements.filter((each) => !holdsValue(each) && (log.firstSeen.get(each.text) ?? Infinity) >= typedAt);
  return steps
    .flatMap(({ step }) => (step.action === 'fill' && !['true', 'false'].includes(step.text) ? [step.text] : []))
    .filter((value) => PLAIN_WORDS.test(value) && !value.includes(CONCEALED))
    .find((value) => hitsIn(added, value).some(({ rank }) => rank < 2));
}

/** The button that ended the chore, the thing that it has moved or removed, or a button of its last dialog. */
async function goneFrom(window: Window, steps: ShownStep[], log: Log, text: ScreenText): Promise<string | undefined> {
  const [last, { title }] = [steps.at(-1)!, text.screen.scope.nameOf(window)];
  const button = last.spot?.window.id === window.id ? namedTarget(last.step) : undefined;
  // In another folder or on another page, it has gone whatever was done.
  const picked = steps.flatMap(({ step, spot }) => (spot?.window.title === title && pickedBy(step)) || []).at(-1);
  const ofDialog = log.dialogButtons.get(last.spot!.window.id)?.slice(-MOST_BUTTONS).toReversed() ?? [];
  // "OK" stands in "Bookings" too.
  const telling = (label = ''): string | undefined => (/\p{L}{4}|[가-힣]{2}/u.test(label) ? label : undefined);
  for (const label of [
    button?.role === 'button' ? telling(button.text) : undefined,
    picked,
    ...ofDialog.map(telling),
  ]) {
    if (!label) continue;
    const now = await Snapshot.of(text, window, label);
    if (!now.isCut && (await now.has(label, 'anywhere')) === 'no') return label;
  }
  return undefined;
}

const namedTarget = (step: Step): ShownTarget | undefined =>
  'at' in step && step.at && 'text' in step.at ? step.at : undefined;

function pickedBy(step: Step): string | undefined {
  const target = namedTarget(step);
  return target?.picks ? target[target.picks] : target && looksLikeFile(target.text) ? target.text : undefined;
}
