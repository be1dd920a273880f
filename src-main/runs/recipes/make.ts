// Turns the record of a run into a recipe.
import { Document, isScalar, visit, type YAMLSeq } from 'yaml';
import type { Spot } from '../../../src-shared/events.ts';
import type { Point } from '../../../src-shared/geometry.ts';
import type { RunSummary, StoredEvent } from '../../../src-shared/history/record.ts';
import { tell, type StepEntry } from '../../../src-shared/history/story.ts';
import type { Language } from '../../../src-shared/messages/index.ts';
import { madeRecipes, type MadeWords } from '../../../src-shared/messages/made-recipes.ts';
import { looksLikeFile, plainLine } from '../../../src-shared/plain-text.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import {
  TEXT_AREA,
  type Condition,
  type Step,
  type Target,
  type TextTarget,
} from '../../../src-shared/protocol/requests.ts';
import { ONLY_NEW, type Result } from '../../../src-shared/protocol/results.ts';
import { isDoStep, namesTick, type ReadStep } from '../../../src-shared/recipe-steps.ts';
import type { NewRow, Shown, ShownStep, ShownTarget } from '../../../src-shared/recording.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { isTabOfTextFile } from '../../supervisor/access/document-names.ts';
import { MENU_CLOSED } from '../../supervisor/blocked.ts';
import { conditionsOf } from './ending.ts';
import { carriedOver, seenToAppear } from './expectations.ts';
import type { Recipe } from './format.ts';
import { Inputs } from './inputs.ts';
import { MadeWindows } from './made-windows.ts';
import { menuOpenedAt } from './menus.ts';
import { inNewRow, requireHeading } from './new-row.ts';
import { asFound, asTick, gesturesIn, isAcross, replayable } from './run-steps.ts';
import { isInCurlyQuotes } from './yaml.ts';

const ADDRESS = /^\$?[a-z]{1,3}\$?\d+$/i;

export function makeRecipe(run: RunSummary, events: StoredEvent[], language: Language = 'en'): string {
  const entries = tell(run, events).entries.filter((entry) => entry.type === 'step');
  const [on, ...others] = new Set(entries.filter(({ step }) => step.action !== 'wait').map(({ before }) => before.on));
  if (others.length > 0) throw new Error('That run operated several surfaces, and a recipe plays on one');
  const calls = Map.groupBy(entries, ({ taskId, call }) => `${taskId} ${call}`);
  const begun = new Map<string, number>();
  const maker = new Maker(events, language);
  let actedAt: number | undefined;
  for (const event of events) {
    if (event.type === 'call-started') {
      const number = (begun.get(event.taskId) ?? 0) + 1;
      begun.set(event.taskId, number);
      maker.add(calls.get(`${event.taskId} ${number}`) ?? []);
    }
    if (event.type === 'replied') maker.noteResult(event.result);
    if (event.type === 'read') maker.addRead(event);
    if (event.type === 'call-ended') actedAt = event.time;
    if (event.type === 'awaited' && event.on === (on ?? 'desktop'))
      maker.addWait(event, event.time - (actedAt ?? event.time));
  }
  if (!maker.hasOperated) throw new Error('That run operated nothing, so there is nothing to replay');
  return write({ name: plainLine(run.goal, 200) || madeRecipes[language].name, on }, maker);
}

type Noted = Omit<ShownStep, 'remarks'> & { notes: string[] };

/** The same for steps that the person has shown. Each comes with its own comments, and `notes` follow the last. */
export function makeShownRecipe(
  name: string,
  { steps, notes, windows, ending }: Pick<Shown, 'windows' | 'ending'> & { steps: Noted[]; notes: string[] },
  language: Language,
): string {
  const maker = new Maker([], language);
  maker.noteResult({ status: 'ok', front: windows[0], windows });
  for (const each of steps) maker.addShown(each);
  if (notes.length > 0) maker.notes.set(maker.steps.length, notes);
  if (ending) maker.addEnding(conditionsOf(ending, steps.at(-1)!, maker.inputs));
  return write({ name }, maker);
}

class Maker {
  readonly steps: (Step | ReadStep)[] = [];
  readonly inputs: Inputs;
  readonly #words: MadeWords;
  /** The comments that stand before each step, by its index. */
  readonly notes = new Map<number, string[]>();
  /** Where each step began, by task, call and index. */
  readonly #spots = new Map<string, Spot | undefined>();
  readonly #texts = new Map<string | undefined, string | undefined>();
  /** All that had been read by each frame. After a `do`, a frame's own text may be only what is new. */
  readonly #read = new Map<string | undefined, string>();
  readonly #windows: MadeWindows;
  /** The new row of a sheet that the last such step was in, and the output that holds its number. */
  #row: { key: string; name: string; read: ReadStep } | undefined;
  hasOperated = false;

  constructor(events: StoredEvent[], language: Language) {
    this.#words = madeRecipes[language];
    this.inputs = new Inputs(this.#words.names);
    this.#windows = new MadeWindows(this.inputs);
    const calls = new Map<string, number>();
    let read = '';
    for (const event of events) {
      if (event.type === 'call-started') calls.set(event.taskId, (calls.get(event.taskId) ?? 0) + 1);
      if (event.type === 'step-started') {
        const key = `${event.taskId} ${calls.get(event.taskId)} ${event.index}`;
        if (!this.#spots.has(key)) this.#spots.set(key, event.spot);
        if (event.spot?.inDialog) this.#windows.dialogs.add(event.spot.window.id);
      }
      if (event.type === 'replied') {
        const { frameId, text } = event.result;
        if (text !== undefined) read = text.startsWith(ONLY_NEW) ? `${read}\n${text}` : text;
        this.#texts.set(frameId, text);
        this.#read.set(frameId, read);
      }
    }
  }

  noteResult({ front, windows = [], block }: Result): void {
    if (front) this.#windows.open = new Map([front, ...windows].map((window) => [window.id, window]));
    // The run opened the menu a second time after its Confirm, which the player does by itself.
    const opened = block?.next.startsWith(MENU_CLOSED) ? menuOpenedAt(this.steps, this.steps.length) : undefined;
    if (opened !== undefined) this.steps.length = opened;
  }

  addRead({ step, name, value }: Extract<StoredEvent, { type: 'read' }>): void {
    const { at } = step;
    this.steps.push({ ...step, at: 'text' in at ? this.#withInputs(at) : at });
    this.inputs.noteRead(name, value);
    this.hasOperated = true;
  }

  add(call: StepEntry[]): void {
    const first = this.steps.length;
    const worked = call.filter(({ state, step }) => state === 'verified' || (state === 'sent' && !step.expect));
    const kept: Step[] = [];
    for (const gesture of gesturesIn(worked)) {
      const spots = gesture.map(({ taskId, call: number, index }) => this.#spots.get(`${taskId} ${number} ${index}`));
      if (isAcross(gesture, spots)) {
        this.#note('across');
        // Whichever window that left in front, a replay has to ask for the next one.
        this.#windows.front = undefined;
        continue;
      }
      gesture.forEach(({ step, label }, index) =>
        this.#addStep(
          asTick(
            asFound(step === call[0]!.step ? replayable(step) : step, spots[index], label),
            index === 0 ? spots[0] : undefined,
          ),
          spots[index],
          index > 0,
        ),
      );
      kept.push(...gesture.map(({ step }) => step));
    }
    this.hasOperated ||= this.steps.slice(first).some(({ action }) => action !== 'wait');
    if (kept.length === call.length && this.steps.length > first) this.#expectChange(call);
    if (call.some((entry) => !worked.includes(entry) && entry.state !== 'not-run')) this.#note('blocked');
    this.#release(kept);
  }

  addShown({ step, spot, newRow, notes }: Noted): void {
    if (spot?.inDialog) this.#windows.dialogs.add(spot.window.id);
    if (spot && newRow) this.#addInNewRow(step, spot, newRow);
    else this.#addStep(step, spot);
    if (notes.length > 0) this.notes.set(this.steps.length - 1, notes);
  }

  addEnding(conditions: Condition[]): void {
    if (conditions.length > 0) this.#note('ending');
    for (const expect of conditions) this.steps.push({ action: 'wait', expect });
  }

  /** Its value is an input that is named after its column. A formula is the same in each row, and so no input. */
  #addInNewRow(step: Step, spot: Spot, { headings, number, heading, isFirst }: NewRow): void {
    this.#enter(spot, true);
    const key = `${spot.window.id} ${headings} ${number}`;
    if (this.#row?.key !== key) {
      const name = this.#row?.name ?? this.inputs.reserve(this.#words.names.row);
      const read: ReadStep = { action: 'read', at: { text: headings, role: 'cell' }, nextRow: true, into: name };
      this.#row = { key, name, read };
      this.steps.push(read);
    }
    requireHeading(this.#row.read, step, heading);
    const textOf = (text: string): string =>
      text.startsWith('=')
        ? this.inputs.written(text)
        : this.inputs.filled(text, heading ?? labelOf((step as { at?: Target }).at, spot));
    const filled = step.action === 'fill' ? { ...step, text: textOf(step.text) } : step;
    this.steps.push(inNewRow(filled, this.#row.name, number, isFirst));
  }

  #enter(spot: Spot, mustAsk: boolean): void {
    const focus = mustAsk && this.#windows.bringForward(spot, this.steps.findLast(isDoStep));
    if (focus) this.steps.push(focus);
    this.#windows.front = spot;
    this.#windows.open.set(spot.window.id, spot.window);
  }

  /** `tookMs` counts from the last input. The model's thinking was part of that wait, and a replay does not think. */
  addWait({ until, timeoutMs, window }: Extract<StoredEvent, { type: 'awaited' }>, tookMs: number): void {
    // Before the first step, any window may be in front.
    if (!window && this.steps.length === 0) return;
    const patience = Math.min(LIMITS.waitMs, Math.max(timeoutMs, 2_000 * Math.ceil(tookMs / 1_000)));
    const isFront = window?.id === this.#windows.front?.window.id;
    this.#addStep(
      replayable({ action: 'wait', expect: until, timeoutMs: patience }, tookMs),
      window && !isFront ? { window, inDialog: false } : undefined,
    );
  }

  /** No window can be brought forward while a key or a button `isHeld`. */
  #addStep(given: Step, spot: Spot | undefined, isHeld = false): void {
    if (given.action === 'wait' && !given.expect && given.ms === 0) return;
    if (spot && !isHeld) this.#enter(spot, given.action !== 'focus');
    const step = this.#portable(given, spot);
    if (!step) return this.#note('lost');
    const expect = given.expect && carriedOver(given.expect, this.inputs);
    const isOnlyWaiting = given.action === 'wait' && given.expect && !expect;
    if (isOnlyWaiting) this.#note('wait');
    this.steps.push(isOnlyWaiting ? { action: 'wait' } : { ...step, expect });
  }

  #portable(step: Step, spot: Spot | undefined): Step | undefined {
    const { inputs } = this;
    if ('key' in step && step.key.includes(CONCEALED)) {
      if (step.action !== 'key') return undefined;
      // A password that was entered key by key is one input.
      const last = this.steps.at(-1);
      const continues = last?.action === 'type' && /^\{\{keys\d*\}\}$/.test(last.text);
      return continues ? (this.steps.pop() as Step) : { action: 'type', text: inputs.typed(CONCEALED, 'keys') };
    }
    if (step.action === 'type')
      return { ...step, text: inputs.typed(step.text, labelOf(undefined, spot && { ...spot, target: undefined })) };
    if (step.action === 'fill') {
      const at = step.at && this.#target(step.at, spot?.at, spot?.target);
      if (step.at && !at) return undefined;
      if (Array.isArray(at)) this.#note('position');
      const isTick = spot?.wasChecked !== undefined || namesTick(at);
      return { ...step, at, text: isTick ? step.text : inputs.filled(step.text, labelOf(step.at, spot)) };
    }
    if (step.action === 'focus') {
      const isId = spot && (step.window === spot.window.id || step.window.includes(CONCEALED));
      const isRenamed = spot && (isId || this.#windows.documentOf(spot.window));
      return { ...step, window: isRenamed ? this.#windows.nameOf(spot.window) : inputs.written(step.window) };
    }
    if (step.action === 'open')
      return { ...step, url: step.url && inputs.written(step.url), file: step.file && inputs.file(step.file) };
    if (step.action === 'choose') return { ...step, file: inputs.file(step.file) };
    if (step.action === 'mousedown' && this.steps.at(-1)?.action !== 'move')
      this.#addStep({ action: 'move', at: [0, 0] }, spot, true);
    if (!('at' in step) && step.action !== 'click') return step;

    const at = this.#target('at' in step ? step.at : undefined, spot?.at, spot?.target);
    const to = step.action === 'drag' ? this.#target(step.to, spot?.to, spot?.toTarget) : undefined;
    if (!at || (step.action === 'drag' && !to)) return undefined;
    if ([at, to].some((target) => Array.isArray(target))) this.#note('position');
    return {
      ...step,
      at,
      ...(to && { to }),
      ...(step.action === 'select' && {
        option: inputs.filled(step.option, labelOf(step.at, spot) ?? this.#words.names.choice),
      }),
    };
  }

  #target(given: Target | undefined, point: Point | undefined, known?: Spot['target']): Target | undefined {
    if (given && 'selector' in given) return { ...given, selector: this.inputs.written(given.selector) };
    const target = known ?? (given && 'text' in given ? given : undefined);
    return target ? this.#withInputs(target) : point && [point.x, point.y];
  }

  #withInputs({ picks, picksFrom, ...target }: ShownTarget): TextTarget {
    const { inputs } = this;
    const { text, role, near, in: container } = target;
    const isChosen =
      picks === 'text' ||
      (!picks && (role === 'option' || (role === 'cell' && !ADDRESS.test(text)) || looksLikeFile(text)));
    // The name of a field is the app's own, whatever has been typed.
    const isFixed = ['field', 'select', 'menu', 'cell'].includes(role ?? '');
    return {
      ...target,
      text: isChosen ? inputs.chosen(text, picksFrom) : isFixed ? inputs.written(text) : inputs.named(text),
      column: target.column && inputs.written(target.column),
      near: near && (picks === 'near' ? inputs.chosen(near, picksFrom) : inputs.named(near)),
      in: container && !isTabOfTextFile(container, this.#windows.front?.window) ? inputs.titled(container) : undefined,
    };
  }

  /** A change is seen only around a whole call, so it can be laid to one step only if the call had no other. */
  #expectChange(call: StepEntry[]): void {
    const { changes, before, after } = call.at(-1)!;
    const last = this.steps.at(-1) as Step;
    if (last.expect || !changes) return;
    const screens = { changes, before: this.#read.get(before.id) ?? '', after: this.#texts.get(after?.id) ?? '' };
    const text = seenToAppear(screens, this.inputs, call.length === 1);
    if (text === undefined) return;
    if (call.length === 1) last.expect = { text };
    else this.steps.push({ action: 'wait', expect: { text } });
  }

  /** The end of a call let go of what it held, and a recipe has no calls. */
  #release(steps: Step[]): void {
    for (const [index, step] of steps.entries()) {
      const isLeft = (action: string): boolean =>
        !steps
          .slice(index)
          .some((later) => later.action === action && ('key' in later && later.key) === ('key' in step && step.key));
      if (step.action === 'mousedown' && isLeft('mouseup')) this.steps.push({ action: 'mouseup', button: step.button });
      if (step.action === 'keydown' && step.key !== CONCEALED && isLeft('keyup'))
        this.steps.push({ action: 'keyup', key: step.key });
    }
  }

  #note(note: keyof MadeWords['notes']): void {
    this.notes.set(this.steps.length, [...(this.notes.get(this.steps.length) ?? []), this.#words.notes[note]]);
  }
}

/** What an input is named after. A document bears the name of its file, which says nothing of what is typed there. */
function labelOf(at: Target | undefined, spot: Spot | undefined): string | undefined {
  const label = at && 'text' in at ? (at.column ?? at.text) : (spot?.target?.text ?? spot?.label);
  const [file, ...app] = label?.split(' - ') ?? [];
  return label === TEXT_AREA || (app.length > 0 && spot?.window.title.startsWith(file!)) ? undefined : label;
}

/** One step a line. */
function write(head: Pick<Recipe, 'name' | 'on'>, { steps, inputs, notes }: Maker): string {
  const ordered = (steps as Step[]).map(({ action, expect, ...rest }) => ({ action, ...rest, expect }));
  const declared = [...inputs.all].map(([key, input]) => [key, input.default ?? input]);
  const document = new Document(
    { ...head, inputs: declared.length > 0 ? Object.fromEntries(declared) : undefined, steps: ordered },
    { aliasDuplicateObjects: false },
  );
  const list = document.get('steps') as YAMLSeq<YAMLSeq>;
  const comment = (index: number): string | undefined =>
    notes
      .get(index)
      ?.map((note) => ` ${note}`)
      .join('\n');
  list.items.forEach((item, index) => Object.assign(item, { flow: true, commentBefore: comment(index) }));
  list.comment = comment(steps.length);
  visit(list, (_, node) => void (isScalar(node) && String(node.value).includes('\n') && (node.type = 'QUOTE_DOUBLE')));
  visit(
    document,
    (_, node) => void (isScalar(node) && isInCurlyQuotes(String(node.value)) && (node.type = 'QUOTE_DOUBLE')),
  );
  return document.toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Infinity });
}
