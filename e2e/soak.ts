// Thousands of calls against the built app, with faults thrown in. `npm run soak [-- CALLS]`.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { openFeatherPad } from '../test-support/desktop/office.ts';
import { CLI } from '../test-support/app/app.ts';
import { guestSite, guestsOf } from '../test-support/app/guests.ts';
import { Agent } from '../test-support/app/agent.ts';
import { median, onStage } from '../test-support/app/stage.ts';

const CALLS = Number(process.argv[2] ?? 10_000);
/** How much more memory the last quarter of the run may take than the second. */
const GROWTH = 1.15;

/** It shows its count, since typing that draws nothing is waited for. */
const PAGE = `<textarea autofocus style="width:400px;height:120px" oninput="if (this.value === 'z') theirs.value++; else count.value = typed += this.value.length; this.value = ''"></textarea>
  <h1><output id="theirs">0</output> <output id="count">0</output></h1>
  <script>typed = 0; clicks = 0; onclick = () => clicks++</script>`;

const weighted = (weights: Record<string, number>) =>
  fc.oneof(...Object.entries(weights).map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) })));
const WEIGHTS = {
  look: 1200,
  zoom: 600,
  type: 300,
  click: 200,
  chord: 100,
  invalid: 300,
  stale: 200,
  cancel: 40,
  touch: 12,
  steal: 12,
  crash: 2,
  leave: 2,
  behind: 40,
  takeover: 8,
  batch: 2,
};

await onStage({ screen: { width: 1024, height: 600 } }, async ({ desktop, person, app, operator }) => {
  const bystander = await openMousepad(desktop);
  const notes = await openFeatherPad(desktop);
  const browser = await openChromium(desktop, PAGE, { bounds: { x: 0, y: 0, width: 600, height: 400 } });
  const { x, y } = await browser.centre('textarea');
  const activate = ({ id }) => desktop.run('xdotool', 'windowactivate', '--sync', id);
  const guests = guestsOf(3);
  const site = await guestSite(desktop, guests, { inBackground: true });
  let agent = await operator('Soak');
  let helper: Agent | undefined;

  const told = { typed: 0, clicks: 0, unsure: 0 };
  const blocks: Record<string, number> = {};
  const memory: number[] = [];
  let calls = 0;

  async function call(result) {
    calls++;
    const { block } = await result;
    if (block) blocks[block.reason] = (blocks[block.reason] ?? 0) + 1;
    if (block?.handsOff) await app.answer('Continue');
    return result;
  }
  async function run(steps, more = {}) {
    const result = await call(agent.do(steps, more));
    for (const [i, { state, chars = 0 }] of (result.steps ?? []).entries()) {
      told.typed += chars;
      if (steps[i].action === 'click' && state === 'sent') told.clicks++;
      if (steps[i].action === 'click' && state === 'unknown') told.unsure++;
    }
    return result;
  }
  const type = (text: string) => ({ action: 'type', text });
  const holdShift = [
    { action: 'keydown', key: 'shift' },
    { action: 'wait', ms: 30_000 },
    { action: 'keyup', key: 'shift' },
    type('never'),
  ];
  const held = () => until('Shift', () => person.held().keys.length > 0);
  const freed = () => until('the release', () => person.held().keys.length === 0);

  const plays = {
    look: () => call(agent.look({ mode: 'visual' })),
    zoom: () =>
      call(agent.look({ mode: 'visual', frameId: agent.frameId, region: [10, 100, 200, 100] })).then(plays.look),
    type: () => run([type('soak ')]),
    click: () => run([{ action: 'click', at: [x, y] }]),
    chord: () =>
      run([
        { action: 'keydown', key: 'shift' },
        { action: 'key', key: 'Left' },
      ]),
    // A good call follows, or the third of these would wait for the person.
    invalid: () => run([type('never'), { action: 'click', at: [-1, 0] }]).then(plays.type),
    stale: () => run([type('never')], { frameId: 'f0' }).then(plays.type),
    async cancel() {
      const cancel = new AbortController();
      const ended = agent.do(holdShift, {}, { signal: cancel.signal }).catch(() => calls++);
      await held();
      cancel.abort();
      await Promise.all([ended, freed()]);
      await plays.look();
    },
    async touch() {
      const running = run(holdShift);
      await held();
      person.nudge(3, 0);
      assert.equal((await running).block.reason, 'user-active');
      await plays.type();
    },
    async steal() {
      await activate(bystander);
      assert.equal((await run([type('never')])).block.reason, 'front-changed');
      await activate(browser);
      await plays.look();
      await plays.type();
    },
    async crash() {
      const pids = await app.inMain(({ webContents }) =>
        webContents.getAllWebContents().map((page) => page.getOSProcessId()),
      );
      for (const pid of pids.filter(Boolean)) process.kill(pid, 'SIGKILL');
      await plays.look();
    },
    async leave() {
      agent.do(holdShift).catch(() => calls++);
      await held();
      process.kill(agent.transport.pid, 'SIGKILL');
      await freed();
      agent = await operator('Soak');
    },
    async behind() {
      const look = () => call(helper.look({ window: notes.id, background: true, mode: 'text' }));
      const note = `메모 ${calls}`;
      const write = () => call(helper.do([{ action: 'fill', text: note }]));
      let written;
      if (helper) written = await look().then(write);
      else {
        helper = await Agent.connect(desktop, 'Behind');
        await Promise.all([look(), app.answer('Allow viewing')]);
        [written] = await Promise.all([write(), app.answer('Allow operating')]);
      }
      assert.equal(written.steps?.[0].state, 'verified', JSON.stringify(written));
      assert.ok((await look()).text.includes(note));
      await plays.look();
    },
    async takeover() {
      await plays.look();
      person.press('z');
      assert.equal((await run([type('never')])).block?.reason, 'taken-over');
      await plays.type();
    },
    async batch() {
      const before = site.invited().length;
      const playing = desktop.run('node', CLI, 'play', site.recipe, '--rows', site.rows);
      for (const answer of ['Allow viewing', 'Allow operating', 'Confirm all']) await app.answer(answer);
      await playing;
      assert.deepEqual(site.invited().slice(before), guests);
      await plays.look();
    },
  };

  const played: Record<string, number> = {};
  // Each kind comes once at the start, so that a short run has them all.
  for (const kind of [...Object.keys(WEIGHTS), ...fc.sample(weighted(WEIGHTS), { seed: 1, numRuns: CALLS })]) {
    if (calls >= CALLS) break;
    await plays[kind]();
    played[kind] = (played[kind] ?? 0) + 1;
    assert.deepEqual(person.held(), { keys: [], buttons: [] }, `something is held after "${kind}"`);
    while (memory.length < calls / 100) {
      memory.push(await app.inMain(() => process.memoryUsage.rss() / 2 ** 20));
      if (memory.length % 10 === 0) console.log(`${calls} calls, ${Math.round(memory.at(-1))} MB`);
    }
  }

  await helper?.close();
  site.close();
  const [typed, clicks] = await browser.page.evaluate('[typed, clicks]');
  const quarter = (n: number) =>
    Math.round(median(memory.slice(Math.floor((memory.length * n) / 4), Math.ceil((memory.length * (n + 1)) / 4))));
  console.log({
    calls,
    played,
    blocks,
    told,
    arrived: { typed, clicks },
    megabytesByQuarter: [0, 1, 2, 3].map(quarter),
  });
  assert.equal(typed, told.typed, 'the characters that arrived are not those that were reported');
  assert.ok(clicks >= told.clicks && clicks <= told.clicks + told.unsure, 'a click arrived that was not reported');
  assert.ok(
    !(await desktop.run('xdotool', 'getwindowname', bystander.id)).startsWith('*'),
    'input reached the bystander',
  );
  assert.ok(quarter(3) <= quarter(1) * GROWTH, 'memory has grown');
});
