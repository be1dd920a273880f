import { z } from 'zod';
import type { Allowance, Question, Reach } from './events.ts';

/** A control or a write that the person has asked Chaperone to remember. */
export const rememberedSchema = z.strictObject({ place: z.string(), control: z.string(), key: z.string().optional() });

export type Remembered = z.infer<typeof rememberedSchema>;

export interface RememberedList {
  entries: Remembered[];
  /** False where there is no keychain, so that all is forgotten when Chaperone quits. */
  lasts: boolean;
  /** The file held something that Chaperone did not seal here, which grants nothing. */
  wasAltered: boolean;
}

/** Equal for the same control in the same place. */
export const identityOf = ({ place, control, key }: Allowance): string => JSON.stringify([place, control, key]);

/** What a prompt offers beyond its one step. Of all that has a risk, only a write can be remembered, which has a `key`. */
export function reachesOf(question: Question): Reach[] {
  if (question.kind !== 'confirm') return [];
  const { control, key, mayPassForTask } = question.allowance ?? {};
  const isUnknown = question.risk === 'unknown';
  const offered = { task: isUnknown && mayPassForTask, always: control && (isUnknown || key !== undefined) };
  return (['task', 'always', 'rows'] as const).filter((reach) => (reach === 'rows' ? question.rows : offered[reach]));
}
