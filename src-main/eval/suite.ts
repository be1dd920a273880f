// Reads a suite. Every mistake is found here, with its line, before anything runs.
import { open } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { z } from 'zod';
import { plainLine, plainText } from '../../src-shared/plain-text.ts';
import { Random } from '../../src-shared/random.ts';
import { wordsSchema } from '../../src-shared/runs.ts';
import { STAGE_NAMES, valuesOf, type StageName } from '../../src-shared/stages/index.ts';

const MAX_BYTES = 1_000_000;
const MAX_TASKS = 100;
const PLACEHOLDER = /\{\{\s*([^{}]*?)\s*\}\}/g;

type Draw = string[] | { from: number; to: number };

export interface StageTask {
  name: string;
  goal: string;
  stage: StageName;
}

export interface OwnTask {
  name: string;
  goal: string;
  values: Record<string, Draw>;
  reset: string;
  score: string;
}

export type Task = StageTask | OwnTask;

export interface Suite {
  name: string;
  tasks: Task[];
}

const text = (what: string) => z.string(`expected ${what}`).trim().min(1, `expected ${what}`);
const name = text('a name')
  .max(100)
  .transform((given) => plainLine(given, 100));
const whole = z
  .string()
  .regex(/^-?\d{1,9}$/, { abort: true })
  .transform(Number);
const command = text('a shell command')
  .refine(
    (given) => !/\{\{\s*\w+\s*\}\}/.test(given),
    'a value is never pasted into a command. Use its variable, such as "$VALUE_word"',
  )
  .refine((given) => plainText(given) === given, 'it has a hidden character, so --dry-run could not show what runs');

const drawSchema = z.union(
  [
    z
      .array(
        z
          .string()
          .min(1)
          .max(1_000)
          .regex(/^[^\0]*$/),
      )
      .min(1),
    z.strictObject({ from: whole, to: whole }).refine(({ from, to }) => from <= to, 'from is greater than to'),
  ],
  'expected a list of texts to draw from, or whole numbers such as { from: 1, to: 99 }',
);

const longestOf = (draw: Draw): string =>
  (Array.isArray(draw) ? draw : [draw.from, draw.to].map(String)).reduce((a, b) => (b.length > a.length ? b : a));

const taskSchema = z
  .strictObject({
    name,
    goal: text('a goal').pipe(wordsSchema),
    stage: z.enum(STAGE_NAMES).optional(),
    values: z
      .record(
        z.string().regex(/^\w+$/),
        drawSchema,
        'expected names of ASCII letters, digits and _, each with its values',
      )
      .optional(),
    reset: command.optional(),
    score: command.optional(),
  })
  .transform((task, context): Task => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    const { stage, values = {} } = task;
    for (const field of ['values', 'reset', 'score'] as const) {
      if (stage && task[field]) refuse(field, 'a stage brings its own');
      if (!stage && !task[field] && field !== 'values') refuse(field, 'a task with no stage needs this command');
    }
    const known = Object.keys(stage ? valuesOf(stage, 0) : values);
    for (const [placeholder, wanted] of task.goal.matchAll(PLACEHOLDER)) {
      if (!known.includes(wanted!))
        refuse('goal', `${placeholder} is not among its values (${known.join(', ') || 'none'})`);
    }
    const longestValues = new Map(Object.entries(values).map(([key, draw]) => [key, longestOf(draw)]));
    const longest = task.goal.replaceAll(PLACEHOLDER, (given, key: string) => longestValues.get(key) ?? given);
    if (!wordsSchema.safeParse(longest).success) refuse('goal', 'it can be too long once its values are filled in');
    return (stage ? task : { ...task, values }) as Task;
  });

const suiteSchema = z.strictObject(
  {
    name,
    tasks: z
      .array(taskSchema, 'expected a list of tasks')
      .min(1)
      .max(MAX_TASKS)
      .superRefine((tasks, context) => {
        for (const [index, task] of tasks.entries()) {
          if (tasks.findIndex((other) => other.name === task.name) === index) continue;
          context.addIssue({ code: 'custom', path: [index, 'name'], message: 'an earlier task has this name' });
        }
      }),
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'a suite has a name and tasks' : undefined) },
);

export async function readSuite(path: string): Promise<Suite> {
  const bytes = await buffer((await open(path)).createReadStream({ end: MAX_BYTES }));
  if (bytes.length > MAX_BYTES) throw new Error(`A suite has at most ${MAX_BYTES} bytes.`);
  let source: string;
  try {
    source = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('The file is not UTF-8 text. Save it as UTF-8.');
  }
  return parseSuite(source);
}

export function parseSuite(source: string): Suite {
  const lineCounter = new LineCounter();
  // With this schema every scalar is text as it was written, so the postcode 01234 keeps its zero.
  const text = source.normalize().replaceAll(/\r\n?/g, '\n');
  const document = parseDocument(text, {
    schema: 'failsafe',
    lineCounter,
    prettyErrors: false,
  });
  function refuse(mistakes: Mistake[]): never {
    const lines = mistakes
      .toSorted((a, b) => a.offset - b.offset)
      .map(({ offset, message }) => `line ${lineCounter.linePos(offset).line || 1}: ${plainLine(message, 300)}.`);
    throw new Error([...new Set(lines)].join('\n'));
  }

  // Only the first syntax error is reported, because it causes most of the later ones.
  const [fault] = syntaxFaults(document);
  const { data, error } = fault ? {} : suiteSchema.safeParse(document.toJS());
  const pasted = data ? undefined : pastedMistake(text);
  if (pasted || fault) refuse([(pasted ?? fault)!]);
  return (
    data ??
    refuse(
      error!.issues.map((issue) => {
        const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
        const message = [z.core.toDotPath(path), issue.message].filter(Boolean).join(': ');
        return { offset: offsetOf(document, path), message };
      }),
    )
  );
}

interface Mistake {
  offset: number;
  message: string;
}

/** What text from a chat or a web page brings along. The parser stumbles over it, or takes it for part of a name. */
function pastedMistake(text: string): Mistake | undefined {
  const [fence, space] = [text.search(/^```/m), text.search(/(?<=^ *(- +)?(-|\S+:)?)\u00A0/m)];
  if (fence >= 0) return { offset: fence, message: 'Remove the ``` lines around the suite' };
  const message = 'This line has a no-break space, as text from a web page does. Change it to a plain one';
  return space >= 0 ? { offset: space, message } : undefined;
}

function syntaxFaults(document: Document): Mistake[] {
  const faults = [...document.errors, ...document.warnings].map(({ pos, message }) => ({ offset: pos[0], message }));
  const unquoted = (what: string, offset = 0): void =>
    void faults.unshift({ offset, message: `Put text that ${what} in quotes` });
  visit(document, {
    Alias: (_, alias) => (alias.resolve(document) ? undefined : unquoted('starts with *', alias.range?.[0])),
    // The rest of `Open order #12` would be dropped as a comment.
    Scalar: (_, { type, comment, range }) =>
      type === 'PLAIN' && /^\S/.test(comment ?? '') ? unquoted('has a #', range?.[0]) : undefined,
    Pair: (_, { key }) => (isMap(key) ? unquoted('starts with {{', key.range?.[0]) : undefined),
  });
  return faults.toSorted((a, b) => a.offset - b.offset);
}

/** Where a field's key stands or, if it is missing, where its holder does. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const holder = document.getIn(path.slice(0, -1), true);
  const node = isMap(holder)
    ? holder.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** One start of a task. Values go into the goal in one pass, so none of them is read as a placeholder. */
export function drawStart(task: Task, seed: number): { goal: string; values: Record<string, string> } {
  const random = new Random(seed);
  const one = (draw: Draw): string =>
    Array.isArray(draw) ? random.pick(draw) : String(random.int(draw.from, draw.to));
  const values =
    'stage' in task
      ? valuesOf(task.stage, seed)
      : Object.fromEntries(
          Object.keys(task.values)
            .toSorted()
            .map((key) => [key, one(task.values[key]!)]),
        );
  return { values, goal: task.goal.replaceAll(PLACEHOLDER, (_, key: string) => values[key]!) };
}
