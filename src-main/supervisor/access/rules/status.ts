import type { Activity, Status } from '../../../../src-shared/events.ts';
import { SURFACES, type SurfaceKind } from '../../../../src-shared/protocol/requests.ts';
import { appOf, holderOf, openPrompt, type State } from './state.ts';

export function statusOf(state: State): Status {
  const prompt = openPrompt(state)?.prompt;
  return {
    activity: activityOf(state),
    surfaces: surfacesOf(state),
    paused: state.paused,
    tasks: Object.values(state.tasks).map(({ info }) => info),
    holder: state.tasks[holderOf(state.locks, 'shared') ?? '']?.info,
    ...(state.recording && { recording: { isForShell: state.tasks[state.recording]!.info.client.kind !== 'app' } }),
    prompt,
    queued: state.prompts.length - (prompt ? 1 : 0),
  };
}

function surfacesOf({ locks, families }: State): SurfaceKind[] {
  const held = locks.map(({ seat }) => (appOf(seat) === undefined ? seat : 'desktop'));
  const operated = SURFACES.filter((kind) => held.includes(kind));
  const viewed = SURFACES.filter((kind) => Object.values(families).some(({ grants }) => grants[kind]));
  return operated.length > 0 ? operated : viewed;
}

function activityOf({ prompts, locks, families, recording }: State): Activity {
  if (prompts.length > 0) return 'needs-you';
  if (recording) return 'viewing';
  if (Object.keys(locks).length > 0) return 'operating';
  return Object.values(families).some(({ grants }) => Object.keys(grants).length > 0) ? 'viewing' : 'idle';
}
