import { z } from 'zod';
import { rememberedSchema, type RememberedList } from './allowances.ts';
import type { Obstacle, Status, SupervisorEvent } from './events.ts';
import { HISTORY_CHANNELS, type HistoryAnswers } from './history/channels.ts';
import type { RecordProblem } from './history/record.ts';
import type { LiveFrame } from './live-frame.ts';
import type { Language } from './messages/index.ts';
import type { BlockReason } from './protocol/results.ts';
import type { BrainState, KeyOutcome, RunView } from './run-view.ts';
import { BRAINS, KEYED_BRAINS, wordsSchema, type Destination } from './runs.ts';
import { RECIPE_CHANNELS, RECIPE_EDIT_CHANNELS, type RecipeAnswers } from './recipe-channels.ts';
import type { MendOffer } from './recipe-edits.ts';
import type { PlayResult } from './recipes.ts';
import { ROW_CHANNELS, type RowAnswers, type RowsProgress } from './rows.ts';
import { SCHEDULE_CHANNELS, type ScheduleAnswers } from './schedules.ts';
import { settingsSchema, type BrokenSettings, type Settings } from './settings.ts';
import { setupAction, type SetupState } from './setup.ts';
import type { Timeline } from './timeline.ts';

/** Each is also the hash of that window's URL. */
export type WindowKind = 'prompt' | 'live' | 'main' | 'compose' | 'recording';

const section = z.enum(['home', 'history', 'recipes', 'schedules', 'setup', 'settings']);
export type Section = z.infer<typeof section>;

export type TryItOutcome = { done: true } | { done: false; reason: BlockReason | Obstacle | 'failed' };

export type SaveOutcome = 'saved' | 'shortcut-taken' | 'not-saved';

/** What main knows and every window mirrors. */
export interface ShellState {
  mac: boolean;
  language: Language;
  status: Status;
  /** The id of the prompt that is on the screen. */
  shownPrompt?: string;
  settings: Settings;
  /** While this is set, no agent can look or act. */
  brokenSettings?: BrokenSettings;
  /** The Stop shortcut that works. It differs from the one in `settings` when another app holds that. */
  stopShortcut?: string;
  /** Takes the keyboard to the open prompt. Absent where other apps hold every chord for that. */
  promptShortcut?: string;
  /** The person has pressed it for the open prompt. */
  promptTakesKeys?: boolean;
  recordProblem?: RecordProblem;
  /** How far the date has leapt, while that is not yet believed and so ages no run. */
  clockLeapDays?: number;
  /** Rises when the history has changed. */
  historyRevision?: number;
  /** Rises when the schedules have changed. */
  schedulesRevision?: number;
  /** Rises when the remembered controls have changed. */
  rememberedRevision?: number;
  /** The latest replay of a recipe. */
  played?: PlayResult;
  rowsProgress?: RowsProgress;
  mend?: MendOffer;
  /** Why the last recording made no recipe. */
  recordingFault?: 'empty' | 'busy' | 'failed' | 'screen-locked' | Obstacle;
  /** The file that the Recipes screen has open. */
  openRecipe?: string;
  section: Section;
  tryIt?: 'running' | TryItOutcome;
  /** The run that is under way, or else the last one. */
  run?: RunView;
  /** The task that the composer is open to take a note for. */
  noteFor?: string;
  queuedRuns?: number;
  /** The chosen brain, once a window has asked about it. */
  brain?: BrainState;
}

/** What main sends to a window. The live view gets the timelines once and then events, so no picture is sent per step. */
export type Update =
  | { type: 'state'; state: ShellState }
  | { type: 'timelines'; timelines: Timeline[] }
  | { type: 'events'; events: SupervisorEvent[] }
  | { type: 'live-frame'; frame: LiveFrame };

const nothing = z.undefined();
const promptId = z.string().max(200);
const names = z.array(z.string().max(1000)).max(1000).optional();
const narrowTo = z.strictObject({ apps: names, displays: names });
const pixels = z.number().min(-100_000).max(100_000);

/** Every request that a window can make: who may make it, and with what. */
export const CHANNELS = {
  /** The page listens for updates from now on. */
  ready: { from: ['prompt', 'live', 'main', 'compose', 'recording'], payload: nothing },
  'prompt:drawn': {
    from: ['prompt'],
    payload: z.strictObject({ promptId, height: pixels.positive(), question: z.string().max(300) }),
  },
  'prompt:answer': {
    from: ['prompt'],
    payload: z.strictObject({
      promptId,
      yes: z.boolean(),
      narrowTo: narrowTo.optional(),
      reach: z.enum(['task', 'always', 'rows']).optional(),
    }),
  },
  /** Gives the keyboard back, and leaves the prompt open. */
  'prompt:leave': { from: ['prompt'], payload: nothing },
  'remembered:list': { from: ['main'], payload: nothing },
  'remembered:revoke': { from: ['main'], payload: rememberedSchema },
  'tasks:pause': { from: ['live', 'main'], payload: z.boolean() },
  'tasks:stop': { from: ['live', 'main'], payload: nothing },
  'live:move': { from: ['live'], payload: z.strictObject({ x: pixels, y: pixels }) },
  /** The task whose live frames the view has room for. With none, no frame is taken. */
  'live:watch': { from: ['live'], payload: z.string().max(200).nullable() },
  'live:show': { from: ['main'], payload: nothing },
  'live:close': { from: ['live'], payload: nothing },
  'recording:start': { from: ['main'], payload: nothing },
  'recording:move': { from: ['recording'], payload: z.strictObject({ x: pixels, y: pixels }) },
  'recording:stop': { from: ['recording', 'main'], payload: nothing },
  'main:show': { from: ['main'], payload: section },
  'main:try-it': { from: ['main'], payload: nothing },
  'compose:open': { from: ['live', 'main'], payload: nothing },
  'compose:drawn': { from: ['compose'], payload: pixels.positive() },
  'compose:start': { from: ['compose'], payload: wordsSchema },
  'compose:reply': { from: ['compose'], payload: z.strictObject({ runId: z.string().max(200), text: wordsSchema }) },
  /** Opens the composer for a note to a task's model, and resumes with that note. */
  'compose:open-note': { from: ['live'], payload: z.string().max(200) },
  'compose:note': { from: ['compose'], payload: wordsSchema },
  'compose:settings': { from: ['compose'], payload: nothing },
  'compose:close': { from: ['compose'], payload: nothing },
  'brain:check': { from: ['main', 'compose'], payload: nothing },
  'brain:test': { from: ['main'], payload: nothing },
  /** An empty key removes the one that is kept. */
  'brain:key': {
    from: ['main'],
    payload: z.strictObject({ brain: z.enum(KEYED_BRAINS), key: z.string().trim().max(1000) }),
  },
  'brain:destination': { from: ['main'], payload: z.enum(BRAINS) },
  'settings:change': { from: ['main'], payload: settingsSchema.partial() },
  /** Sets a settings file with a fault aside, and saves the settings that the window shows. */
  'settings:replace': { from: ['main'], payload: nothing },
  ...HISTORY_CHANNELS,
  ...RECIPE_CHANNELS,
  ...ROW_CHANNELS,
  ...RECIPE_EDIT_CHANNELS,
  ...SCHEDULE_CHANNELS,
  'setup:read': { from: ['main'], payload: nothing },
  'setup:act': { from: ['main'], payload: setupAction },
  'setup:self-check': { from: ['main'], payload: nothing },
} satisfies Record<string, { from: WindowKind[]; payload: z.ZodType }>;

/** The channels that answer with something. */
interface Answers extends HistoryAnswers, RecipeAnswers, RowAnswers, ScheduleAnswers {
  'remembered:list': RememberedList;
  'settings:change': SaveOutcome;
  'settings:replace': SaveOutcome;
  'setup:read': SetupState;
  /** Why it failed. */
  'setup:act': string | undefined;
  'brain:key': KeyOutcome;
  'brain:destination': Destination;
}

export type Channel = keyof typeof CHANNELS;
export type Payload<C extends Channel> = z.infer<(typeof CHANNELS)[C]['payload']>;
export type Answer<C extends Channel> = C extends keyof Answers ? Answers[C] : void;

/** All that the preload gives a page. */
export interface Bridge {
  request<C extends Channel>(
    channel: C,
    ...payload: Payload<C> extends undefined ? [] : [Payload<C>]
  ): Promise<Answer<C>>;
  onUpdate(listener: (update: Update) => void): void;
}

/** The payload of a request, if this window may make it. Throws otherwise. */
export function checkRequest<C extends Channel>(
  channel: C,
  sender: WindowKind | undefined,
  payload: unknown,
): Payload<C> {
  const { from, payload: schema } = CHANNELS[channel];
  if (!from.some((kind) => kind === sender)) throw new Error(`${sender ?? 'An unknown page'} may not use ${channel}`);
  return schema.parse(payload) as Payload<C>;
}
