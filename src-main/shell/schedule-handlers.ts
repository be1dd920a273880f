import type { i18n } from 'i18next';
import { ARM_MS } from '../../src-shared/events.ts';
import type { SCHEDULE_CHANNELS } from '../../src-shared/schedules.ts';
import { problemOf } from '../runs/recipes/mistake.ts';
import type { ScheduleStore } from '../runs/schedules/schedule-store.ts';
import type { Scheduler } from '../runs/schedules/scheduler.ts';
import type { Handlers } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import type { Notify } from './notify.ts';
import type { State } from './state.ts';

export interface Schedules {
  store: ScheduleStore;
  scheduler: Scheduler;
}

interface Parts extends Schedules {
  state: State;
  main: MainWindow;
  messages: i18n;
  notify: Notify;
}

/** The person's side of schedules, and the only place where one is approved. */
export function scheduleHandlers({
  store,
  scheduler,
  state,
  main,
  messages,
  notify,
}: Parts): Pick<Handlers, keyof typeof SCHEDULE_CHANNELS> {
  const words = (): i18n['t'] => messages.getFixedT(state.getState().language);
  const tellOfWaiting = (name: string): void => notify(words()('schedules.waits'), name, () => main.show('schedules'));
  let reviewed: { id: string; at: number } | undefined;

  store.on('changed', () =>
    state.setState(({ schedulesRevision = 0 }) => ({ schedulesRevision: schedulesRevision + 1 })),
  );
  store.on('proposed', ({ name }) => main.page.window?.isFocused() || tellOfWaiting(name));
  scheduler.on('ran', (name, outcome) => {
    // A stopped run needs no notification, since the person stopped it.
    if (outcome !== 'stopped') notify(words()(`history.outcomes.${outcome}`), name, () => main.show('history'));
  });
  state.subscribe(({ status: { prompt, tasks } }, before) => {
    if (prompt?.kind !== 'confirm' || prompt.id === before.status.prompt?.id) return;
    const run = tasks.find(({ id, unattended }) => unattended && [prompt.task.id, prompt.task.parent].includes(id));
    if (run) notify(words()('schedules.confirm'), run.goal ?? '', () => {});
  });
  const unsealed = store
    .list()
    .schedules.filter((schedule) => schedule.state === 'unsealed' && schedule.next.length > 0);
  if (unsealed.length > 0) tellOfWaiting(unsealed.map(({ name }) => name).join(', '));

  return {
    'schedules:list': () => store.list(),
    'schedules:propose'(proposal) {
      try {
        return { id: store.propose(proposal).id };
      } catch (error) {
        return { problem: problemOf(error, state.getState().language) };
      }
    },
    'schedules:review'(id) {
      reviewed = { id, at: performance.now() };
      return store.review(id);
    },
    'schedules:approve'({ id, terms }) {
      const isArmed = reviewed?.id === id && performance.now() - reviewed.at >= ARM_MS;
      // Our windows are off limits to every task. Even so, nothing is granted while one can send input.
      if (!isArmed || state.getState().status.holder) return false;
      store.approve(id, terms);
      return true;
    },
    'schedules:remove': (id) => store.remove(id),
  };
}
