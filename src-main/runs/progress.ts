import type { SupervisorEvent, TaskInfo } from '../../src-shared/events.ts';
import type { RunHappening } from '../../src-shared/runs.ts';
import { advance, type Timeline } from '../../src-shared/timeline.ts';

/** How many of the latest steps, and of the latest things said, a recap holds. */
const RECAP_LINES = 200;

const SPEAKERS = {
  words: 'The model said',
  question: 'The model asked',
  reply: 'The user replied',
  note: 'The user left a note',
};

/** What a run has done so far, by the supervisor's account and not by the model's. */
export class Progress {
  /** The person has said no to something, or has confirmed a step that cannot be undone. */
  mustNotRepeat = false;
  /** Where the hands-off notice stands, until the task operates again. */
  handsOff?: 'open' | 'continued' | 'unanswered';
  readonly #family: Set<string>;
  readonly #alreadyDone: string | undefined;
  readonly #goal: string;
  readonly #said: { type: keyof typeof SPEAKERS; text: string }[] = [];
  #timeline: Timeline;

  constructor(task: TaskInfo, goal: string, alreadyDone?: string) {
    this.#family = new Set([task.id]);
    this.#timeline = { task, calls: [] };
    this.#goal = goal;
    this.#alreadyDone = alreadyDone;
  }

  /** True for the run's task, and for any child that its model has made. */
  owns(taskId: string | undefined): boolean {
    return taskId !== undefined && this.#family.has(taskId);
  }

  follow(event: SupervisorEvent): void {
    if (event.type === 'task-started' && this.owns(event.task.parent)) this.#family.add(event.task.id);
    if (!('taskId' in event) || !this.owns(event.taskId)) return;
    if (event.taskId === this.#timeline.task.id) this.#timeline = advance(this.#timeline, event);
    if (event.type === 'call-started') this.handsOff = undefined;
    if (event.type === 'replied' && event.result.block?.handsOff) this.handsOff = 'open';
    if (event.type === 'replied' && event.result.note) this.#said.push({ type: 'note', text: event.result.note });
    if (event.type === 'blocked' && ['denied', 'off-limits'].includes(event.reason)) this.mustNotRepeat = true;
    if (event.type === 'allowed') this.mustNotRepeat = true;
    if (event.type === 'answered') {
      if (event.answer !== 'yes' || event.prompt.kind === 'confirm') this.mustNotRepeat = true;
      if (event.prompt.kind === 'hands-off') this.handsOff = event.answer === 'yes' ? 'continued' : 'unanswered';
    }
  }

  hear(happening: RunHappening): void {
    if ('text' in happening) this.#said.push(happening);
  }

  /** Before anything has happened, this is the goal alone. The user's notes and replies, and what those answer, are never left out. */
  recap(most = RECAP_LINES): string {
    const steps = this.#timeline.calls
      .flatMap((call) => call.steps)
      .filter(({ state }) => state !== 'not-run' && state !== 'waiting')
      .map(({ step, ...result }) => JSON.stringify({ ...step, ...result }));
    const said = this.#said
      .filter(({ type }, at, all) => type !== 'words' || at >= all.length - most)
      .map(({ type, text }) => `${SPEAKERS[type]}: ${JSON.stringify(text)}`);
    const older = Math.max(0, steps.length - most);
    const leftOut = older > 0 ? `${older} earlier steps ran, and are left out here.` : [];
    const lines = [this.#alreadyDone ?? [], leftOut, steps.slice(older), said].flat();
    if (lines.length === 0) return this.#goal;
    const lead = 'This task is already under way. Look at the screen first, and do not repeat what is done. So far:';
    return [this.#goal, '', lead, ...lines].join('\n');
  }
}
