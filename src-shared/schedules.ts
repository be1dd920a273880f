import { z } from 'zod';
import { fromMain } from './channel.ts';
import { LIMITS } from './protocol/limits.ts';
import { playSchema } from './recipes.ts';
import { BRAINS, runRequestSchema, wordsSchema } from './runs.ts';

export const MAX_SCHEDULES = 100;

const line = z.string().trim().min(1).max(LIMITS.lineLength);

/** How far an unattended run may go. A recipe uses no brain, and so no budget. */
export const termsSchema = z.strictObject({
  grant: z.enum(['view', 'operate']),
  apps: z.array(line).min(1).max(LIMITS.apps).optional(),
  brain: z.enum(BRAINS),
  /** Who the person was told would get the screen. A goal does not run while its brain has another. Absent, it is the brain's provider. */
  recipient: z.string().max(LIMITS.lineLength).optional(),
  maxSteps: runRequestSchema.shape.maxSteps.unwrap(),
  maxUsd: runRequestSchema.shape.maxUsd.unwrap(),
});

/** What anyone may propose. Its terms only fill in the form that the person approves. */
export const proposalSchema = z.strictObject({
  what: z.union([z.strictObject({ goal: wordsSchema }), playSchema]),
  /** A cron pattern, or one date and time. */
  when: line,
  timezone: line.optional(),
  terms: termsSchema.partial(),
});

export const scheduleIdSchema = z.string().max(100);

export const scheduleSchema = proposalSchema.extend({
  id: scheduleIdSchema,
  timezone: line,
  terms: termsSchema,
  /** Present once the person has approved all of the above. */
  seal: z.string().optional(),
  /** Every time up to this one has been run or recorded as missed. */
  handledUntil: z.number(),
  /** The first and last time of each unbroken stretch of times that came due. None of these comes due again. */
  begun: z.array(z.tuple([z.number(), z.number()])).optional(),
  /** Where `handledUntil` stood when the clock was last set back. */
  setBackFrom: z.number().optional(),
});

export type Terms = z.infer<typeof termsSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type Schedule = z.infer<typeof scheduleSchema>;

export type ScheduleProgress = Pick<Schedule, 'handledUntil' | 'begun' | 'setBackFrom'>;

export interface ScheduleView extends Pick<Schedule, 'id' | 'when' | 'timezone' | 'terms'> {
  kind: 'goal' | 'recipe';
  /** The goal, or the recipe's name. */
  name: string;
  /** `proposed`: never approved. `unsealed`: its seal does not fit, so it asks again. */
  state: 'proposed' | 'unsealed' | 'approved';
  /** In milliseconds since the epoch. */
  next: number[];
}

export interface ScheduleList {
  schedules: ScheduleView[];
  /** Why the file of schedules cannot be used. */
  problem?: string;
}

/** All that the person is shown before approving. */
export interface Review {
  what: Schedule['what'];
  /** False with no keychain: the approval then ends when Chaperone quits. */
  lasts: boolean;
}

export const SCHEDULE_CHANNELS = {
  'schedules:list': fromMain(z.undefined()),
  'schedules:propose': fromMain(proposalSchema),
  'schedules:review': fromMain(scheduleIdSchema),
  'schedules:approve': fromMain(z.strictObject({ id: scheduleIdSchema, terms: termsSchema })),
  'schedules:remove': fromMain(scheduleIdSchema),
};

export interface ScheduleAnswers {
  'schedules:list': ScheduleList;
  'schedules:propose': { id: string } | { problem: string };
  'schedules:review': Review;
  /** False if it came too early, or while a task had the mouse and keyboard. */
  'schedules:approve': boolean;
}
