// Works out what must change in a recipe that broke, from the steps by which a brain has finished it.
import { diffArrays } from 'diff';
import { isDeepStrictEqual } from 'node:util';
import { parseChord } from '../../../src-shared/protocol/keys.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { ChangedLine } from '../../../src-shared/recipe-edits.ts';
import { findsNextRow, isDoStep } from '../../../src-shared/recipe-steps.ts';
import type { PlayResult } from '../../../src-shared/recipes.ts';
import { mapStrings } from '../../../src-shared/redact.ts';
import { fold } from '../../vision/text/fold.ts';
import { windowNamedBy } from './calls.ts';
import { RecipeDocument } from './document.ts';
import { parseRecipe } from './format.ts';
import { inNewRow } from './new-row.ts';
import { fill, namesIn } from './values.ts';

/** A play that stopped where a brain could go on. */
export interface Broken {
  source: string;
  /** Those of its inputs, without the secret ones. */
  values: ReadonlyMap<string, string>;
  result: PlayResult;
}

export interface Finishing {
  /** The recipe that was made of the brain's run. */
  finishing: string;
  /** That run began by switching to a window. */
  hasSwitched: boolean;
}

const PAYLOADS = ['text', 'option', 'file', 'url'] as const;
type Payloads = Partial<Record<(typeof PAYLOADS)[number], string>>;

/** Undefined if nothing is to change, or it is not plain what. */
export function mendRecipe(
  { source, values: given, result }: Broken,
  { finishing, hasSwitched }: Finishing,
): string | undefined {
  const document = new RecipeDocument(source);
  const { steps, recipe } = document;
  const values = new Map([...given, ...Object.entries(result.outputs ?? {})]);
  const made = parseRecipe(finishing);
  const failed = result.block!.step - 1;
  if (!isDoStep(steps[failed]!) || made.on !== recipe.on) return undefined;

  // The steps from the first that did not run, as far as the next branch or loop.
  const ahead = document.siblingsOf(failed).filter((index) => index >= Math.min(failed, result.steps.done));
  const flow = ahead.findIndex((index) => !('action' in steps[index]!));
  const stretch = flow < 0 ? ahead : ahead.slice(0, flow);
  const isWhole = flow < 0 && document.outline.lines[failed]!.depth === 0;
  // A brain neither reads into a name nor types a secret, and it waits by looking. Those steps stay as they are.
  const old = stretch.filter((index) => {
    const step = steps[index]!;
    const isSecret = namesIn(step).some((name) => recipe.inputs[name]?.secret);
    return isDoStep(step) && !isSecret && (step.action !== 'wait' || index === failed);
  });
  const filledAt = (index: number): Step => fill(steps[index] as Step, values);

  const defaults = new Map(
    Object.entries(made.inputs).flatMap(([name, input]) => (input.secret ? [] : [[name, input.default!]])),
  );
  const taken = made.steps.filter(isDoStep).map((step) => fill(step, defaults));
  if (namesIn(taken).length > 0) return undefined;
  // A made recipe begins by asking for its window, which this one has done already.
  const [first] = taken;
  const isNamedAlready = (window: string): boolean =>
    steps.slice(0, failed).some((step) => {
      const name = isDoStep(step) && windowNamedBy(fill(step, values));
      return !!name && isNamed(window, name);
    });
  const isOwn = old[0] !== undefined && first && isSame(filledAt(old[0]), first);
  if (first?.action === 'focus' && !isOwn && (!hasSwitched || isNamedAlready(first.window))) taken.shift();

  // Its input went out, and only what it expected did not come. The brain went on from there.
  const wasSent = result.block!.reason === 'no-effect' && old[0] === failed && !!filledAt(failed).expect;
  if (wasSent && filledAt(failed).action !== 'wait' && !(taken[0] && isSame(filledAt(failed), taken[0]))) {
    document.setInStep(failed, ['expect'], undefined);
    old.shift();
  }

  const parts = diffArrays<number | Step>(old, taken, {
    comparator: (a, b) => isSame(filledAt(a as number), b as Step),
  });
  const hunks = hunksOf(parts, old);
  // Within a loop or before a branch, the brain's later steps belong to other rounds and branches.
  const wanted = isWhole ? hunks : hunks.slice(0, 1).flatMap((hunk) => bounded(hunk, filledAt));
  const rowNames = steps.filter(findsNextRow).map(({ into }) => into);
  for (const { removed, added, next } of wanted) {
    const left = [...removed];
    let last: number | undefined;
    for (const step of added) {
      // A step takes the place of the next old one of its kind, so that it stays behind a reading that it needs.
      const place = left.findIndex((index) => isOfKind(filledAt(index), step));
      const twin = place < 0 ? undefined : (last = left.splice(0, place + 1).at(-1));
      const written = rowNames.reduce(
        (each, name) => inNewRow(each, name, Number(values.get(name))),
        withPlaceholders(step, twin === undefined ? undefined : (steps[twin] as Step), values, rowNames),
      );
      const anchor = twin ?? left[0] ?? last ?? next;
      const risk = step.risk ?? riskOf(step, twin, removed, added, filledAt);
      document.insert({ ...written, risk }, anchor ?? { endOf: failed });
    }
    for (const index of removed) document.remove(index);
  }
  const mended = document.finish();
  return isDeepStrictEqual(parseRecipe(mended).steps, recipe.steps) ? undefined : mended;
}

/** `next` is the first step after it that both have. */
interface Hunk {
  removed: number[];
  added: Step[];
  next?: number;
}

function hunksOf(parts: { added: boolean; removed: boolean; value: (number | Step)[] }[], old: number[]): Hunk[] {
  const hunks: Hunk[] = [{ removed: [], added: [] }];
  const left = [...old];
  for (const { added, removed, value } of parts) {
    const hunk = hunks.at(-1)!;
    if (added) hunk.added.push(...(value as Step[]));
    else if (removed) hunk.removed.push(...left.splice(0, value.length));
    else {
      hunk.next = left.splice(0, value.length)[0];
      hunks.push({ removed: [], added: [] });
    }
  }
  return hunks.filter(({ removed, added }) => removed.length + added.length > 0);
}

/** With no common step to end it, only the broken step itself is replaced, and only by one of its kind. */
function bounded(hunk: Hunk, stepAt: (index: number) => Step): Hunk[] {
  const [[index], [step]] = [hunk.removed, hunk.added];
  if (hunk.next !== undefined) return [hunk];
  return index !== undefined && step?.action === stepAt(index).action ? [{ removed: [index], added: [step] }] : [];
}

const isNamed = (a: string, b: string): boolean => fold(a).includes(fold(b)) || fold(b).includes(fold(a));

/** A placeholder that is left in `written` stands for what a later step reads, and so for any text. */
function fits(written: string | undefined, text: string | undefined): boolean {
  if (written === undefined || text === undefined) return written === text;
  return new RegExp(
    `^${written
      .split(/\{\{.*?\}\}/)
      .map(RegExp.escape)
      .join('.*')}$`,
    's',
  ).test(text);
}

/** Whether a brain's step does what the recipe's would have. It may name its target more closely. */
function isSame(written: Step, taken: Step): boolean {
  if (written.action !== taken.action) return false;
  const ignored = ['expect', 'timeoutMs', 'risk', 'retry'];
  const [a, b] = [written, taken] as [Record<string, unknown>, Record<string, unknown>];
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].every((key) => {
    const [mine, theirs] = [a[key], b[key]];
    if (ignored.includes(key)) return true;
    if (key === 'key')
      return isDeepStrictEqual(parseChord(mine as string, 'ctrl'), parseChord(theirs as string, 'ctrl'));
    if (key === 'window') return isNamed(mine as string, theirs as string);
    if (typeof mine === 'string') return fits(mine, theirs as string);
    if (!mine || !theirs || typeof mine !== 'object' || !('text' in mine)) return isDeepStrictEqual(mine, theirs);
    const target = theirs as Record<string, unknown>;
    // Where the recipe's target was one of several, it is what the brain has added that mends it.
    const isCloser = ['near', 'in', 'nth'].some((name) => name in target && !(name in mine));
    return (
      !isCloser &&
      Object.entries(mine).every(
        ([name, said]) => name === 'exact' || fits(fold(String(said)), fold(String(target[name]))),
      )
    );
  });
}

const isOfKind = (a: Step, b: Step): boolean =>
  a.action === b.action || [a.action, b.action].sort().join() === 'fill,type';

/** A risk that the recipe declares is never lost. Where it is not plain which new step has it, each of that kind does. */
function riskOf(
  step: Step,
  twin: number | undefined,
  removed: number[],
  added: Step[],
  stepAt: (index: number) => Step,
): Step['risk'] {
  const old = removed.map(stepAt).filter((each) => isOfKind(each, step));
  const isOneToOne = twin !== undefined && old.length === added.filter((each) => isOfKind(each, step)).length;
  // A Return may do what a button did.
  const heirless = removed
    .map(stepAt)
    .find((each) => each.risk && (old.length === 0 || !added.some((other) => isOfKind(each, other))));
  const own = isOneToOne ? stepAt(twin).risk : old.find(({ risk }) => risk)?.risk;
  return own ?? (maySetOff(step) ? heirless?.risk : undefined);
}

const maySetOff = (step: Step): boolean =>
  step.action === 'type'
    ? step.text.includes('\n')
    : ['click', 'key', 'drag', 'select', 'choose', 'open'].includes(step.action);

/** Puts the recipe's inputs back where the brain has used their values. `twin` is the old step that it stands for. */
function withPlaceholders(
  step: Step,
  twin: Step | undefined,
  values: ReadonlyMap<string, string>,
  rowNames: string[],
): Step {
  const byValue = new Map(
    [...values].flatMap(([name, value]) =>
      value.trim() === '' || rowNames.includes(name) ? [] : [[value, `{{${name}}}`]],
    ),
  );
  const written = mapStrings(step, (text) => byValue.get(text) ?? text);
  const key = PAYLOADS.find((name) => name in step);
  const payloadOf = (each: Step): string | undefined => key && ({ ...each } as Payloads)[key];
  const { role } = 'at' in step && step.at && 'text' in step.at ? step.at : {};
  return {
    ...written,
    ...('key' in step && { key: step.key }),
    ...(role && 'at' in written && { at: { ...written.at, role } }),
    ...(key && twin && fits(payloadOf(fill(twin, values)), payloadOf(step)) && { [key]: payloadOf(twin) }),
  } as Step;
}

/** The steps of both, in one list. */
export function changedLines(before: string, after: string): ChangedLine[] {
  const [old, now] = [before, after].map((source) => new RecipeDocument(source).outline.lines);
  return diffArrays(old!, now!, {
    comparator: (a, b) => a.depth === b.depth && isDeepStrictEqual(a.step, b.step),
  }).flatMap(({ added, removed, value }) =>
    value.map((line): ChangedLine => ({ ...line, notes: [], change: added ? 'added' : removed ? 'removed' : 'same' })),
  );
}
