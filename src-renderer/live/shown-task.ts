import type { TaskInfo } from '../../src-shared/events.ts';
import { featured, type Timeline } from '../../src-shared/timeline.ts';

/** A task whose latest frame is this much older than another's has gone quiet. */
const QUIET_MS = 10_000;

/** The task that the view has been showing, and whether the person picked it. */
export interface Shown {
  taskId?: string;
  isPicked?: true;
}

/** The featured task, except that the view stays with one that is still at work. Two at once would make it flit. */
export function shownTask(timelines: Timeline[], holder: TaskInfo | undefined, shown: Shown): Timeline | undefined {
  const next = featured(timelines, holder);
  const present = timelines.find(({ task, ending }) => task.id === shown.taskId && !ending);
  if (present && shown.isPicked) return present;
  if (!present?.frame || !next?.frame || (holder && [next.task.id, next.task.parent].includes(holder.id))) return next;
  const isInCall = present.calls.at(-1)?.steps.some(({ state }) => state === 'running' || state === 'waiting');
  // A task that only looks does not keep the view from one that acts.
  const hasActed = present.calls.length > 0 || next.calls.length === 0;
  return isInCall || (hasActed && next.frame.takenAt - present.frame.takenAt < QUIET_MS) ? present : next;
}
