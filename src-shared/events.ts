import type { Point, Rect, Size } from './geometry.ts';
import type { Condition, Risk, Step, SurfaceKind, TextTarget } from './protocol/requests.ts';
import type { ReadStep } from './recipe-steps.ts';
import type { BlockReason, Picture, Result, StepResult, WindowName } from './protocol/results.ts';

/** What the computer lacks, where that is known of a `no-permission` block. */
export type Obstacle =
  | 'broken-settings'
  | 'permission'
  | 'no-browser'
  | 'no-xcode'
  | 'no-device'
  | 'several-devices'
  | 'no-window'
  | 'lapsed'
  | 'withdrawn';

/** A block, as the person is told of it. */
export interface Hindrance {
  reason: BlockReason;
  obstacle?: Obstacle;
  /** The app, task or failure that got in the way. */
  culprit?: string;
}

/** Who is asking. The name of an MCP client is its own claim. */
export interface Client {
  kind: 'mcp' | 'shell' | 'app';
  name: string;
  /** Who gets what it sees, where the app itself runs the model. */
  recipient?: string;
  /** That recipient is a server on this computer. */
  isOnThisComputer?: boolean;
  /** That recipient is given no pictures. */
  isTextOnly?: boolean;
}

/** What such a client sees stays on this computer. */
export const isLocal = ({ kind, recipient }: Client): boolean => kind === 'app' && !recipient;

export interface TaskInfo {
  id: string;
  parent?: string;
  client: Client;
  /** The model's claim. */
  goal?: string;
  /** The apps that the task is narrowed to. Absent: the whole surface. */
  apps?: string[];
  /** The displays that it is narrowed to, by id. Absent: all of them. */
  displays?: string[];
  /** The sites that it may open, and see in the background browser. Absent: all of them. */
  sites?: string[];
  /** A schedule started it. It is never asked for a grant beyond the one that it has. */
  unattended?: boolean;
}

/** How far a grant reaches. */
export type Scope = Pick<TaskInfo, 'apps' | 'displays' | 'sites'>;

/** What the person can narrow a View grant to. */
export type Choices = Required<Omit<Scope, 'sites'>>;

/** A frame as the model got it. A `text` frame has no picture. */
export interface FrameView {
  id: string;
  /** Absent for the desktop. */
  on?: SurfaceKind;
  takenAt: number;
  size: Size;
  picture?: Picture;
  /** Why parts of it were masked: they were Chaperone's, outside the grant, or a private app's. */
  masked?: Exclusion[];
  /** The front window's top left corner in its pixels, and how many of those make a point. */
  corner?: Point & { scale: number };
}

/** Where a step went, for a recipe. `at` and `to` are points from the window's top left corner. */
export interface Spot {
  window: WindowName;
  inDialog: boolean;
  at?: Point;
  to?: Point;
  /** A drag that began in another window. */
  across?: true;
  /** The name of the control that it acted on. */
  label?: string;
  /** Its `at` and its `to` as a recipe would name them. */
  target?: TextTarget;
  toTarget?: TextTarget;
  /** The state in which it found a checkbox. */
  wasChecked?: boolean;
}

export type Exclusion = 'own' | 'ungranted' | 'private';

export type FileConcern = 'program' | 'startup' | 'hidden' | 'unknown-kind' | 'unknown-app' | 'unknown-folder';

/** What Chaperone itself saw of a step that needs confirming. */
export interface Evidence {
  /** A crop of the screen. `point` and `outline` are in its pixels. */
  crop?: { picture: Picture; size: Size; point?: Point; outline?: Rect };
  /** The control that the input would act on. */
  label?: string;
  /** The app's question or warning that the control answers. */
  asked?: string;
  window?: { app: string; title: string };
  /** The text that is about to go out. */
  text?: string;
  outcome?: Outcome;
  /** The file that would be opened or chosen, with its links followed, and the app that would get it. */
  file?: { path: string; app?: string; why?: FileConcern };
  /** What a send holds could not be read, so `crop` is all of its window. */
  isUnread?: true;
}

/** Where the things that a prompt asks about lie on the person's screen, in points. */
export interface Subject {
  window?: Rect;
  target?: Rect;
  /** What would go out or be removed. */
  content: Rect[];
}

/** What a step would send or remove, as far as Chaperone could read that. */
export interface Outcome {
  /** Where it goes, such as "POST shop.example/orders". */
  destination?: string;
  /** Such as the recipients, subject and attachments of a mail, or a form's values. A password has no value. */
  fields?: { label: string; value?: string }[];
  /** The first of the things that it acts on, such as the selected files. */
  items?: string[];
  /** How many there are in all. */
  itemCount?: number;
  /** More goes out than is listed. */
  isPartial?: true;
  /** The fields are labelled `clipboard` or `primary`, and hold what is on those. That is for the prompt alone, and is never stored. */
  isPasted?: true;
}

/** Why a step needs a Confirm: the harm that it is seen to do, or that nothing shows it to be harmless. */
export type Concern = Risk | 'unknown';

/** How far a yes can reach beyond its one step. A risky step and a dialog's answer have none. */
export interface Allowance {
  /** The app, or the site's host. */
  place: string;
  /** The control or write, as the person knows it. Absent for what cannot be remembered, such as an icon with no name. */
  control?: string;
  /** Tells it from others in that place, where `control` alone does not. */
  key?: string;
  /** All unknown controls in that place can be let pass for the task. */
  mayPassForTask?: true;
}

/** What the person chose beside a yes: that unknown controls in that place pass for the `task`, this one `always`, or this step in all `rows`. */
export type Reach = 'task' | 'always' | 'rows';

/** What the person can choose beside a yes. `narrowTo` goes with View, and `reach` with a Confirm that offers it. */
export interface Chosen {
  narrowTo?: Scope;
  reach?: Reach;
}

/** Rows that a recipe is played for, as the person is shown them. A row's number counts from 1 in its file. */
export interface RowTable {
  columns: string[];
  rows: { number: number; values: string[] }[];
}

/** The rows that Confirm all would cover. */
export type RowOffer = RowTable & { id: string };

export type Question =
  /** `choices` are the open apps and the displays, for the person to narrow the grant to. */
  | { kind: 'view'; choices?: Choices }
  | { kind: 'operate'; intent?: string }
  /** With `isWrite`, it is about what a page is about to send, and `step` is the task's latest, if it has taken any. */
  | {
      kind: 'confirm';
      risk: Concern;
      step?: Step;
      isWrite?: true;
      intent?: string;
      evidence: Evidence;
      allowance?: Allowance;
      subject?: Subject;
      rows?: RowOffer;
    }
  /** Whether to play a row again that may have gone out. The table has that one row. */
  | { kind: 'row'; table: RowTable }
  /** Whether to record what the person does, for the task's client. */
  | { kind: 'record' }
  | ({ kind: 'hands-off' } & Hindrance);

/** A surface, as the rules and the person must know it. */
export interface Place {
  surface: SurfaceKind;
  /** It has a pointer and keyboard of its own, and leaves the person's alone. */
  background?: true;
  /** The one app of the person's own screen that is operated in the background. */
  app?: string;
}

export type Prompt = Question & Place & { id: string; task: TaskInfo };

/** A prompt takes a yes only once it has been open this long, so that a click meant for something else grants nothing. */
export const ARM_MS = 500;

export type Activity = 'idle' | 'viewing' | 'operating' | 'needs-you';

export interface Status {
  activity: Activity;
  /** The surfaces that are being operated or, if none is, viewed. */
  surfaces?: SurfaceKind[];
  paused: boolean;
  /** The tasks that have not ended, oldest first. */
  tasks: TaskInfo[];
  /** The task that holds the person's pointer and keyboard. */
  holder?: TaskInfo;
  /** The person is being recorded. With `isForShell`, a terminal program gets the recipe. */
  recording?: { isForShell: boolean };
  /** The prompt to show, and how many more wait behind it. */
  prompt?: Prompt;
  queued: number;
}

export type TaskEnding = 'ended' | 'stopped' | 'expired';

export type Happening =
  | { type: 'status'; status: Status }
  | { type: 'task-started'; task: TaskInfo }
  | { type: 'task-ended'; taskId: string; why: TaskEnding }
  | { type: 'answered'; taskId: string; prompt: Prompt; answer: 'yes' | 'no' | 'unanswered'; reach?: Reach }
  /** A step or a write passes unasked, by an earlier choice of the person's. */
  | { type: 'allowed'; taskId: string; allowance: Allowance; reach: Reach }
  /** A step passes unasked, since it answers the app's own dialog about what the person has just confirmed. */
  | { type: 'reconfirmed'; taskId: string }
  /** The model got this frame, from a `look` or after a `do`. */
  | { type: 'frame'; taskId: string; frame: FrameView }
  /** A `do` begins. Its coordinates are pixels of `frame`. What it would type is concealed, since it may be a password. */
  | { type: 'call-started'; taskId: string; frame: FrameView; intent?: string; steps: Step[] }
  /**
   * More of a step may be shown now. `call` counts the task's calls from 1. It can come after the call has ended.
   * With `retracts`, what was shown of the step before has turned out to be part of a secret.
   */
  | { type: 'revealed'; taskId: string; call: number; index: number; step: Step; intent?: string; retracts?: true }
  /** A `look` waited, and its `until` was met. `window` is the one that it was told to watch. */
  | { type: 'awaited'; taskId: string; until: Condition; timeoutMs: number; on: SurfaceKind; window?: WindowName }
  /** A recipe has read this into its output `name`. */
  | { type: 'read'; taskId: string; step: ReadStep; name: string; value: string }
  /** Text on the screen addresses the agent. */
  | { type: 'flagged'; taskId: string; text: string }
  /** This went to a client, `ms` after it had called. A picture that went with it is that of `result.frameId`. */
  | {
      type: 'replied';
      taskId: string;
      tool: 'look' | 'do';
      to: Client;
      result: Result;
      withPicture: boolean;
      ms: number;
    }
  /** This step is next. `at` and `to` are where it aims, in pixels of the call's frame. */
  | { type: 'step-started'; taskId: string; index: number; at?: Point; to?: Point; spot?: Spot }
  /** `target` is the result's `hit` in its two parts. The role is an English word, so only the label is for people. */
  | {
      type: 'step-ended';
      taskId: string;
      index: number;
      result: StepResult;
      target?: { label?: string; role?: string };
    }
  /** Steps that have not ended by now were not run. */
  | { type: 'call-ended'; taskId: string }
  /** A `look` or a `do` was blocked. */
  | ({ type: 'blocked'; taskId: string; step?: number } & Hindrance);

/** What the supervisor says. `time` is in milliseconds since the epoch. */
export type SupervisorEvent = Happening & { time: number };
