// Turns the record of a run into a recipe.
import { Document, isScalar, visit, type YAMLSeq } from 'yaml';
import type { Spot } from '../../../src-shared/events.ts';
import type { Point } from '../../../src-shared/geometry.ts';
import type { RunSummary, StoredEvent } from '../../../src-shared/history/record.ts';
import { tell, type StepEntry } from '../../../src-shared/history/story.ts';
import { plainLine } from '../../../src-shared/plain-text.ts';
import { parseChord } from '../../../src-shared/protocol/keys.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step, Target } from '../../../src-shared/protocol/requests.ts';
import { ONLY_NEW, type WindowName } from '../../../src-shared/protocol/results.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { buttonOf } from '../../supervisor/actions/action.ts';
import { carriedOver, seenToAppear } from './expectations.ts';
import type { Recipe } from './format.ts';
import { Inputs } from './inputs.ts';
import { isInCurlyQuotes } from './yaml.ts';

/** As long as a wait that names no timeout may have taken. */
const UNTIMED_MS = 6_000;
const NOTES = {
  position: 'No label was known here. This is a position in the window, so check it if the layout changes.',
  lost: 'A step is left out here: it went to no window, and its target had no label.',
  across: 'A drag or a held key is left out here: it went from one window to another, which a recipe cannot do.',
  wait: 'The run waited here for words that depend on an input. Add an expect that holds for any.',
  blocked: 'A step is left out here: it was blocked, though its input may have had an effect.',
};

export function makeRecipe(run: RunSummary, events: StoredEvent[]): string {
  const entries = tell(run, events).entries.filter((entry) => entry.type === 'step');
  const [on, ...others] = new Set(entries.filter(({ step }) => step.action !== 'wait').map(({ before }) => before.on));
  if (others.length > 0) throw new Error('That run operated several surfaces, and a recipe plays on one');
  const calls = Map.groupBy(entries, ({ taskId, call }) => `${taskId} ${call}`);
  const begun = new Map<string, number>();
  const maker = new Maker(events);
  let actedAt: number | undefined;
  for (const event of events) {
    if (event.type === 'call-started') {
      const number = (begun.get(event.taskId) ?? 0) + 1;
      begun.set(event.taskId, number);
      maker.add(calls.get(`${event.taskId} ${number}`) ?? []);
    }
    if (event.type === 'call-ended') actedAt = event.time;
    if (event.type === 'awaited' && event.on === (on ?? 'desktop'))
      maker.addWait(event, event.time - (actedAt ?? event.time));
  }
  if (!maker.hasOperated) throw new Error('That run operated nothing, so there is nothing to replay');
  return write({ name: plainLine(run.goal, 200) || 'Recipe', on }, maker);
}

class Maker {
  readonly steps: Step[] = [];
  readonly inputs = new Inputs();
  /** The comments that stand before each step, by its index. */
  readonly notes = new Map<number, string[]>();
  /** Where each step began, by task, call and index. */
  readonly #spots = new Map<string, Spot | undefined>();
  readonly #texts = new Map<string | undefined, string | undefined>();
  /** All that had been read by each frame. After a `do`, a frame's own text may be only what is new. */
  readonly #read = new Map<string | undefined, string>();
  readonly #windows = new Map<string, WindowName>();
  #front: Spot | undefined;
  hasOperated = false;

  constructor(events: StoredEvent[]) {
    const calls = new Map<string, number>();
    let read = '';
    for (const event of events) {
      if (event.type === 'call-started') calls.set(event.taskId, (calls.get(event.taskId) ?? 0) + 1);
      if (event.type === 'step-started') {
        const key = `${event.taskId} ${calls.get(event.taskId)} ${event.index}`;
        if (!this.#spots.has(key)) this.#spots.set(key, event.spot);
        if (event.spot)
          this.#windows.set(event.spot.window.id, { ...event.spot.window, ...(event.spot.inDialog && { app: '' }) });
      }
      if (event.type === 'replied') {
        const { frameId, text } = event.result;
        if (text !== undefined) read = text.startsWith(ONLY_NEW) ? `${read}\n${text}` : text;
        this.#texts.set(frameId, text);
        this.#read.set(frameId, read);
        for (const window of event.result.windows ?? [])
          if (!this.#windows.has(window.id)) this.#windows.set(window.id, window);
      }
    }
  }

  add(call: StepEntry[]): void {
    const first = this.steps.length;
    const worked = call.filter(({ state, step }) => state === 'verified' || (state === 'sent' && !step.expect));
    const kept: Step[] = [];
    for (const gesture of gesturesIn(worked)) {
      const spots = gesture.map(({ taskId, call: number, index }) => this.#spots.get(`${taskId} ${number} ${index}`));
      if (isAcross(gesture, spots)) {
        this.#note(NOTES.across);
        // Whichever window that left in front, a replay has to ask for the next one.
        this.#front = undefined;
        continue;
      }
      gesture.forEach(({ step }, index) =>
        this.#addStep(step === call[0]!.step ? replayable(step) : step, spots[index], index > 0),
      );
      kept.push(...gesture.map(({ step }) => step));
    }
    this.hasOperated ||= this.steps.slice(first).some(({ action }) => action !== 'wait');
    if (kept.length === call.length && this.steps.length > first) this.#expectChange(call);
    if (call.some((entry) => !worked.includes(entry) && entry.state !== 'not-run')) this.#note(NOTES.blocked);
    this.#release(kept);
  }

  /** `tookMs` counts from the last input. The model's thinking was part of that wait, and a replay does not think. */
  addWait({ until, timeoutMs, window }: Extract<StoredEvent, { type: 'awaited' }>, tookMs: number): void {
    // Before the first step, any window may be in front.
    if (!window && this.steps.length === 0) return;
    const patience = Math.min(LIMITS.waitMs, Math.max(timeoutMs, 2_000 * Math.ceil(tookMs / 1_000)));
    const isFront = window?.id === this.#front?.window.id;
    this.#addStep(
      replayable({ action: 'wait', expect: until, timeoutMs: patience }, tookMs),
      window && !isFront ? { window, inDialog: false } : undefined,
    );
  }

  /** No window can be brought forward while a key or a button `isHeld`. */
  #addStep(given: Step, spot: Spot | undefined, isHeld = false): void {
    if (given.action === 'wait' && !given.expect && given.ms === 0) return;
    if (spot && !isHeld) {
      if (given.action !== 'focus') this.#bringForward(spot);
      this.#front = spot;
    }
    const step = this.#portable(given, spot);
    if (!step) return this.#note(NOTES.lost);
    const expect = given.expect && carriedOver(given.expect, this.inputs);
    const isOnlyWaiting = given.action === 'wait' && given.expect && !expect;
    if (isOnlyWaiting) this.#note(NOTES.wait);
    this.steps.push(isOnlyWaiting ? { action: 'wait' } : { ...step, expect });
  }

  #portable(step: Step, spot: Spot | undefined): Step | undefined {
    const { inputs } = this;
    if ('key' in step && step.key.includes(CONCEALED)) {
      if (step.action !== 'key') return undefined;
      // A password that was entered key by key is one input.
      const last = this.steps.at(-1);
      const continues = last?.action === 'type' && /^\{\{keys\d*\}\}$/.test(last.text);
      return continues ? this.steps.pop() : { action: 'type', text: inputs.typed(CONCEALED, 'keys') };
    }
    if (step.action === 'type') return { ...step, text: inputs.typed(step.text, spot?.label) };
    if (step.action === 'fill') {
      const at = step.at && this.#target(step.at, spot?.at, spot?.target);
      if (step.at && !at) return undefined;
      if (Array.isArray(at)) this.#note(NOTES.position);
      return { ...step, at, text: inputs.filled(step.text, at && 'text' in at ? at.text : spot?.label) };
    }
    if (step.action === 'focus') {
      const isId = spot && (step.window === spot.window.id || step.window.includes(CONCEALED));
      return { ...step, window: isId ? this.#nameOf(spot.window) : inputs.written(step.window) };
    }
    if (step.action === 'open')
      return { ...step, url: step.url && inputs.written(step.url), file: step.file && inputs.written(step.file) };
    if (step.action === 'choose') return { ...step, file: inputs.written(step.file) };
    if (step.action === 'mousedown' && this.steps.at(-1)?.action !== 'move')
      this.#addStep({ action: 'move', at: [0, 0] }, spot, true);
    if (!('at' in step) && step.action !== 'click') return step;

    const at = this.#target('at' in step ? step.at : undefined, spot?.at, spot?.target);
    const to = step.action === 'drag' ? this.#target(step.to, spot?.to) : undefined;
    if (!at || (step.action === 'drag' && !to)) return undefined;
    if ([at, to].some((target) => Array.isArray(target))) this.#note(NOTES.position);
    return { ...step, at, ...(to && { to }), ...(step.action === 'select' && { option: inputs.named(step.option) }) };
  }

  #target(given: Target | undefined, point: Point | undefined, known?: Spot['target']): Target | undefined {
    if (given && 'selector' in given) return { ...given, selector: this.inputs.written(given.selector) };
    const target = given && 'text' in given ? given : known;
    if (!target) return point && [point.x, point.y];
    return { ...target, text: this.inputs.named(target.text), near: target.near && this.inputs.named(target.near) };
  }

  /** The run found the right window in front, or clicked on it. A replay has to ask for it. */
  #bringForward({ window, inDialog }: Spot): void {
    const last = this.steps.at(-1);
    if (window.id === this.#front?.window.id || last?.action === 'open') return;
    const isSameApp = window.app === this.#front?.window.app;
    if (isSameApp && inDialog && last) {
      last.expect ??= window.title ? carriedOver({ title: window.title }, this.inputs) : undefined;
    } else if (!isSameApp || !this.#front?.inDialog) {
      this.steps.push({ action: 'focus', window: this.#nameOf(window) });
    }
  }

  /** A title changes with the document, so the app's name serves wherever it is enough. */
  #nameOf({ id, app, title }: WindowName): string {
    const hasSiblings = [...this.#windows.values()].some(
      (other) => other.app === app && other.id !== id && other.title !== title,
    );
    return this.inputs.written((hasSiblings && title.replace(/^\*/, '')) || app || title);
  }

  /** A change is seen only around a whole call, so it can be laid to one step only if the call had no other. */
  #expectChange(call: StepEntry[]): void {
    const { changes, before, after } = call.at(-1)!;
    const last = this.steps.at(-1)!;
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

  #note(note: string): void {
    this.notes.set(this.steps.length, [...(this.notes.get(this.steps.length) ?? []), note]);
  }
}

/** A call's wait for any change counted from a moment that a replay cannot find again, so it becomes a plain one. */
function replayable(step: Step, tookMs?: number): Step {
  if (step.action !== 'wait' || !step.expect || !('changed' in step.expect)) return step;
  const ms = tookMs ?? (step.ms ?? 0) + (step.timeoutMs ?? UNTIMED_MS);
  return { action: 'wait', ms: Math.min(LIMITS.waitMs, 1_000 * Math.ceil(ms / 1_000)) };
}

/** Steps from a first press to the last release. Any other step is a gesture by itself. */
function gesturesIn(entries: StepEntry[]): StepEntry[][] {
  const gestures: StepEntry[][] = [];
  const held = new Set<string>();
  for (const entry of entries) {
    const { step } = entry;
    if (held.size === 0) gestures.push([]);
    gestures.at(-1)!.push(entry);
    const names = 'key' in step ? (parseChord(step.key, 'ctrl') ?? [step.key]) : [`${buttonOf(step)} button`];
    for (const name of names) {
      if (step.action === 'keydown' || step.action === 'mousedown') held.add(name);
      if (step.action === 'keyup' || step.action === 'mouseup') held.delete(name);
    }
  }
  return gestures;
}

/** Whether the pointer leaves the window in which a gesture began. Positions count from that window alone. */
function isAcross(gesture: StepEntry[], spots: (Spot | undefined)[]): boolean {
  return gesture.some(({ step }, index) => {
    const isPointing = !('key' in step) && step.action !== 'wait';
    return spots[index]?.across || (isPointing && spots[index]?.window.id !== spots[0]?.window.id);
  });
}

/** One step a line. */
function write(head: Pick<Recipe, 'name' | 'on'>, { steps, inputs, notes }: Maker): string {
  const ordered = steps.map(({ action, expect, ...rest }) => ({ action, ...rest, expect }));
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
