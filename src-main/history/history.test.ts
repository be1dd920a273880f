import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createWorld } from '../../test-support/supervisor/world.ts';
import { Database, MIGRATIONS } from './database.ts';
import { History } from './history.ts';
import { toFile } from './pictures.ts';
import { CLIENT, pictureOf, scripted } from '../../test-support/history/runs.ts';
import { Writer } from './writer.ts';

const DAY = 86_400_000;
const CLICK = { action: 'click', at: [10, 10] };
let home, history, start;

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  history = new History(home);
  start = scripted(history);
  vi.spyOn(console, 'error').mockImplementation(() => {});
});
afterEach(() => {
  history.close();
  rmSync(home, { recursive: true });
});

const inStore = (...names) => join(home, 'history', ...names);
const frames = () => readdirSync(inStore('frames'));
const goals = (query = {}) => history.list(query).runs.map(({ goal }) => goal);
const onDisk = (text) =>
  readdirSync(inStore()).some((name) => name.startsWith('history.db') && readFileSync(inStore(name)).includes(text));
const stepsOf = async (id) => (await history.story(id)).entries.filter(({ type }) => type === 'step');

/** The real supervisor on a simulated screen, recorded from the start. */
function supervised() {
  const world = createWorld({ recordProblem: history.recordProblem });
  history.follow(world);
  return world;
}

test('a task is recorded with its approvals, steps, blocks, receipt and time', async () => {
  const world = supervised();
  const client = await world.operator();
  await world.finish(client.do([CLICK, { action: 'click', at: [100, 10] }, CLICK]));
  await world.clock.advance(60_000);
  client.session.end();

  const [run] = history.list().runs;
  expect(run).toMatchObject({ goal: "agent's goal", outcome: 'ended', client: { name: 'agent' }, steps: 4 });
  const { entries, receipt, time } = await history.story(run.id);
  expect(entries.map((entry) => entry.state ?? entry.question?.kind ?? entry.reason ?? entry.type)).toEqual([
    'view',
    'look',
    'operate',
    'sent',
    'sent',
    'not-run',
    'not-run',
    'off-limits',
  ]);
  expect(entries[4]).toMatchObject({ aim: { at: { x: 10, y: 10 } }, frontBefore: { app: 'Editor' } });
  expect(entries[4].after.id).toBe(client.frameId);
  const replies = world.events.filter(({ type }) => type === 'replied');
  expect(receipt.map(({ seq }) => history.reply(seq))).toEqual(replies.map(({ result }) => result));
  expect(receipt[0].frame.masked).toEqual(['own']);
  const sent = world.events.find(({ type }) => type === 'frame').frame.picture;
  expect(await history.picture(receipt[0].frame.picture.file)).toEqual(sent);
  expect(time.humanMs).toBe(1_000);
  expect(time.modelMs).toBeGreaterThanOrEqual(11_000);
  expect(time.modelMs).toBeLessThan(13_000);
  expect(time.modelMs + time.toolMs + time.humanMs).toBe(time.totalMs);
});

test('a Confirm stands before the step that it let through', async () => {
  const world = supervised();
  const client = await world.operator();
  const call = client.do([CLICK, { ...CLICK, risk: 'send' }]);
  await world.clock.advance(5_000);
  await world.answer(true);
  await world.finish(call);
  const { entries } = await history.story(client.session.task.id);
  expect(entries.slice(-3)).toMatchObject([
    { index: 0, state: 'sent' },
    { answer: 'yes', question: { kind: 'confirm', risk: 'send' } },
    { index: 1, state: 'sent', frontAfter: { app: 'Editor' } },
  ]);
  expect(entries.at(-3).frontAfter).toBeUndefined();
  expect(await history.picture(entries.at(-2).question.evidence.crop.picture.file)).toBeDefined();
});

test('a child task is part of its root’s run, and does not end it', async () => {
  const root = start('Root').look();
  const child = start('Child', { parent: root.id });
  start('Grandchild', { parent: child.id }).look().do(CLICK).end('stopped');
  expect(history.list().runs).toMatchObject([{ id: root.id, outcome: 'running', steps: 1 }]);
  expect(await stepsOf(root.id)).toMatchObject([{ state: 'sent' }]);
});

test('the runner’s report gives the outcome, and a missed time has its reason', async () => {
  const { id } = start('Buy').end();
  const time = { totalMs: 6, modelMs: 3, toolMs: 2, humanMs: 1 };
  const result = { outcome: 'could-not', answer: 'Sold out', model: 'm', time, cost: { usd: 1, basis: 'estimate' } };
  history.recordRun({ type: 'ended', runId: id, result, time: Date.now() });
  expect(await history.story(id)).toMatchObject({ run: { outcome: 'could-not' }, time, usage: { cost: result.cost } });
  expect(goals({ text: 'sold' })).toEqual(['Buy']);

  const missed = history.recordMissed({ goal: 'Nightly', client: CLIENT, time: 5, reason: 'asleep' });
  expect(await history.story(missed)).toMatchObject({ run: { outcome: 'missed', startedAt: 5 }, missed: 'asleep' });
});

test('search finds short Korean words in either Unicode form, and takes no character as syntax', () => {
  start('달빛 서점의 책을 주문하기', { time: 1 }).end();
  start('메모 쓰기'.normalize('NFD'), { time: 2 })
    .look({ title: 'Plan.TXT' })
    .do({ action: 'type', text: '100% "합계"' }, { hit: 'button 저장' })
    .end('stopped');
  const found = (text) => history.list({ text }).runs.map(({ startedAt }) => startedAt);
  for (const text of ['책', '서점', '서점'.normalize('NFD'), '주문 달빛', '달빛서점']) expect(found(text)).toEqual([1]);
  for (const text of ['메모', '저장', 'plan.txt', '%', '"합계"']) expect(found(text)).toEqual([2]);
  for (const text of ['책 메모', '_', "' OR 1 --", '채']) expect(found(text)).toEqual([]);
  expect(found(' ')).toEqual([2, 1]);
  expect(history.list({ outcome: 'stopped' }).total).toBe(1);
  expect(history.list({ client: 'shell' }).total).toBe(0);
  expect(history.list({ since: 2 }).total).toBe(1);
  expect(history.list({ offset: 1, limit: 1 })).toMatchObject({ total: 2, runs: [{ startedAt: 1 }] });
});

test('search gives the same answer among many runs', () => {
  for (let i = 0; i < 1_100; i++) start(`메모 ${i % 100 === 0 ? '책' : '표'}`);
  expect(history.list({ text: '메모 책' }).total).toBe(11);
  expect(history.list({ text: '책 메모' }).total).toBe(11);
});

test('a shared picture is one private file, which goes with its last run', async () => {
  const [shared, own] = [pictureOf('shared'), pictureOf('own')];
  const first = start('First goal').look({ picture: shared }).do(CLICK, { picture: own }).end();
  const second = start('Second goal').look({ picture: shared });
  expect(frames()).toHaveLength(2);
  for (const name of ['', ...readdirSync(inStore(), { recursive: true })]) {
    expect(statSync(inStore(name)).mode & 0o077).toBe(0);
  }

  await history.delete(first.id);
  expect(frames()).toEqual([toFile(shared).stored.file]);
  expect([onDisk('First goal'), onDisk('firstgoal'), onDisk('Second goal')]).toEqual([false, false, true]);
  await expect(history.story(first.id)).rejects.toThrow('no run');
  await expect(history.delete(second.id)).rejects.toThrow('under way');
  second.end();
  await history.clear();
  expect([frames(), goals()]).toEqual([[], []]);
});

test('a deletion that is cut short stays hidden, and is finished later', async () => {
  const run = start('Long').look();
  for (let i = 0; i < 60; i++) run.do(CLICK, { picture: pictureOf(`${i}`) });
  const deleting = history.delete(run.end().id);
  await new Promise(setImmediate);
  history.close();
  await expect(deleting).rejects.toThrow();
  history = new History(home);
  expect([goals(), frames().length > 0]).toEqual([[], true]);
  await history.prune({ days: 0, megabytes: 1_000 });
  expect([frames(), onDisk('Long')]).toEqual([[], false]);
});

test('retention removes by age, then oldest first by size, and never a run under way', async () => {
  const now = 100 * DAY;
  const aged = (goal, days) => start(goal, { time: now - days * DAY }).look({ picture: pictureOf(randomBytes(1e6)) });
  aged('open', 50);
  for (const days of [40, 20, 10, 1]) aged(`${days}`, days).end();
  await history.prune({ days: 0, megabytes: 100 }, now);
  expect(goals()).toHaveLength(5);
  await history.prune({ days: 30, megabytes: 100 }, now);
  expect(goals()).toEqual(['1', '10', '20', 'open']);
  await history.prune({ days: 30, megabytes: 3.5 }, now);
  expect(goals()).toEqual(['1', '10', 'open']);
  await history.prune({ days: 30, megabytes: 0.1 }, now);
  expect([goals(), frames().length]).toEqual([['1', 'open'], 2]);
});

test('card numbers and keys are never stored', () => {
  const [card, key] = ['4242 4242 4242 4242', 'sk-abcdefghijklmnop1234'];
  const run = start(`Pay with ${card}`).look({ text: key }).do({ action: 'type', text: card });
  history.recordRun({ type: 'words', runId: run.id, text: key, time: 1 });
  expect(goals()).toEqual(['Pay with •••']);
  expect([card, '42424242', key, 'Pay with'].map(onDisk)).toEqual([false, false, false, true]);
});

test.each(['Hunter2', 'Tr0ub "4" \\ 비밀번호 &3 long enough to shrink'])('%s is purged from every file', (secret) => {
  const run = start(`Sign in with ${secret}`).look();
  const other = start('Other').look();
  for (let i = 0; i < 150; i++) {
    run.do(CLICK, { intent: `${i} ${secret}`, text: `${'x'.repeat((i * 379) % 6_000)} ${secret}` });
    other.do(CLICK);
  }
  const traces = [secret.slice(0, 5), secret.slice(0, 5).toLowerCase()];
  expect(traces.map(onDisk)).toEqual([true, true]);
  run.end().secret(secret);
  expect(traces.map(onDisk)).toEqual([false, false]);
  expect(goals({ text: 'sign' })).toEqual(['Sign in with •••']);
  expect(goals({ text: secret })).toEqual([]);
});

test('migrations run once and in order, and one that fails changes nothing', () => {
  start('Kept').end();
  history.close();
  const next = [...MIGRATIONS, 'ALTER TABLE runs ADD note TEXT'];
  expect(() => new Database(inStore('history.db'), [...next, 'NONSENSE'])).toThrow('syntax');
  new Database(inStore('history.db'), next).close();
  const db = new Database(inStore('history.db'), next);
  expect(db.column('PRAGMA user_version')).toEqual([next.length]);
  expect(db.column('SELECT note FROM runs')).toEqual([null]);
  db.close();
});

/** A newer app that is killed leaves its version in the log alone. */
function writeAsNewer(path, ending) {
  const open = "const db = new (require('node:sqlite').DatabaseSync)(process.argv[1])";
  spawnSync(process.execPath, ['-e', `${open}; db.exec('PRAGMA user_version = 99'); ${ending}`, path]);
}

test.each([
  ['newer', (path) => writeAsNewer(path, 'db.close()')],
  ['newer', (path) => writeAsNewer(path, 'process.kill(process.pid, 9)')],
  ['broken', (path) => writeFileSync(path, 'This is no database. '.repeat(100))],
])('a %s store is left untouched, and no input is sent', async (kind, spoil) => {
  history.close();
  spoil(inStore('history.db'));
  // Any reader may leave an empty log behind.
  const contents = () =>
    readdirSync(inStore()).flatMap((name) => (/db(-wal)?$/.test(name) ? readFileSync(inStore(name), 'hex') || [] : []));
  const before = contents();
  history = new History(home);
  const world = supervised();
  const result = await world.finish((await world.operator()).do([CLICK]));
  expect(history.problem.kind).toBe(kind);
  expect(result.block.next).toContain(inStore());
  expect(world.input()).toEqual([]);
  expect(() => history.list()).toThrow(inStore());
  history.close();
  expect(contents()).toEqual(before);
});

test.runIf(process.platform === 'linux')('with no room for a picture no input is sent, until there is', async () => {
  const world = supervised();
  const client = await world.operator();
  // Every write to this device fails as it does on a full disk.
  const [file] = frames();
  rmSync(inStore('frames', file));
  symlinkSync('/dev/full', inStore('frames', file));
  const problems = [];
  history.on('problem', () => problems.push(history.problem?.kind));

  expect(await world.finish(client.do([CLICK]))).toMatchObject({
    steps: [{ state: 'not-run' }],
    block: { next: expect.stringContaining('The disk is full') },
  });
  expect(world.input()).toEqual([]);
  rmSync(inStore('frames', file));
  expect(await world.finish(client.do([CLICK]))).toMatchObject({ status: 'ok' });
  expect(problems).toEqual(['full', undefined]);
  expect((await stepsOf(client.session.task.id)).map(({ state }) => state)).toEqual(['sent', 'not-run', 'sent']);
});

test('a full database keeps what it cannot write, and writes it by itself once there is room', async () => {
  mkdirSync(join(home, 'small'));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const writer = new Writer(join(home, 'small'), () => {});
  writer.store.db.all('PRAGMA max_page_count = 30');
  writer.write({ taskId: 'a', event: { type: 'task-started', task: { id: 'a', client: CLIENT }, time: 0 } });
  const times = Array.from({ length: 40 }, (_, i) => i + 1);
  for (const time of times) writer.write({ taskId: 'a', event: { type: 'words', text: 'x'.repeat(5_000), time } });
  expect(writer.problem.kind).toBe('full');

  writer.store.db.all('PRAGMA max_page_count = 1000');
  vi.advanceTimersByTime(2_000);
  vi.useRealTimers();
  expect(writer.problem).toBeUndefined();
  expect((await Array.fromAsync(writer.store.slices('a'))).flat().map(({ time }) => time)).toEqual([0, ...times]);
  writer.close();
});

test('a password that happens to be one of Chaperone’s own words leaves the outcome whole', async () => {
  const run = start('Sign in').end();
  const result = { outcome: 'done', answer: 'It is done.', cost: { usd: 1, basis: 'estimate' } };
  history.recordRun({ type: 'ended', runId: run.id, time: Date.now(), result });
  for (const secret of ['done', 'estimate']) run.secret(secret);
  expect((await history.story(run.id)).report).toEqual({ ...result, answer: 'It is •••.' });
});
