// Holds the arrows of docs/architecture.md. Tests may import anything.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail, root } from './setup/run.js';

/** What a client of the supervisor may know of it. Neither file gives a way to answer a prompt. */
const DOOR = ['supervisor/supervisor.ts', 'supervisor/session.ts', 'supervisor/blocked.ts'];
const NATIVE = ['electron', 'koffi', '@nut-tree-fork/'];

/**
 * For each folder: what else in src-main it may import, beside itself and src-shared, and the packages that it may not.
 * Only the supervisor and its watchdog hold a Surface, so no way to the screen goes round the guards.
 * @type {Record<string, { may?: string[]; never?: string[] }>}
 */
const RULES = {
  'src-shared/': { never: [...NATIVE, 'node:'] },
  'src-renderer/': { never: [...NATIVE, 'node:'] },
  'src-main/vision/': {},
  'src-main/surfaces/': { may: ['vision/'] },
  'src-main/supervisor/': { may: ['vision/', 'surfaces/surface.ts', 'surfaces/reader.ts'], never: NATIVE },
  'src-main/watchdog/': { may: ['surfaces/'] },
  'src-main/gateway/': {
    may: [...DOOR, 'history/services.ts', 'runs/recipes/format.ts', 'eval/', 'self.ts'],
    never: NATIVE,
  },
  'src-main/brains/': { never: NATIVE },
  'src-main/runs/': {
    may: [...DOOR, 'supervisor/clock.ts', 'supervisor/doing/plan.ts', 'vision/text/', 'brains/', 'gateway/service.ts'],
    never: NATIVE,
  },
  'src-main/eval/': {
    may: [
      'runs/runner.ts',
      'brains/claude-models.ts',
      'gateway/service.ts',
      'gateway/connection.ts',
      'history/markup.ts',
      'history/page-head.ts',
    ],
    never: ['electron'],
  },
  'src-main/history/': { may: [...DOOR, 'gateway/service.ts', 'vision/text/'], never: NATIVE },
  'src-main/self-check/': { may: [...DOOR, 'practice/'], never: NATIVE },
  'src-main/setup/': {
    may: [
      ...DOOR,
      'gateway/',
      'self-check/',
      'self.ts',
      'vision/',
      'surfaces/surface.ts',
      'surfaces/desktop/macos/permissions.ts',
      'surfaces/readers/atspi/bus.ts',
    ],
  },
  'src-main/practice/': { may: ['self.ts', 'shell/sandbox.ts'] },
  'src-main/shell/': {
    may: [
      'brains/brain.ts',
      'history/',
      'setup/index.ts',
      'runs/',
      'supervisor/controls.ts',
      'surfaces/desktop/desktop.ts',
    ],
  },
};

const sources = ['src-shared', 'src-renderer', 'src-main']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, String(file))))
  .filter((file) => /\.tsx?$/.test(file) && !/\.test\.tsx?$/.test(file));

const faults = sources.flatMap((file) => {
  const folder = Object.keys(RULES).find((name) => file.startsWith(name));
  // The files at the top of src-main put the parts together.
  if (!folder) return dirname(file) === 'src-main' ? [] : [`${file}: its folder has no rule`];
  const { may = [], never = [] } = RULES[folder];
  const allowed = [folder, 'src-shared/', 'assets/', 'package.json', ...may.map((path) => `src-main/${path}`)];
  const imports = readFileSync(join(root, file), 'utf8').matchAll(/(?:\bfrom |\bimport[ (])'([^']+)'/g);
  return Array.from(imports, ([, name]) => name)
    .filter((name) =>
      name.startsWith('.')
        ? !allowed.some((path) => join(dirname(file), name).startsWith(path))
        : never.some((banned) => name === banned || (/[/:]$/.test(banned) && name.startsWith(banned))),
    )
    .map((name) => `${file} may not import ${name}`);
});

if (faults.length > 0) fail(faults.join('\n'));
console.log(`The imports of ${sources.length} files follow the rules.`);
