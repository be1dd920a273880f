// Holds the arrows of docs/contributing/architecture.md, and forbids import circles. An argument names another folder to check.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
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
  'src-main/surfaces/': { may: ['disclaim.ts', 'vision/'] },
  'src-main/supervisor/': {
    may: ['vision/', 'surfaces/surface.ts', 'surfaces/source.ts', 'surfaces/reader.ts', 'surfaces/writes.ts'],
    never: NATIVE,
  },
  'src-main/watchdog/': { may: ['surfaces/'] },
  'src-main/gateway/': { may: DOOR, never: NATIVE },
  'src-main/cli/': {
    may: [
      'gateway/',
      'history/services.ts',
      'runs/recipes/format.ts',
      'runs/rows/sheet.ts',
      'runs/rows/results-csv.ts',
      'eval/',
      'self.ts',
    ],
    never: NATIVE,
  },
  'src-main/brains/': { may: ['disclaim.ts'], never: NATIVE },
  'src-main/runs/': {
    may: [
      ...DOOR,
      'seal.ts',
      'supervisor/clock.ts',
      'supervisor/access/document-names.ts',
      'supervisor/risk/app-kinds.ts',
      'supervisor/actions/plan.ts',
      'supervisor/actions/action.ts',
      'vision/text/',
      'brains/',
      'gateway/service.ts',
    ],
    never: NATIVE,
  },
  'src-main/eval/': {
    may: [
      'runs/runner.ts',
      'brains/brain.ts',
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
      'self-command.ts',
      'vision/',
      'surfaces/surface.ts',
      'surfaces/desktop/macos/permissions.ts',
      'surfaces/readers/atspi/bus.ts',
    ],
  },
  'src-main/practice/': { may: ['self.ts', 'self-command.ts', 'page-sandbox.ts'] },
  'src-main/shell/': {
    may: [
      'brains/brain.ts',
      'history/',
      'page-sandbox.ts',
      'seal.ts',
      'setup/index.ts',
      'runs/',
      'supervisor/controls.ts',
      'surfaces/desktop/desktop.ts',
    ],
  },
};

const PRODUCT = ['src-shared', 'src-renderer', 'src-main'];
const project = process.argv[2] ?? root;

const isTest = (/** @type {string} */ file) => /\.(test|spec)\.tsx?$/.test(file);
const isProduct = (/** @type {string} */ file) => PRODUCT.includes(file.split('/')[0]) && !isTest(file);

/** What each file imports, types included. A file is named by its path in the project, and a package by its name. */
const imports = new Map(
  [...PRODUCT, 'test-support', 'e2e', 'scripts']
    .filter((folder) => existsSync(join(project, folder)))
    .flatMap((folder) => readdirSync(join(project, folder), { recursive: true }).map((file) => join(folder, `${file}`)))
    .filter((file) => /\.(tsx?|[cm]?js)$/.test(file))
    .map((file) => {
      const found = readFileSync(join(project, file), 'utf8').matchAll(/(?:\bfrom |\bimport(?: |\(\s*))'([^']+)'/g);
      const named = Array.from(found, ([, name]) => ({
        isFile: name.startsWith('.'),
        name: name.startsWith('.') ? join(dirname(file), name) : name,
      }));
      return [file, named];
    }),
);

/** @returns {string[]} */
function forbiddenImports(/** @type {string} */ file) {
  const folder = Object.keys(RULES).find((name) => file.startsWith(name));
  // The files at the top of src-main put the parts together, so they need no rule.
  if (isProduct(file) && !folder && dirname(file) !== 'src-main') return [`${file}: its folder has no rule`];
  const { may = [], never = [] } = RULES[folder] ?? {};
  const allowed = [folder ?? 'src-main/', 'src-shared/', 'assets/', 'package.json'].concat(
    may.map((path) => `src-main/${path}`),
  );
  const isForbidden = ({ name, isFile }) => {
    if (file.startsWith('test-support/')) return isFile && (name.startsWith('e2e/') || isTest(name));
    if (!isProduct(file)) return false;
    if (isFile) return isTest(name) || !allowed.some((path) => name.startsWith(path));
    return never.some((banned) => name === banned || (/[/:]$/.test(banned) && name.startsWith(banned)));
  };
  return imports
    .get(file)
    .filter(isForbidden)
    .map(({ name }) => `${file} may not import ${name}`);
}

/**
 * Finds at least one circle wherever there is any.
 * @param {[from: string, to: string][]} arrows
 * @returns {string[][]}
 */
function circlesIn(arrows) {
  const circles = [];
  const visited = new Set();
  function visit(/** @type {string} */ node, /** @type {string[]} */ path) {
    if (path.includes(node)) return void circles.push([...path.slice(path.indexOf(node)), node]);
    if (visited.has(node)) return;
    visited.add(node);
    for (const next of new Set(arrows.filter(([from]) => from === node).map(([, to]) => to)))
      visit(next, [...path, node]);
  }
  for (const [from] of arrows) visit(from, []);
  return circles;
}

/** A file at the top of src-main stands for itself, so that a circle cannot hide by passing through one. */
const topFolder = (/** @type {string} */ file) => file.split('/').slice(0, 2).join('/');

const fileArrows = [...imports].flatMap(([file, named]) =>
  named.filter(({ isFile }) => isFile).map(({ name }) => [file, name]),
);
const folderArrows = fileArrows
  .filter((arrow) => arrow.every((file) => file.startsWith('src-main/') && !isTest(file)))
  .map((arrow) => arrow.map(topFolder))
  .filter(([from, to]) => from !== to);

const faults = [
  ...[...imports.keys()].flatMap(forbiddenImports),
  ...circlesIn(fileArrows).map((circle) => `These files import in a circle: ${circle.join(' → ')}`),
  ...circlesIn(folderArrows).map((circle) => `These folders import in a circle: ${circle.join(' → ')}`),
];
if (faults.length > 0) fail(faults.join('\n'));
console.log(`The imports of ${imports.size} files follow the rules.`);
