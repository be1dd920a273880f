// A run's events, folded into what the viewer, the export and the command line show.
import type { Client, SupervisorEvent } from '../events.ts';
import type { Result, WindowName } from '../protocol/results.ts';
import type { RunResult, Usage } from '../runs.ts';
import { advance, type Aim, type CallView, type StepView, type Timeline } from '../timeline.ts';
import type { MissReason, RunSummary, StoredEvent, StoredFrame } from './record.ts';
import { splitTime, type TimeSplit } from './time.ts';

type Of<Type> = Extract<StoredEvent, { type: Type }>;

export interface StepEntry extends StepView {
  type: 'step';
  time: number;
  taskId: string;
  /** Which of its task's calls it is part of, from 1, and its place in that call, from 0. */
  call: number;
  index: number;
  stepsInCall: number;
  intent?: string;
  /** In pixels of `before`. */
  aim?: Aim;
  /** Frames are taken around a call, so all its steps share these. */
  before: StoredFrame;
  after?: StoredFrame;
  frontBefore?: WindowName;
  /** What came of the whole call is told with the last step that ran. */
  frontAfter?: WindowName;
  changes?: Result['changes'];
}

export interface LookEntry {
  type: 'look';
  time: number;
  frame: StoredFrame;
  front?: WindowName;
}

/** `next` is what the client was told. */
type BlockEntry = Of<'blocked'> & { next?: string };

export type Entry =
  | StepEntry
  | LookEntry
  | BlockEntry
  | Of<'answered' | 'allowed' | 'reconfirmed' | 'flagged' | 'words' | 'question' | 'reply' | 'retry' | 'read'>;

/** One reply that a client got. `seq` names the event that holds its exact text. */
export interface Delivery {
  seq: number;
  time: number;
  tool: 'look' | 'do';
  to: Client;
  /** It has a picture only if one went with the reply. */
  frame?: StoredFrame;
}

export interface Story {
  run: RunSummary;
  entries: Entry[];
  receipt: Delivery[];
  time: TimeSplit;
  model?: string;
  usage?: Usage;
  report?: RunResult;
  missed?: MissReason;
  /** How it ended, if it was a recipe. */
  played?: Of<'played'>;
}

/** One task of the run, as it stands after the events so far. */
interface Thread {
  /** Without its calls, which are in `views`. */
  timeline: Timeline;
  views: CallView[];
  /** The steps of each of its calls. */
  calls: StepEntry[][];
  /** The steps of the call whose reply is still to come. */
  unanswered: StepEntry[];
  block?: BlockEntry;
  frames: Map<string, { frame: StoredFrame; front?: WindowName }>;
}

export function tell(run: RunSummary, events: StoredEvent[]): Story {
  const story: Story = { run, entries: [], receipt: [], time: splitTime(events) };
  const threads = new Map<string, Thread>();
  // A step is announced again after its Confirm, and then takes its place behind that.
  const entries = new Set<Entry>();

  function follow(thread: Thread, event: Extract<StoredEvent, { taskId: string }>): void {
    // Only the steps' states are read from the timeline, so it makes no difference that its pictures are files.
    // It is handed only the call that the event is about, since copying all would make a long run take minutes to open.
    const at = event.type === 'revealed' ? event.call - 1 : thread.views.length - 1;
    thread.timeline = advance({ ...thread.timeline, calls: thread.views.slice(at, at + 1) }, event as SupervisorEvent);
    for (const view of thread.timeline.calls) thread.views[view.number - 1] = view;
    const steps = thread.calls.at(-1) ?? [];
    switch (event.type) {
      case 'frame':
        return void thread.frames.set(event.frame.id, { frame: event.frame });
      case 'call-started':
        thread.unanswered = planned(thread, event);
        return void thread.calls.push([...thread.unanswered]);
      case 'step-started': {
        const step = steps[event.index];
        if (!step) return;
        entries.delete(step);
        return void entries.add(Object.assign(step, { time: event.time, aim: thread.timeline.aim ?? step.aim }));
      }
      case 'call-ended':
        for (const step of steps) if (!entries.has(step)) entries.add(Object.assign(step, { time: event.time }));
        return;
      case 'replied':
        return replied(thread, event);
      case 'blocked':
        return void entries.add((thread.block = { ...event }));
      case 'answered':
      case 'allowed':
      case 'reconfirmed':
      case 'flagged':
      case 'read':
        return void entries.add(event);
    }
  }

  function replied(thread: Thread, { seq, time, tool, to, result, withPicture }: Of<'replied'>): void {
    const seen = thread.frames.get(result.frameId ?? '');
    const { front, changes } = result;
    if (seen) seen.front = front;
    if (thread.block && thread.block.reason === result.block?.reason) thread.block.next ??= result.block.next;
    const frame = seen && (withPicture ? seen.frame : { ...seen.frame, picture: undefined });
    story.receipt.push({ seq, time, tool, to, frame });
    if (result.block?.reason === 'waiting') return;
    const steps = tool === 'do' ? thread.unanswered.splice(0) : [];
    for (const step of steps) step.after = frame;
    const last = steps[result.steps?.findLastIndex(({ state }) => state !== 'not-run') ?? -1];
    if (last) Object.assign(last, { frontAfter: front, changes });
    if (frame && steps.length === 0) entries.add({ type: 'look', time, frame, front });
  }

  for (const event of events) {
    if (event.type === 'task-started') {
      const timeline = { task: event.task, calls: [] };
      threads.set(event.task.id, { timeline, views: [], calls: [], unanswered: [], frames: new Map() });
    } else if ('taskId' in event) {
      const thread = threads.get(event.taskId);
      if (thread) follow(thread, event);
    } else if (event.type === 'ended') {
      Object.assign(story, { report: event.result, usage: event.result, model: event.result.model });
    } else if (event.type === 'started') story.model = event.model;
    else if (event.type === 'usage') story.usage = event.usage;
    else if (event.type === 'missed') story.missed = event.reason;
    else if (event.type === 'played') story.played = event;
    else if (event.type !== 'waiting') entries.add(event);
  }

  for (const { views, calls } of threads.values()) {
    for (const step of calls.flat()) {
      const { intent, steps } = views[step.call - 1]!;
      entries.add(Object.assign(step, steps[step.index], { intent }));
      if (run.outcome !== 'running') step.state = lastState(step);
    }
  }
  return { ...story, entries: [...entries] };
}

function planned({ calls, frames }: Thread, { time, taskId, frame, steps }: Of<'call-started'>): StepEntry[] {
  const shared = {
    time,
    taskId,
    call: calls.length + 1,
    stepsInCall: steps.length,
    before: frame,
    frontBefore: frames.get(frame.id)?.front,
  };
  return steps.map((step, index) => ({ type: 'step', ...shared, index, step, state: 'waiting' }));
}

/** A step is written down before its input goes out, so one that never ended may be partly applied. */
function lastState({ state }: StepView): StepView['state'] {
  if (state === 'running') return 'unknown';
  return state === 'waiting' ? 'not-run' : state;
}

/** A frame that an entry shows. */
export interface Shot {
  frame: StoredFrame;
  aim?: Aim;
  role?: 'before' | 'after' | 'shown';
}

export function shotsOf(entry: Entry): Shot[] {
  if (entry.type === 'look') return [{ frame: entry.frame }];
  if (entry.type === 'step') {
    const before: Shot = { frame: entry.before, aim: entry.aim, role: 'before' };
    return entry.after ? [before, { frame: entry.after, role: 'after' }] : [before];
  }
  if (entry.type !== 'answered' || entry.question.kind !== 'confirm' || !entry.question.evidence.crop) return [];
  const { picture, size, point } = entry.question.evidence.crop;
  const frame = { id: `crop-${entry.seq}`, takenAt: entry.time, size, picture };
  return [{ frame, aim: point && { at: point }, role: 'shown' }];
}
