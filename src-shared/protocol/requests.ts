import { z } from 'zod';
import { siteSchema } from '../sites.ts';
import { LIMITS } from './limits.ts';

/** A frame's id begins with its surface's first letter, so no two may share one. */
export const SURFACES = ['desktop', 'browser', 'simulator'] as const;
export type SurfaceKind = (typeof SURFACES)[number];

/** What a task is given of the screen. */
export const EYES = ['text', 'picture', 'both'] as const;
export type Eyes = (typeof EYES)[number];

/** Where a label fits several kinds, as "Send money" does, the first of them is named. */
export const RISKS = ['pay', 'delete', 'overwrite', 'install', 'send', 'settings', 'other'] as const;
export type Risk = (typeof RISKS)[number];

const line = z.string().trim().min(1).max(LIMITS.lineLength);
const name = z.union([line, z.number().transform(String)]);
const apps = z.array(line).min(1).max(LIMITS.apps);
const duration = z.number().min(0).max(LIMITS.waitMs);
const mode = z.enum(['hybrid', 'visual', 'text']);
const button = z.enum(['left', 'right', 'middle']);
const direction = z.enum(['up', 'down', 'left', 'right']);
const key = z.string().max(LIMITS.lineLength);

/** What a field of many lines answers to if it has no name. */
export const TEXT_AREA = 'text area';

const textTarget = z.strictObject({
  text: line,
  role: line.optional(),
  near: line.optional(),
  /** The role or the label of a container that it lies in. */
  in: line.optional(),
  /** A table's heading. The target is then the cell under it, in the row that has `text`. */
  column: line.optional(),
  nth: z.int().min(1).optional(),
  exact: z.boolean().optional(),
});

const selectorTarget = z.strictObject({ selector: line, nth: z.int().min(1).optional() });

const position = z.tuple([z.number(), z.number()]);
const mark = z.strictObject({ mark: z.int().min(1) });

const target = z.union([position, textTarget, selectorTarget, mark], {
  error: 'expected [x, y] as two numbers, {text, role?, near?, nth?, exact?}, {selector, nth?} or {mark}',
});

/** A target, or a role alone, such as the window's one table. */
const part = z.union([position, textTarget.partial({ text: true }), selectorTarget, mark], {
  error: 'expected {text?, role?, near?, nth?, exact?}, {selector, nth?}, {mark} or [x, y]',
});

const condition = z.union(
  [
    z.strictObject({ text: line }),
    z.strictObject({ gone: line }),
    z.strictObject({ title: line }),
    z.strictObject({ changed: z.literal(true) }),
  ],
  { error: 'expected one of {text}, {gone}, {title} and {changed: true}' },
);

export { condition as conditionSchema, target as targetSchema };

const anyStep = z.strictObject({
  expect: condition.optional(),
  timeoutMs: duration.optional(),
  risk: z.enum(RISKS).optional(),
});

/** `usage` is the model's line on an action. `en` and `ko` are the person's words, with its subject at `<value/>`. */
const actionTexts = z.registry<{ usage: string; en: string; ko: string }>();

function action<const Name extends string, Fields extends z.ZodRawShape>(
  name: Name,
  fields: Fields,
  usage: string,
  en: string,
  ko: string,
) {
  const schema = anyStep.extend({ action: z.literal(name), ...fields });
  actionTexts.add(schema, { usage, en, ko });
  return schema;
}

const clicks = {
  at: target.optional(),
  button: button.optional(),
  count: z.literal([1, 2, 3]).optional(),
  retry: z.boolean().optional(),
};
const notches = { direction, amount: z.int().min(1).max(LIMITS.scrollNotches).optional(), at: target.optional() };
const typed = { text: z.string().min(1).max(LIMITS.textLength) };
const presses = { key, repeat: z.int().min(1).max(LIMITS.keyRepeat).optional() };
const address = z.string().trim().min(1).max(LIMITS.urlLength);
const opened = { app: line.optional(), url: address.optional(), file: address.optional() };

export const stepSchema = z.discriminatedUnion('action', [
  action(
    'click',
    clicks,
    '{at?, button?, count? (1-3), retry?}: it goes out once. retry: true says that sending it again is harmless, if its expect sees nothing change.',
    'Click <value/>',
    '<value/> 클릭',
  ),
  action('move', { at: target }, '{at}', 'Point at <value/>', '<value/> 위치로 포인터 이동'),
  action('drag', { at: target, to: target }, '{at, to}', 'Drag <value/>', '<value/> 드래그'),
  action('scroll', notches, '{direction, amount? (notches), at?}', 'Scroll <value/>', '<value/> 스크롤'),
  action(
    'fill',
    { at: target.optional(), text: z.string().max(LIMITS.textLength) },
    '{at?, text}: a field, editor, cell, slider, checkbox (true, false) or date (2027-01-15) ends up holding exactly this; a cell takes rows of tab-parted values. It submits nothing. Prefer it to type.',
    'Fill in <value/>',
    '<value/> 채우기',
  ),
  action(
    'type',
    typed,
    '{text}: exact, in any language; a newline is Return. Click the field first.',
    'Type <value/>',
    '<value/> 입력',
  ),
  action(
    'key',
    presses,
    '{key: "mod+s", repeat?}: mod is Command on a Mac, Control elsewhere.',
    'Press <value/>',
    '<value/> 누르기',
  ),
  action('keydown', { key }, '{key}: held within this call only.', 'Hold <value/>', '<value/> 누르고 있기'),
  action('keyup', { key }, '{key}', 'Release <value/>', '<value/> 떼기'),
  action(
    'mousedown',
    { button: button.optional() },
    '{button?}: held within this call only.',
    'Hold the mouse button',
    '마우스 버튼 누르고 있기',
  ),
  action('mouseup', { button: button.optional() }, '{button?}', 'Release the mouse button', '마우스 버튼 떼기'),
  action('wait', { ms: duration.optional() }, '{ms?}', 'Wait', '기다리기'),
  action(
    'select',
    { at: target, option: line },
    '{at, option}: any list, by its label.',
    'Choose <value/>',
    '<value/> 선택',
  ),
  action('focus', { window: name }, '{window}', 'Switch to <value/>', '<value/> 창으로 전환'),
  action('open', opened, '{app | url | file (full path), app?}', 'Open <value/>', '<value/> 열기'),
  action(
    'choose',
    { file: address },
    '{file}: answers the open or save dialog with this full path.',
    'Choose the file <value/>',
    '<value/> 파일 선택',
  ),
]);

/** One of its texts for each action. */
export const textsOfActions = (which: 'usage' | 'en' | 'ko'): Record<Step['action'], string> =>
  Object.fromEntries(
    stepSchema.options.map((schema) => [schema.shape.action.value, actionTexts.get(schema)![which]]),
  ) as Record<Step['action'], string>;

export const lookSchema = z.strictObject({
  task: line.optional(),
  on: z.enum(SURFACES).optional(),
  mode: mode.optional(),
  display: name.optional(),
  window: name.optional(),
  background: z.boolean().optional(),
  region: z.tuple([z.number(), z.number(), z.number().min(1), z.number().min(1)]).optional(),
  frameId: line.optional(),
  find: line.optional(),
  within: part.optional(),
  cells: line.optional(),
  source: z.enum(['ocr']).optional(),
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
