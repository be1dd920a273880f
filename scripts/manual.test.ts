// Keeps the manual's links whole, and its references in step with the schemas.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parseSuite } from '../src-main/eval/suite.ts';
import { parseRecipe } from '../src-main/runs/recipes/format.ts';
import { lookSchema, RISKS, textsOfActions } from '../src-shared/protocol/requests.ts';
import { BLOCK_REASONS } from '../src-shared/protocol/results.ts';

const ROOT = join(import.meta.dirname, '..');

const filesIn = (folder: string): string[] =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));

const PAGES = [...readdirSync(ROOT), ...filesIn('docs'), ...filesIn('assets')].filter((file) => file.endsWith('.md'));

const read = (file: string): string => readFileSync(resolve(ROOT, file), 'utf8');

const withoutExamples = (markdown: string): string => markdown.replaceAll(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives a page's headings. A repeated one gets a number. */
function anchorsOf(markdown: string): string[] {
  const names = [...withoutExamples(markdown).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier ? `${name}-${earlier}` : name;
  });
}

/** The relative links and pictures in a page's text that lead to no file, or to no heading in it. */
function brokenLinks(page: string, markdown: string): string[] {
  const prose = withoutExamples(markdown).replaceAll(/`[^`]*`/g, '');
  return [...prose.matchAll(/(?:\]\(|^\[[^\]]+\]: |\b(?:src|href)=")([^\s)"]+)/gm)]
    .map(([, link]) => link!)
    .filter((link) => {
      if (/^[a-z]+:/.test(link)) return false;
      const [path, anchor] = decodeURI(link).split('#');
      const file = path ? resolve(ROOT, dirname(page), path) : resolve(ROOT, page);
      return !existsSync(file) || (anchor !== undefined && !anchorsOf(read(file)).includes(anchor));
    });
}

test('a missing file, picture or heading is found, in each way of writing a link', () => {
  const good = '[a](tools.md#look) [b](#do) [c](https://example.com/none) `[d](none.md)`';
  const bad = '[e](none.md) ![f](none.png) [g](tools.md#none) [h](#none) <img src="none.jpg">\n[i]: gone.md';
  expect(brokenLinks('docs/tools.md', `${good} ${bad}`)).toEqual([
    'none.md',
    'none.png',
    'tools.md#none',
    '#none',
    'none.jpg',
    'gone.md',
  ]);
});

test.each(PAGES)('every relative link of %s leads somewhere', (page) => {
  expect(brokenLinks(page, read(page))).toEqual([]);
});

test('every page that the source names exists', () => {
  const named = ['src-main', 'src-renderer', 'src-shared', 'scripts', 'e2e', 'test-support']
    .flatMap((folder) => filesIn(folder))
    .filter((file) => /\.(tsx?|js)$/.test(file))
    .flatMap((file) => read(file).match(/(?<![\w/])docs\/[\w./-]+\.md/g) ?? []);
  expect(named).toContain('docs/contributing/architecture.md');
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});

test('the reference of the tools names every field of look, action, risk and block', () => {
  const page = read('docs/tools.md');
  const names = [...Object.keys(lookSchema.shape), ...Object.keys(textsOfActions('en')), ...RISKS, ...BLOCK_REASONS];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test('the examples of a recipe and of a suite are accepted', () => {
  const exampleIn = (page: string): string => /^```yaml\n([^]*?)^```/m.exec(read(page))![1]!;
  expect(parseRecipe(exampleIn('docs/recipes.md')).name).toBe('Book a seat');
  expect(parseSuite(exampleIn('docs/contributing/eval.md')).tasks).toHaveLength(2);
});
