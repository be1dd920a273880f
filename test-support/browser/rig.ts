// The real supervisor, Chromium and OCR, with a person who answers every prompt. The desktop is
// the simulated one, since nothing here may touch it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { ARM_MS } from '../../src-shared/events.ts';
import { systemClock } from '../../src-main/supervisor/clock.ts';
import { createWorld } from '../supervisor/world.ts';
import { createOcr } from '../../src-main/vision/ocr/index.ts';
import { createBrowser } from '../../src-main/surfaces/browser/index.ts';

function decodePng(png) {
  const { width, height, data } = PNG.sync.read(png);
  for (let i = 0; i < data.length; i += 4) [data[i], data[i + 2]] = [data[i + 2], data[i]];
  return { width, height, data };
}

/** A loaded machine may take longer than a step waits by default. */
const patient = (step) => (step.expect ? { timeoutMs: 30_000, ...step } : step);

export function createRig(decode = decodePng) {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-browser-'));
  const settings = { showBrowser: false, keepBrowserProfile: false, unpacedSites: ['127.0.0.1'] };
  const downloads = join(folder, 'Downloads');
  const browser = createBrowser(folder, {
    settings: () => settings,
    downloads,
    decodePng: decode,
    resolveProxy: async () => 'DIRECT',
  });
  const ocr = createOcr();
  // The person reads each prompt in no time: the clock is put forward instead.
  let skipped = 0;
  const clock = { ...systemClock, now: () => Date.now() + skipped };
  const { door, controls, shutDown } = createWorld({ clock, ocr, others: [browser] });

  const person = { confirms: [], saysYes: true, isAway: false };
  controls.subscribe(({ status }) => {
    const prompt = status?.prompt;
    if (!prompt || (person.isAway && prompt.kind === 'confirm')) return;
    setImmediate(() => {
      if (controls.status().prompt?.id !== prompt.id) return;
      if (prompt.kind === 'confirm') person.confirms.push({ risk: prompt.risk, ...prompt.evidence, crop: undefined });
      skipped += ARM_MS;
      controls.answer(prompt.id, prompt.kind !== 'confirm' || person.saysYes);
    });
  });

  /** For a person who `isAway`: answers the open prompt once `ms` have passed. */
  function answer(yes, { ms = ARM_MS, ...chosen } = {}) {
    skipped += ms;
    controls.answer(controls.status().prompt.id, yes, chosen);
  }

  async function agent(look = {}, token = undefined) {
    const session = door.connect({ kind: 'mcp', name: 'agent' }, token);
    const { signal } = new AbortController();
    let frameId;
    const limits = [];
    function keep({ result }) {
      frameId = result.frameId ?? frameId;
      limits.push(...(result.limits ?? []));
      return result;
    }
    const client = {
      end: () => session.end(),
      /** As a client that gives up. */
      doWithin: (ms, ...steps) => session.do({ frameId, steps }, signal, ms).then(keep),
      look: (input = {}) => session.look(input, signal).then(keep),
      do: (...steps) => session.do({ frameId, steps: steps.map(patient) }, signal).then(keep),
      open: (url, ...steps) => client.do({ action: 'open', url }, ...steps),
      /** What happens in the browser is told once, with whichever result comes next. */
      async hears(words) {
        while (!limits.some((limit) => limit.includes(words))) await client.look({ mode: 'text' });
        limits.length = 0;
      },
    };
    return Object.assign(client, { first: await client.look({ task: 'Test', on: 'browser', ...look }) });
  }

  async function close() {
    await shutDown();
    await Promise.all([browser.close(), ocr.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
  return { folder, downloads, settings, browser, door, controls, person, answer, agent, close };
}

export const click = (at, more = {}) => ({ action: 'click', at: typeof at === 'string' ? { text: at } : at, ...more });
export const type = (text, more = {}) => ({ action: 'type', text, ...more });
export const shows = (text) => ({ expect: { text } });
