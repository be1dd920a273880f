// Turns what the supervisor says into what is kept.
import type { FrameView, Prompt, Status, SupervisorEvent } from '../../src-shared/events.ts';
import type { Recorded, StoredFrame, StoredQuestion } from '../../src-shared/history/record.ts';
import { toFile, type PictureFile } from './pictures.ts';

export interface Item {
  taskId: string;
  event: Recorded;
  picture?: PictureFile;
}

export class Intake {
  /** The root tasks that wait for the person. */
  #waiting = new Set<string>();

  take(event: SupervisorEvent): Item[] {
    switch (event.type) {
      case 'status':
        return this.#waits(event.status, event.time);
      case 'task-started':
        return [{ taskId: event.task.id, event }];
      case 'frame':
      case 'call-started': {
        const { frame, picture } = splitFrame(event.frame);
        return [{ taskId: event.taskId, event: { ...event, frame }, picture }];
      }
      case 'answered': {
        const { prompt, ...rest } = event;
        const { question, picture } = splitPrompt(prompt);
        const scope = { apps: prompt.task.apps, displays: prompt.task.displays, sites: prompt.task.sites };
        return [{ taskId: event.taskId, event: { ...rest, question, scope, on: prompt.surface }, picture }];
      }
      default:
        return [{ taskId: event.taskId, event }];
    }
  }

  #waits({ tasks, paused, prompt }: Status, time: number): Item[] {
    const rootOf = (id: string): string => {
      const parent = tasks.find((task) => task.id === id)?.parent;
      return parent ? rootOf(parent) : id;
    };
    const held = paused ? tasks : prompt ? [prompt.task] : [];
    const [before, now] = [this.#waiting, new Set(held.map(({ id }) => rootOf(id)))];
    this.#waiting = now;
    return [...before.symmetricDifference(now)].map((taskId) => ({
      taskId,
      event: { type: 'waiting', waiting: now.has(taskId), time },
    }));
  }
}

function splitFrame(view: FrameView): { frame: StoredFrame; picture?: PictureFile } {
  const picture = view.picture && toFile(view.picture);
  return { frame: { ...view, picture: picture?.stored }, picture };
}

function splitPrompt(prompt: Prompt): { question: StoredQuestion; picture?: PictureFile } {
  const { id: _id, task: _task, surface: _surface, background: _background, ...question } = prompt;
  // Which apps were open is no part of a task that was never allowed to see them.
  if (question.kind === 'view') return { question: { kind: 'view' } };
  // A row's values are stored as its steps enter them, where a password among them is known for one.
  if (question.kind === 'row')
    return {
      question: {
        ...question,
        table: { columns: [], rows: question.table.rows.map(({ number }) => ({ number, values: [] })) },
      },
    };
  if (question.kind !== 'confirm') return { question };
  delete question.rows;
  delete question.subject;
  const { crop, ...evidence } = question.evidence;
  if (!crop) return { question: { ...question, evidence } };
  const picture = toFile(crop.picture);
  return { question: { ...question, evidence: { ...evidence, crop: { ...crop, picture: picture.stored } } }, picture };
}
