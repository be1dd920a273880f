import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { BIN } from '../../test-support/brains/rig.ts';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { agreeToAll } from '../../test-support/supervisor/agreeing.ts';
import { openGateway } from '../gateway/server.ts';
import { Skill } from './skill.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CLI = { command: process.execPath, args: [BIN], env: { ELECTRON_RUN_AS_NODE: '1' } };
const FOLDERS = ['~/.agents/skills/chaperone', '~/.claude/skills/chaperone'];

let home;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  return () => rmSync(home, { recursive: true });
});
const fileIn = (folder) => join(home, folder.slice(2), 'SKILL.md');

test('the skill replaces that of an earlier copy, and leaves someone else’s alone', () => {
  mkdirSync(join(fileIn(FOLDERS[1]), '..'), { recursive: true });
  writeFileSync(fileIn(FOLDERS[1]), 'theirs');
  new Skill(ROOT, { ...CLI, command: '/earlier' }, home).install();
  const skill = new Skill(ROOT, CLI, home);
  expect(skill.read()).toEqual({ state: 'absent', paths: [FOLDERS[0]] });
  skill.install();
  expect(skill.read()).toEqual({ state: 'taken', paths: [FOLDERS[1]] });
  expect(readFileSync(fileIn(FOLDERS[1]), 'utf8')).toBe('theirs');

  rmSync(fileIn(FOLDERS[1]));
  skill.install();
  expect(skill.read()).toEqual({ state: 'installed', paths: FOLDERS });
  const [, head] = readFileSync(fileIn(FOLDERS[1]), 'utf8').split('---\n');
  expect(parse(head)).toEqual({ name: 'chaperone', description: expect.stringMatching(/^.{50,1024}$/) });
});

test('its commands do what it says, in a shell that has no chaperone on its PATH', async () => {
  const note = elementOf('field', 'Note', { value: '', focused: true });
  const world = agreeToAll((clock) => createWorld({ clock, readers: [treeOf({ e: [note] })] }));
  world.screen.hook = (what) => void (note.value += /^type (.)$/.exec(what)?.[1] ?? '');
  const gateway = await openGateway(world.door, home);
  onTestFinished(() => gateway.close());
  new Skill(ROOT, CLI, home).install();
  const text = readFileSync(fileIn(FOLDERS[0]), 'utf8');
  const inItsPlace = text.trim().split('\n').at(-1).trim();

  let known = {};
  for (const [, example] of text.matchAll(/```sh\n(.*?)```/gs)) {
    const script = example
      .replaceAll(/^ {3}/gm, '')
      .replace('TOKEN', known.token)
      .replace('FRAME_ID', known.frameId)
      .replace('chaperone ', () => `${inItsPlace} `);
    const env = { PATH: '/usr/bin:/bin', CHAPERONE_HOME: home };
    known = { ...known, ...JSON.parse((await promisify(execFile)('sh', ['-c', script], { env })).stdout) };
  }
  expect([note.value, known.steps.at(-1).state]).toEqual(["It's Monday", 'verified']);
  expect(world.controls.status().tasks).toEqual([]);
});
