// OCR of a window full of words that it has not seen, beside Debian's Tesseract on one thread.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { installDebianPackages } from '../../../scripts/setup/debian.js';
import type { Agent } from '../../../test-support/app/agent.ts';
import { median, timed } from '../../../test-support/app/stage.ts';
import { openChromium, painted } from '../../../test-support/desktop/apps.ts';
import type { TestDesktop } from '../../../test-support/desktop/desktop.ts';
import { dice } from './page.ts';
import { calm } from './race.ts';
import { onDesktop, startOperator } from './unwatched.ts';

/** The most that each time may be: as a part of Tesseract's, and at 4K of our own at 1080p. */
const TARGETS = { read: 1, changed: 0.1, click: 0.3, '4k': 1.5 };
const [LINES, WORDS_IN_LINE] = [36, 25];

/** Nothing is tuned on these dictionaries. */
const LANGUAGES = {
  English: { file: '/usr/share/dict/american-english', word: /^[A-Za-z][a-z]{1,8}$/, label: 'Show all' },
  Korean: { file: '/usr/share/hunspell/ko.dic', word: /^[가-힣]{1,5}$/, label: '전체 보기' },
};
type Language = keyof typeof LANGUAGES;

/** Each figure, with a value for each round. */
type Figures = Record<string, number[]>;

function wordsOf(language: Language): string[] {
  const { file, word } = LANGUAGES[language];
  const entries = readFileSync(file, 'utf8').normalize('NFC').split('\n');
  return entries.map((entry) => entry.split('/')[0]!).filter((entry) => word.test(entry));
}

function linesOf(words: string[], seed: number): string[] {
  const roll = dice(seed);
  const line = () => Array.from({ length: WORDS_IN_LINE }, () => words[roll(words.length)]).join(' ');
  return Array.from({ length: LINES }, line);
}

const html = (lines: string[], label: string) => `<title>Benchmark</title>
  <body style="font: 15px/24px 'Noto Sans CJK KR'; margin: 12px 20px; white-space: nowrap; overflow: hidden">
  ${lines.map((line) => `<div>${line}</div>`).join('')}
  <button style="font: inherit; margin: 8px 300px; padding: 4px 30px" onclick="this.value = 'pressed'">${label}</button>`;

/** The percentage of the page's words that stand in `text`, each exactly and between spaces. */
function accuracy(lines: string[], text: string): number {
  const read = Map.groupBy(text.split(/\s+/), String);
  const words = lines.join(' ').split(' ');
  return (100 * words.filter((word) => read.get(word)?.pop()).length) / words.length;
}

/** The same whatever the spacing, since Tesseract sets many Korean syllables apart. */
function looseAccuracy(lines: string[], text: string): number {
  const [read, words] = [text.replaceAll(/\s/g, ''), lines.join(' ').split(' ')];
  return (100 * words.filter((word) => read.includes(word)).length) / words.length;
}

async function byTesseract(desktop: TestDesktop): Promise<{ ms: number; text: string }> {
  const picture = join(desktop.folder, 'screen.png');
  await desktop.run('import', '-window', 'root', `PNG24:${picture}`);
  const env = { ...process.env, OMP_THREAD_LIMIT: '1' };
  let text = '';
  await calm();
  const ms = await timed(async () => {
    text = (await promisify(execFile)('tesseract', [picture, '-', '-l', 'eng+kor'], { env })).stdout;
  });
  return { ms, text };
}

async function timeCall(call: () => ReturnType<Agent['look']>): Promise<{ ms: number; text: string }> {
  let result;
  await calm();
  const ms = await timed(async () => (result = await call()));
  assert.equal(result.status, 'ok', JSON.stringify(result));
  return { ms, text: result.text };
}

/** At a `scale` of 2, the screen is 4K and the pages are only read. */
function measure(scale: number, rounds: number): Promise<Record<string, Figures>> {
  return onDesktop({ width: 1920 * scale, height: 1080 * scale }, async (desktop) => {
    const { page } = await openChromium(desktop, '<title>Benchmark</title>', {
      bounds: { x: 0, y: 0, width: 1920, height: 1080 },
      args: [`--force-device-scale-factor=${scale}`],
    });
    const { agent } = await startOperator(desktop);
    const read = () => timeCall(() => agent.look({ mode: 'text' }));
    async function show(lines: string[], label: string) {
      await page.setContent(html(lines, label));
      const fits = () => document.body.scrollWidth <= innerWidth && document.body.offsetHeight <= innerHeight;
      assert.ok(await page.evaluate(fits), 'The words do not fit the window.');
      await painted(page);
    }

    const all: Record<string, Figures> = {};
    let cold: number | undefined;
    for (const [language, { label }] of Object.entries(LANGUAGES)) {
      const words = wordsOf(language as Language);
      const figures: Figures = (all[language] = {});
      const note = (name: string, value: number) => (figures[name] ??= []).push(value);
      if (cold === undefined) {
        await show(linesOf(words, 100), label);
        note('cold', (cold = (await read()).ms));
      }
      for (let round = 1; round <= rounds; round++) {
        const lines = linesOf(words, 100 + round);
        await show(lines, label);
        const ours = await read();
        note('read', ours.ms);
        note('accuracy', accuracy(lines, ours.text));
        if (scale > 1) continue;
        const peer = await byTesseract(desktop);
        note('peer', peer.ms);
        note('peerAccuracy', accuracy(lines, peer.text));
        note('loose', looseAccuracy(lines, ours.text));
        note('peerLoose', looseAccuracy(lines, peer.text));

        const [other] = linesOf(words, 200 + round);
        await show(lines.with(round % LINES, other), label);
        const changed = await read();
        assert.ok(accuracy([other], changed.text) > 50, 'The changed line was not read.');
        note('changed', changed.ms);

        const unseen = `${label} ${10 + round}`;
        await show(linesOf(words, 300 + round), unseen);
        await agent.look({ mode: 'visual' });
        note('click', (await timeCall(() => agent.do([{ action: 'click', at: { text: unseen } }]))).ms);
        assert.equal(await page.getAttribute('button', 'value'), 'pressed');
      }
    }
    await agent.close();
    return all;
  });
}

/** Prints the medians, and fails the benchmark if a target is missed. */
export async function raceTesseract(rounds: number): Promise<void> {
  installDebianPackages(['tesseract-ocr', 'tesseract-ocr-kor', 'wamerican', 'hunspell-ko']);
  const [plain, double] = [await measure(1, rounds), await measure(2, rounds)];
  const mean = (values: number[]) => Number((values.reduce((a, b) => a + b) / values.length).toFixed(1));
  for (const [language, figures] of Object.entries(plain)) {
    const rows = Object.entries(TARGETS).map(([work, target]) => {
      const times = work === '4k' ? [double[language].read, figures.read] : [figures[work], figures.peer];
      const [ms, against] = times.map((each) => Math.round(median(each)));
      if (ms / against > target) process.exitCode = 1;
      return [work, { ms, against, ratio: Number((ms / against).toFixed(2)), target }];
    });
    const [ours, at4k, peer] = [figures.accuracy, double[language].accuracy, figures.peerAccuracy].map(mean);
    console.log(`${language}: ${ours}% of the words were right, ${at4k}% at 4K, and ${peer}% of Tesseract's.`);
    console.log(`Whatever the spacing: ${mean(figures.loose)}%, and ${mean(figures.peerLoose)}% of Tesseract's.`);
    if (figures.cold) console.log(`The first read, with no worker running, took ${Math.round(figures.cold[0])} ms.`);
    console.table(Object.fromEntries(rows));
  }
}
