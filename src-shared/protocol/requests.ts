import { z } from 'zod';
import { siteSchema } from '../sites.ts';
import { LIMITS } from './limits.ts';

/** A frame's id begins with its surface's first letter, so no two may share one. */
export const SURFACES = ['desktop', 'browser', 'simulator'] as const;
export type SurfaceKind = (typeof SURFACES)[number];

/** What a task is given of the screen. */
export const EYES = ['text', 'picture', 'both'] as const;
export type Eyes = (typeof EYES)[number];

export const RISKS = ['send', 'delete', 'pay', 'install', 'settings', 'overwrite', 'other'] as const;
export type Risk = (typeof RISKS)[number];

const line = z.string().trim().min(1).max(LIMITS.lineLength);
const name = z.union([line, z.number().transform(String)]);
const apps = z.array(line).min(1).max(LIMITS.apps);
const duration = z.number().min(0).max(LIMITS.waitMs);
const mode = z.enum(['hybrid', 'visual', 'text']);
const button = z.enum(['left', 'right', 'middle']);
const direction = z.enum(['up', 'down', 'left', 'right']);
const key = z.string().max(LIMITS.lineLength);

const textTarget = z.strictObject({
  text: line,
  role: line.optional(),
  near: line.optional(),
  nth: z.int().min(1).optional(),
});

const selectorTarget = z.strictObject({ selector: line, nth: z.int().min(1).optional() });

const target = z.union(
  [z.tuple([z.number(), z.number()]), textTarget, selectorTarget, z.strictObject({ mark: z.int().min(1) })],
  {
    error: 'expected [x, y] as two numbers, {text, role?, near?, nth?}, {selector, nth?} or {mark}',
  },
);

const condition = z.union(
  [
    z.strictObject({ text: line }),
    z.strictObject({ gone: line }),
    z.strictObject({ title: line }),
    z.strictObject({ changed: z.literal(true) }),
  ],
  { error: 'expected one of {text}, {gone}, {title} and {changed: true}' },
);

const anyStep = z.strictObject({
  expect: condition.optional(),
  timeoutMs: duration.optional(),
  risk: z.enum(RISKS).optional(),
});

export const stepSchema = z.discriminatedUnion('action', [
  anyStep.extend({
    action: z.literal('click'),
    at: target.optional(),
    button: button.optional(),
    count: z.literal([1, 2, 3]).optional(),
    retry: z.boolean().optional(),
  }),
  anyStep.extend({ action: z.literal('move'), at: target }),
  anyStep.extend({ action: z.literal('drag'), at: target, to: target }),
  anyStep.extend({
    action: z.literal('scroll'),
    direction,
    amount: z.int().min(1).max(LIMITS.scrollNotches).optional(),
    at: target.optional(),
  }),
  anyStep.extend({ action: z.literal('type'), text: z.string().min(1).max(LIMITS.textLength) }),
  anyStep.extend({ action: z.literal('key'), key, repeat: z.int().min(1).max(LIMITS.keyRepeat).optional() }),
  anyStep.extend({ action: z.literal(['keydown', 'keyup']), key }),
  anyStep.extend({ action: z.literal(['mousedown', 'mouseup']), button: button.optional() }),
  anyStep.extend({ action: z.literal('wait'), ms: duration.optional() }),
  anyStep.extend({ action: z.literal('focus'), window: name }),
  anyStep.extend({
    action: z.literal('open'),
    app: line.optional(),
    url: z.string().trim().min(1).max(LIMITS.urlLength).optional(),
  }),
  anyStep.extend({ action: z.literal('select'), at: target, option: line }),
]);

export const lookSchema = z.strictObject({
  task: line.optional(),
  on: z.enum(SURFACES).optional(),
  mode: mode.optional(),
  display: name.optional(),
  window: name.optional(),
  region: z.tuple([z.number(), z.number(), z.number().min(1), z.number().min(1)]).optional(),
  frameId: line.optional(),
  find: line.optional(),
  marks: z.boolean().optional(),
  offset: z.int().min(0).optional(),
  until: condition.optional(),
  timeoutMs: duration.optional(),
  apps: apps.optional(),
  displays: z.array(name).min(1).max(LIMITS.apps).optional(),
  sites: z.array(siteSchema).min(1).max(LIMITS.apps).optional(),
  delegate: z.strictObject({ operate: z.boolean().optional(), apps: apps.optional() }).optional(),
});

export const doSchema = z.strictObject({
  frameId: line,
  intent: line.optional(),
  steps: z.array(stepSchema).min(1).max(LIMITS.stepsPerCall),
  after: mode.optional(),
});

export type Mode = z.infer<typeof mode>;
export type Button = z.infer<typeof button>;
export type Direction = z.infer<typeof direction>;
export type TextTarget = z.infer<typeof textTarget>;
export type SelectorTarget = z.infer<typeof selectorTarget>;
export type Target = z.infer<typeof target>;
export type Condition = z.infer<typeof condition>;
export type Step = z.infer<typeof stepSchema>;
export type LookRequest = z.infer<typeof lookSchema>;
export type DoRequest = z.infer<typeof doSchema>;
