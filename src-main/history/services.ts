// What the command line may ask. Any program of the user's can, with no View grant, so no picture and no reading of the
// screen crosses the socket: an export is left in the history's own folder, for a caller that can read there anyway.
import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { exportSchema, querySchema, runIdSchema, type RunSummary } from '../../src-shared/history/record.ts';
import type { Entry, Story } from '../../src-shared/history/story.ts';
import { Words } from '../../src-shared/history/words.ts';
import { createMessages } from '../../src-shared/messages/index.ts';
import { spell } from '../../src-shared/messages/phrases.ts';
import { plainLine, plainText } from '../../src-shared/plain-text.ts';
import { mapStrings } from '../../src-shared/redact.ts';
import type { Services } from '../gateway/service.ts';
import { exportRun } from './export.ts';
import type { History } from './history.ts';

/** The caller opens an export at once, and what it has open outlives the file's name. */
const PICK_UP_MS = 10_000;

export interface Shown {
  text: string;
  json: RunSummary & Record<string, unknown>;
}

/** `words` are in the app's language, which exports follow. */
export function historyServices(
  history: History,
  words: () => Words,
  recipeOf: (id: string) => Promise<string>,
): Services {
  const exports = join(history.folder, 'exports');
  if (!history.problem) rmSync(exports, { recursive: true, force: true });

  async function leave(write: (path: string) => Promise<void>): Promise<string> {
    const path = join(exports, randomUUID());
    mkdirSync(exports, { recursive: true, mode: 0o700 });
    await write(path);
    setTimeout(() => rmSync(path, { force: true }), PICK_UP_MS).unref();
    return path;
  }

  return {
    'history:list': (input) => history.list({ ...querySchema.parse(input), hidesReadings: true }),
    'history:show': async (input) => show(await history.story(runIdSchema.parse(input))),
    'history:delete': (input) => history.delete(runIdSchema.parse(input)),
    'history:export'(input) {
      const request = exportSchema.parse(input);
      history.finished(request.id);
      return leave((path) => exportRun(history, request, words(), path));
    },
    async 'history:recipe'(input) {
      const recipe = await recipeOf(runIdSchema.parse(input));
      return leave((path) => writeFile(path, recipe, { mode: 0o600 }));
    },
  };
}

function show(story: Story): Shown {
  const words = new Words(createMessages().getFixedT('en'), 'en', process.platform === 'darwin');
  const { run, time, model, usage, report, missed } = story;
  const entries = withoutReadValues(story.entries.filter(({ type }) => type !== 'flagged').map(withoutWindow));
  const lines = [
    `${run.outcome}: ${plainLine(run.goal, 1_000)}`,
    words.meaning(story),
    `${plainLine(run.client.name, 100)}, ${words.date(run.startedAt)}`,
    ...words.report(story).map(({ label, text }) => `${label}: ${text}`),
    words
      .times(story)
      .map(({ label, text }) => `${label} ${text}`)
      .join(', '),
    ...words.usage(story),
    ...words.receiptTotals(story),
    '',
    ...entries.map((entry) =>
      [words.clock(entry.time), (words.verdict(entry) ?? '').padEnd(8), spell(words.t, words.phrase(entry))].join('  '),
    ),
  ];
  const told = { answer: report?.answer, model, tokens: usage?.tokens, cost: usage?.cost, time, missed };
  return { text: plainText(lines.join('\n')), json: { ...run, ...told, timeline: entries.map(outline) } };
}

const withoutWindow = (entry: Entry): Entry => (entry.type === 'look' ? { ...entry, front: undefined } : entry);

/** A recipe may put what it has read into its later steps, which then name the output in its place. */
function withoutReadValues(entries: Entry[]): Entry[] {
  const read = new Map<string, string[]>();
  let hide = (text: string): string => text;
  return entries.map((entry) => {
    if (entry.type === 'read') {
      read.set(entry.name, formsOf(entry.value));
      hide = hiding(read);
    }
    if (entry.type === 'answered') return { ...entry, question: mapStrings(entry.question, hide) };
    if (entry.type !== 'step' || read.size === 0) return entry;
    const { step, hit, label } = entry;
    return { ...entry, ...mapStrings({ step, hit, label }, hide) };
  });
}

/** A step may have a value trimmed, with other line ends, encoded in an address, or only the last part of its path. */
function formsOf(value: string): string[] {
  return [value, basename(value)]
    .flatMap((part) => [part, part.trim(), part.replaceAll(/\r\n?/g, '\n'), encodeURIComponent(part.toWellFormed())])
    .filter((form) => form.trim() !== '');
}

/** The longest goes first, since a value that lies within another would leave the rest of that one showing. */
function hiding(read: Map<string, string[]>): (text: string) => string {
  const forms = [...new Map([...read].flatMap(([name, all]) => all.map((form) => [form, name] as const)))].toSorted(
    ([a], [b]) => b.length - a.length,
  );
  function hide(text: string): string {
    const [form, name] = forms.find(([each]) => text.includes(each)) ?? [];
    return form === undefined ? text : text.split(form).map(hide).join(`{{${name}}}`);
  }
  return hide;
}

function outline(entry: Entry): object {
  const { type, time } = entry;
  if (type === 'step')
    return { type, time, step: entry.step, state: entry.state, hit: entry.hit, intent: entry.intent };
  if (type === 'answered') return { type, time, prompt: entry.question.kind, answer: entry.answer };
  if (type === 'blocked') return { type, time, reason: entry.reason };
  return { type, time, text: 'text' in entry ? entry.text : undefined };
}
