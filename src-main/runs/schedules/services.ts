import { proposalSchema, scheduleIdSchema } from '../../../src-shared/schedules.ts';
import type { Services } from '../../gateway/service.ts';
import type { ScheduleStore } from './schedule-store.ts';

/** What `chaperone schedule` asks of the app. None of it approves anything. */
export function scheduleServices(store: Pick<ScheduleStore, 'propose' | 'list' | 'remove'>): Services {
  return {
    'schedule:add': (input) => store.propose(proposalSchema.parse(input)),
    'schedule:list': () => store.list(),
    'schedule:remove': (input) => store.remove(scheduleIdSchema.parse(input)),
  };
}
