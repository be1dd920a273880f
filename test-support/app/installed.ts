// An installed Chaperone, seen from outside: a packaged app lets no debugger in, so there are no pages to read.
import { expect } from '@playwright/test';
import { execFile } from 'node:child_process';
import { existsSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PROMPT_WIDTH } from '../../src-main/shell/placement.ts';
import { Agent } from './agent.ts';
import { openMousepad } from '../desktop/apps.ts';
import { until, type TestDesktop } from '../desktop/desktop.ts';
import type { Person } from '../desktop/person.ts';

const MEMO = '장보기 (Saturday)\n두부 2모, 대파 1단 & <eggs>\nCall 민지 at 14:30\n합계: ₩12,400 😀';

/** Runs a command to its end in a folder, with this machine's own environment, and returns what it printed. */
export async function runIn(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd })).stdout.trim();
}

/** The middle of the open prompt's right-hand button, once it is armed. Its words then turn from pale to deep blue. */
async function armedButton(desktop: TestDesktop) {
  const search = ['search', '--onlyvisible', '--name', '^Chaperone$', 'getwindowgeometry', '%@'];
  const windows = await desktop.run('xdotool', ...search);
  const [, x, y, height] = new RegExp(`Position: (\\d+),(\\d+).*\\s+Geometry: ${PROMPT_WIDTH}x(\\d+)`).exec(windows)!;
  const middle = { x: Number(x) + PROMPT_WIDTH * 0.75, y: Number(y) + Number(height) - 52 };
  const words = `80x20+${middle.x - 40}+${middle.y - 10}`;
  const deepBlue = '%[fx:minima.r < 0.4 && minima.b > 0.7]';
  return (
    (await desktop.run('import', '-window', 'root', '-crop', words, '-format', deepBlue, 'info:')) === '1' && middle
  );
}

/** Says yes to the prompt that a call brings up, with the person's pointer, and gives the call's result. */
async function allow(desktop: TestDesktop, person: Person, call: ReturnType<Agent['call']>, ms?: number) {
  const unasked = call.then((result) => Promise.reject(new Error(`No prompt came: ${JSON.stringify(result)}`)));
  const button = await Promise.race([until('an armed prompt', () => armedButton(desktop), ms), unasked]);
  person.glideTo(button);
  await person.clickAndFidget(250);
  return call;
}

/** Ends the app that a command started. Its profile's lock names its process. */
async function endApp(home: string) {
  const pid = Number(readlinkSync(join(home, 'chromium/SingletonLock')).split('-').at(-1));
  process.kill(pid, 'SIGKILL');
  await until('the app to end', () => !existsSync(`/proc/${pid}/exe`));
}

/**
 * The main job through an installed `chaperone mcp`, which has to start the app itself. It also reads a window by its
 * tree and one by OCR, and starts the browser, since their workers and packages are what an install is likeliest to lack.
 */
export async function doMainJob(desktop: TestDesktop, person: Person, chaperone: string, env = {}, startMs = 45_000) {
  const home = join(desktop.folder, 'chaperone');
  const editor = await openMousepad(desktop);
  const agent = await Agent.connect(desktop, 'Memo writer', { ...env, CHAPERONE_HOME: home }, [chaperone]);
  // The client passes over lines that are not JSON, so what it was sent is checked here.
  let printed = '';
  agent.transport._process.stdout.on('data', (data) => (printed += data));
  try {
    const look = await allow(desktop, person, agent.look({ task: 'Write a memo' }, { timeout: startMs }), startMs);
    expect(look).toMatchObject({ status: 'ok', front: { id: editor.id, app: 'Mousepad' } });
    expect(look.front.title).toContain('memo.txt');

    const steps = [
      { action: 'type', text: MEMO },
      { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
    ];
    expect(await allow(desktop, person, agent.do(steps))).toMatchObject({ status: 'ok' });
    await expect.poll(editor.saved).toBe(MEMO);

    const read = () => agent.look({ mode: 'text' });
    expect(await read()).toMatchObject({ source: 'tree', text: expect.stringContaining('두부 2모') });
    await openMousepad(desktop, { text: '\nMoonlight Books\n\n서울 마포구\n', env: { NO_AT_BRIDGE: '1' } });
    await expect.poll(read).toMatchObject({ source: 'ocr', text: expect.stringMatching(/Moonlight Books[^]*서울/) });

    const browsing = agent.look({ on: 'browser' });
    expect(await allow(desktop, person, browsing)).toMatchObject({ status: 'ok', size: [1280, 800], source: 'page' });

    for (const line of printed.trimEnd().split('\n')) expect(JSON.parse(line)).toMatchObject({ jsonrpc: '2.0' });
  } finally {
    await agent.close();
    if (existsSync(join(home, 'socket'))) await endApp(home);
  }
}
