import type { Allowance, Question } from '../../../src-shared/events.ts';
import type { WriteVerdict } from '../risk/writes.ts';
import type { Cause } from './causes.ts';

/** Such as "DELETE shop.example/items/5". */
export const destinationOf = ({ shown: { method = 'WebSocket', host, path, operation } }: WriteVerdict): string =>
  `${method} ${host}${path}${operation ? ` (${operation})` : ''}`;

/** Only a write that tells nothing of itself can pass with all its like for a task. */
export function allowanceOf(
  { risk, key, name, canRemember, shown }: WriteVerdict,
  isRepeat = false,
): Allowance | undefined {
  const mayPassForTask = risk === 'unknown' && !isRepeat;
  if (!canRemember && !mayPassForTask) return undefined;
  return { place: shown.host, key, ...(canRemember && { control: name }), ...(mayPassForTask && { mayPassForTask }) };
}

/** `cause` is the latest step, which may or may not have brought the write about. */
export function questionAbout(
  verdict: WriteVerdict,
  allowance: Allowance | undefined,
  cause?: Cause,
): Extract<Question, { kind: 'confirm' }> {
  const { fields, omitted, isPartial } = verdict.shown;
  const outcome = {
    destination: destinationOf(verdict),
    fields: fields.map(({ name, value }) => ({ label: name, value })),
    ...((isPartial || omitted > 0) && { isPartial: true as const }),
  };
  const evidence = { label: cause?.effect.label, outcome };
  return { kind: 'confirm', isWrite: true, risk: verdict.risk, step: cause?.shown(), evidence, allowance };
}
