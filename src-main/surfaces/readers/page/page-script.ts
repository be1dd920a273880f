import { z } from 'zod';
import { CONTAINER_ROLES, ROLES } from '../../reader.ts';
import { READ_LIMITS } from '../limits.ts';
import { operate } from './script/actions.ts';
import { answer, type Parts } from './script/answer.ts';
import { backdrop } from './script/backdrop.ts';
import { boxes } from './script/boxes.ts';
import { cells } from './script/cells.ts';
import { clipping } from './script/clips.ts';
import { containers } from './script/containers.ts';
import { covers } from './script/covers.ts';
import { dom } from './script/dom.ts';
import { formValues } from './script/form.ts';
import { icons } from './script/icons.ts';
import { refs } from './script/refs.ts';
import { roles } from './script/roles.ts';
import { scrollTo } from './script/scroll.ts';
import { search } from './script/search.ts';
import { texts } from './script/text.ts';
import { traits } from './script/traits.ts';
import type { Answer, Input, Question, Screen } from './script/types.ts';
import { walk } from './script/walk.ts';

const parts: Parts = {
  backdrop,
  boxes,
  cells,
  clipping,
  containers,
  covers,
  dom,
  formValues,
  icons,
  operate,
  refs,
  roles,
  scrollTo,
  search,
  texts,
  traits,
  walk,
};
const partsSource = Object.entries(parts).map(([name, part]) => `${name}: ${String(part)}`);

/**
 * The source of a function from JSON to JSON, to be run in a page. Its parts travel as their own source text, so each
 * file in script/ is one function that imports nothing but types.
 */
export const PAGE_SCRIPT = `(json) => JSON.stringify((${String(answer)})({ ${partsSource.join()} }, JSON.parse(json)))`;

export function pageInput(question: Question, screen?: Screen): string {
  return JSON.stringify({ question, screen, limits: READ_LIMITS } satisfies Input);
}

/** A row is written with a tab for each column before its last cell. */
const MOST_COLUMNS = 2_000;

const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const flag = z.literal(true).optional();
const place = { ref: z.string(), parent: z.string().optional(), visible: rect.optional() };
const node = {
  ...place,
  text: z.string(),
  box: rect,
  can: z.array(z.enum(['press', 'setText', 'setValue', 'select', 'scrollTo'])).optional(),
  selected: flag,
};
const container = z.object({ ...node, role: z.enum(CONTAINER_ROLES), modal: flag, scrolls: flag });
const frame = z.object({
  ...place,
  after: z.number(),
  mapping: z.object({ area: rect, size: rect.pick({ width: true, height: true }) }),
});
const element = z.object({
  ...node,
  role: z.enum(ROLES),
  guess: z.string().max(100).optional(),
  cell: z
    .object({ row: z.int().min(0), column: z.int().min(0).max(MOST_COLUMNS) })
    .optional()
    .catch(undefined),
  href: z.string().optional(),
  value: z.string().optional(),
  checked: z.boolean().optional(),
  expanded: z.boolean().optional(),
  hasPopup: flag,
  focused: flag,
  disabled: flag,
  password: flag,
  readOnly: flag,
  multiline: flag,
  search: flag,
  isDefault: flag,
  submits: z.enum(['send', 'pay']).optional(),
  returnSubmits: z.enum(['send', 'pay']).optional(),
  form: z
    .object({
      fields: z.array(z.object({ label: z.string(), value: z.string().optional(), password: flag })),
      hidden: z.number(),
    })
    .optional(),
  matched: flag,
});
const answerSchema = z
  .object({
    elements: z.array(element),
    containers: z.array(container),
    frames: z.array(frame),
    url: z.string(),
    cut: flag,
    unread: z.array(rect),
    box: rect,
    parts: z.array(rect.nullable()),
    accepted: flag,
  })
  .partial();

/** Where a browser offers no isolated world, the page can tamper with the answer, so its shape is checked. */
export function parseAnswer(json: string): Answer {
  return answerSchema.parse(JSON.parse(json));
}
