import type { TFunction } from 'i18next';
import type { Activity, Status } from '../events.ts';
import type { RecordProblem } from '../history/record.ts';
import type { ShellState } from '../ipc.ts';
import { plainLine } from '../plain-text.ts';
import type { SettingsFault } from '../settings.ts';
import { chordLabel } from '../shortcut.ts';

/** The state to name. An open prompt outranks a pause, since it is what the person has to act on. */
export const namedState = ({ activity, paused }: Status): Activity | 'paused' =>
  paused && activity !== 'needs-you' ? 'paused' : activity;

/** The state in words, which speak of the person's screen only while a task is there. */
export function describeState(t: TFunction, status: Status): string {
  const state = namedState(status);
  if (status.recording && state === 'viewing') return t('recording.state');
  const { surfaces = ['desktop'] } = status;
  if ((state !== 'viewing' && state !== 'operating') || surfaces.includes('desktop'))
    return t(`common.activity.${state}`);
  return t(`common.activityOn.${state}`, { surface: surfaces.map((kind) => t(`common.surfaces.${kind}`)).join(', ') });
}

export const describeRecordProblem = (t: TFunction, { kind, folder }: RecordProblem): string =>
  t(`history.problems.${kind}`, { folder });

export function describeSettingsFault(t: TFunction, fault: SettingsFault): string {
  const values = { line: 'line' in fault ? fault.line : 0, key: 'key' in fault ? plainLine(fault.key, 60) : '' };
  return `${t('settings.fault.closed')} ${t(`settings.fault.causes.${fault.kind}`, values)}`;
}

/** What is wrong with the record, the clock or the Stop shortcut, a sentence each. */
export function describeProblems(t: TFunction, state: ShellState): string[] {
  const { recordProblem, clockLeapDays, settings, stopShortcut, mac } = state;
  const problems: string[] = recordProblem ? [describeRecordProblem(t, recordProblem)] : [];
  if (clockLeapDays) problems.push(t('settings.problems.clockLeap', { days: clockLeapDays }));
  const wanted = chordLabel(settings.stopShortcut, mac);
  if (!stopShortcut) problems.push(t('settings.problems.noShortcut', { wanted }));
  else if (stopShortcut !== settings.stopShortcut) {
    problems.push(t('settings.problems.otherShortcut', { wanted, working: chordLabel(stopShortcut, mac) }));
  }
  return problems;
}
