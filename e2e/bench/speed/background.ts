// Three jobs in a covered window, while another has the keyboard. Each tool has read the window before it is timed, aims
// by what it read, and ends with a picture.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, timed } from '../../../test-support/app/stage.ts';
import { frontWindowOf, openChromium, openMousepad } from '../../../test-support/desktop/apps.ts';
import { end, type TestDesktop } from '../../../test-support/desktop/desktop.ts';
import { calm, HANDS_OFF_MS, type Times } from './race.ts';
import { hostCuaDriver } from './tools.ts';
import { onDesktop, startOperator } from './unwatched.ts';

const KOREAN = '안녕하세요, 오늘 회의는 세 시에 시작합니다';
const FORM = `<form onsubmit="out.value += q.value; return false"><label>Search <input id=q type=search></label></form>
  <label><input id=a type=checkbox> Express</label> <button onclick="out.value = 'shown '">Show details</button>
  <output id=out></output>`;
const SUM = [...'12+30='];
/** For a while after a call, Chaperone would take the next turn's window of that app for a thief of the keyboard. */
const WATCHED_MS = 2_000;

const click = (text: string) => ({ action: 'click', at: { text } });
const editorOf = async (desktop: TestDesktop) => {
  const editor = await openMousepad(desktop);
  return { ...editor, isExact: async () => editor.saved() === KOREAN };
};

/** `theirs` gets the token of an element by its role and label. */
const JOBS = {
  'note, saved': {
    open: editorOf,
    ours: [{ action: 'type', text: KOREAN }, click('File'), click('Save')],
    theirs: (token) => [
      ['type_text', { text: KOREAN, element_token: token(/^text/) }],
      ['invoke_menu', { path: ['File', 'Save'] }],
    ],
  },
  '12+30=': {
    async open(desktop: TestDesktop) {
      const process = desktop.spawn('galculator');
      const id = await frontWindowOf(desktop, process.pid);
      return { id, process, isExact: async (read) => /= 42\]/.test(await read()) };
    },
    ours: SUM.map(click),
    theirs: (token) => SUM.map((label) => ['click', { element_token: token(/button/, label) }]),
  },
  'web form': {
    async open(desktop: TestDesktop) {
      const browser = await openChromium(desktop, FORM, { accessibility: true });
      const isExact = async () => (await browser.page.evaluate('a.checked && out.value')) === `shown ${KOREAN}`;
      return { ...browser, isExact };
    },
    ours: [
      click('Express'),
      click('Show details'),
      { action: 'fill', at: { text: 'Search' }, text: KOREAN },
      { action: 'key', key: 'return' },
    ],
    // It refuses these keys in the background, so it brings the window forward for them.
    theirs: (token) => [
      ['click', { element_token: token(/check/, 'Express') }],
      ['click', { element_token: token(/button/, 'Show details') }],
      ['type_text', { text: KOREAN, element_token: token(/entry|text/, 'Search'), delivery_mode: 'foreground' }],
      ['press_key', { key: 'return', delivery_mode: 'foreground' }],
    ],
  },
};

/** The median time of each tool at each job, and in how many rounds the job was done exactly. */
export function raceBehind(rounds: number, isAlone = false): Promise<Times> {
  return onDesktop({ width: 1920, height: 1080 }, async (desktop) => {
    const cover = await openMousepad(desktop, { name: 'theirs.txt' });
    await desktop.run('wmctrl', '-ir', cover.id, '-b', 'add,maximized_vert,maximized_horz');
    const { agent } = await startOperator(desktop);
    const peer = isAlone ? undefined : hostCuaDriver(desktop);
    const look = (window: string, mode = 'hybrid') => agent.look({ window, background: true, mode });

    /** Each reads the window, and gives what is to be timed. */
    const tools = {
      async Chaperone(job, { id }) {
        await look(id);
        return async () => {
          let result;
          const ms = await timed(async () => (result = await agent.do(job.ours, { after: 'visual' })));
          assert.ok(result.status === 'ok' && result.picture, JSON.stringify(result));
          assert.equal(await desktop.run('xdotool', 'getwindowfocus'), cover.id);
          return ms;
        };
      },
      ...(peer && {
        async 'cua-driver'(job, { id, process }) {
          const window = { pid: process.pid, window_id: Number(id) };
          const { data } = await peer.call([
            ['get_window_state', { ...window, tree_format: 'elements', max_elements: 2_000 }],
          ]);
          const token = (role: RegExp, label?: string) =>
            data.elements.find((each) => role.test(each.role) && (label === undefined || each.label?.trim() === label))
              .element_token;
          const calls = [...job.theirs(token), ['get_window_state', { include_accessibility_tree: false }]];
          return async () => (await peer.call(calls.map(([name, input]) => [name, { ...window, ...input }]))).ms;
        },
      }),
    };

    async function turn(job, prepare) {
      const target = await job.open(desktop);
      // A window that has never been drawn has no tree yet.
      await Promise.all([sleep(HANDS_OFF_MS), calm()]);
      await desktop.run('xdotool', 'windowactivate', '--sync', cover.id);
      const work = await prepare(job, target);
      await calm();
      const ms = await work();
      await Promise.all([sleep(WATCHED_MS), calm()]);
      const isExact = await target.isExact(async () => (await look(target.id, 'text')).text);
      await end(target.process);
      return { ms, isExact };
    }

    try {
      const results: Times = {};
      for (const [name, job] of Object.entries(JOBS)) {
        const turns = Object.fromEntries(Object.keys(tools).map((tool) => [tool, []]));
        // Round 0 warms up.
        for (let round = 0; round <= rounds; round++) {
          for (const [tool, prepare] of Object.entries(tools)) {
            const result = await turn(job, prepare);
            if (round > 0) turns[tool].push(result);
          }
        }
        const summary = (all) => ({
          ms: Math.round(median(all.map(({ ms }) => ms))),
          exact: all.filter(({ isExact }) => isExact).length,
        });
        results[name] = Object.fromEntries(Object.entries(turns).map(([tool, all]) => [tool, summary(all)]));
      }
      return results;
    } finally {
      peer?.close();
      await agent.close();
    }
  });
}
