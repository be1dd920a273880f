import { useState, type ReactNode } from 'react';
import { Pending } from '../components/Pending.tsx';
import { useLoaded } from '../components/use-loaded.ts';
import { Approval } from '../schedules/Approval.tsx';
import { NewSchedule } from '../schedules/NewSchedule.tsx';
import { request } from '../store.ts';

/** Draws up a schedule for one recipe, asks for its approval, and ends on the Schedules screen. */
export function ScheduleRecipe({ file, onClose }: { file: string; onClose(this: void): void }): ReactNode {
  const [id, setId] = useState<string>();
  return id ? <Approving id={id} /> : <NewSchedule file={file} onProposed={setId} onClose={onClose} />;
}

function Approving({ id }: { id: string }): ReactNode {
  const loaded = useLoaded(id, () => request('schedules:list'));
  const schedule = loaded.value?.schedules.find((each) => each.id === id);
  if (!schedule) return <Pending {...loaded} />;
  return <Approval schedule={schedule} onClose={() => void request('main:show', 'schedules')} />;
}
