// What a recipe asks of the screen between its steps: a value, or whether a condition holds. Both need View alone.
import { contains, type Point } from '../../src-shared/geometry.ts';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import type { Condition, SelectorTarget, TextTarget } from '../../src-shared/protocol/requests.ts';
import type { ReadStep } from '../../src-shared/recipe-steps.ts';
import { CONCEALED } from '../../src-shared/redact.ts';
import type { Element } from '../surfaces/reader.ts';
import type { Window } from '../surfaces/surface.ts';
import { findSpans } from '../vision/text/match.ts';
import type { Permit } from './access/permit.ts';
import { Blocked } from './blocked.ts';
import { controlOf } from './fields/find-control.ts';
import { cellUnder, HOLD_VALUES, isSecretCell } from './locator/column.ts';
import { find } from './locator/find.ts';
import { forRecipe } from './locator/search.ts';
import { namesSecret } from './redaction/secret-names.ts';
import { parseRange } from './screen/cells.ts';
import { nextRowUnder, otherHeading, type FoundRows } from './screen/next-row.ts';
import type { ScreenText } from './screen/text.ts';
import { isProse, type ReadElement } from './screen/tree.ts';
import { CONDITION_MS, watch, type Finding } from './verify/conditions.ts';

const EVERY_MS = 100;
const DOTS = /[•●∙·*]{4}|^[•●]+$/;

/** What is to be read, and the elements around it. */
interface Found {
  element: ReadElement;
  elements: Element[];
}

/** `scrub` takes the passwords that are known out of a text. */
export async function readValue(
  step: ReadStep,
  permit: Permit,
  text: ScreenText,
  scrub: (text: string) => string,
): Promise<string> {
  const { at, column, into, timeoutMs = CONDITION_MS } = step;
  let missed: Blocked | undefined;
  const found = await text.screen.progress.poll(
    timeoutMs,
    async () => {
      const window = await windowToRead(permit, text, step.window);
      const now = Array.isArray(at)
        ? await elementAt(text, window, { x: window.bounds.x + at[0], y: window.bounds.y + at[1] })
        : await elementNamed(text, window, at as TextTarget | SelectorTarget, column);
      return now instanceof Blocked ? void (missed = now) : now;
    },
    EVERY_MS,
  );
  if (!found) throw missed;
  const { element } = found;
  const heading = column ?? ('text' in at ? at.column : undefined);
  const value = valueOf(element);
  // Under a heading, the cell before it is an entry's name, unless that is the one word "Password" or the like.
  const isNamedSo =
    heading === undefined
      ? isSecretCell(element, found.elements)
      : [heading, 'text' in at && !/\s/.test(at.text) ? at.text : ''].some(namesSecret);
  const isPassword = element.password || isNamedSo || labelsOf(found).some(namesSecret);
  const isConcealed = (element.ocr || element.role === 'field') && DOTS.test(value);
  if (isPassword || isConcealed || (scrub(value) !== value && scrub(value).includes(CONCEALED)))
    throw new Blocked('off-limits', 'That holds a password, which is never read.');
  if (value.length > LIMITS.textLength)
    throw new Blocked('unreadable', `That holds over ${LIMITS.textLength} characters, which is more than can be read.`);
  permit.emit({ type: 'read', step, value, name: into });
  return value;
}

/** The number, as the sheet shows it, of the first empty row under a list's headings. */
export async function readNextRow(step: ReadStep, permit: Permit, text: ScreenText, found: FoundRows): Promise<string> {
  const headings = parseRange((step.at as TextTarget).text);
  let last: number | Blocked | undefined;
  const look = async (): Promise<boolean> => {
    const window = await windowToRead(permit, text, step.window);
    last =
      (await otherHeading(step.headings, headings, text, window)) ??
      (await nextRowUnder(headings, text, window, found));
    return typeof last === 'number';
  };
  await text.screen.progress.poll(step.timeoutMs ?? CONDITION_MS, look, EVERY_MS);
  if (typeof last !== 'number') throw last;
  const value = String(last + 1);
  permit.emit({ type: 'read', step, value, name: step.into });
  return value;
}

/** Waits up to `ms` for it to hold. Throws `unreadable` where that cannot be told, since unknown is not no. */
export async function conditionHolds(
  condition: Condition,
  ms: number,
  permit: Permit,
  text: ScreenText,
): Promise<boolean> {
  let last: Finding | undefined;
  // A text is there exactly when it has not gone, and only that watch says "unknown" of a window that is cut.
  const [asked, wanted] = 'text' in condition ? [{ gone: condition.text }, 'no'] : [condition, 'yes'];
  const holds = await text.screen.progress.poll(
    ms,
    async () => {
      const window = await windowToRead(permit, text);
      const setting = { area: window.bounds, window, proves: false, beforeEachLook: () => permit.admit('view') };
      last = await (await watch(text, asked, setting)).check();
      return last.answer === wanted;
    },
    EVERY_MS,
  );
  if (last?.answer !== 'unknown') return holds === true;
  throw new Blocked('unreadable', `Chaperone cannot tell whether the condition holds. ${last.why}`);
}

async function windowToRead(permit: Permit, { screen }: ScreenText, name?: string): Promise<Window> {
  await permit.admit('view');
  await screen.notePrivateTitles();
  const window = name === undefined ? await screen.front() : screen.scope.windowNamed(name, await screen.windows());
  if (!window) throw new Blocked('not-found', 'No window is in front.');
  screen.scope.requireAllowed(window);
  return window;
}

/** A password that has been made visible is in a plain field, which only its label or its caption gives away. */
function labelsOf({ element, elements }: Found): string[] {
  if (element.role !== 'field') return [];
  const captions = elements.filter(
    (each) => isProse(each) && namesSecret(each.text) && controlOf(each, elements, ['field']) === element,
  );
  return [element.text, ...(element.text === '' ? captions.map((each) => each.text) : [])];
}

/** A cell's value is its formula, and what it shows is its text. */
function valueOf({ role, text, value, checked }: Element): string {
  if (checked !== undefined && (role === 'checkbox' || role === 'radio')) return String(checked);
  if (role === 'cell') return text;
  return value ?? (role === 'field' ? '' : text);
}

async function elementAt(text: ScreenText, window: Window, point: Point): Promise<Found | Blocked> {
  const reading = await text.best(window, true);
  const { elements = [] } = (reading && (await text.filled(window, reading))) ?? {};
  const there = elements.filter(({ visible }) => visible && contains(visible, point));
  const element = there.findLast((each) => !isProse(each)) ?? there.at(-1);
  return element
    ? { element, elements }
    : new Blocked(reading ? 'not-found' : 'unreadable', 'Nothing could be read at that position.');
}

async function elementNamed(
  text: ScreenText,
  window: Window,
  target: TextTarget | SelectorTarget,
  column: string | undefined,
): Promise<Found | Blocked> {
  const match = await find(text, window, forRecipe(target)).catch((error: unknown) => {
    // A field and its caption say the same.
    const equals = error instanceof Blocked && error.reason === 'ambiguous' ? (error.details.found ?? []) : [];
    const role = HOLD_VALUES.find((each) => equals.some((found) => found.role === each));
    if (!role || !('text' in target) || target.role) throw error;
    return find(text, window, forRecipe({ ...target, role }));
  });
  if (match instanceof Blocked) return match;
  const { element, reading, name } = match;
  const { elements } = reading;
  if (column !== undefined) {
    const cell = cellUnder(column, element, name, reading, false);
    return cell instanceof Blocked ? cell : { element: cell, elements };
  }
  const isCaption = isProse(element) && !element.ocr && findSpans(element.text, name)[0]?.rank === 0;
  return { element: (isCaption && controlOf(element, elements, HOLD_VALUES)) || element, elements };
}
