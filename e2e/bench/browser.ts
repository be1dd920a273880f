// Times the background browser in the built app, as an MCP client sees it.
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../../test-support/browser/site.ts';
import { Agent } from '../../test-support/app/agent.ts';
import { median, onStage, timed } from '../../test-support/app/stage.ts';

const RUNS = 20;
/** Far less than any model takes between two calls. */
const THINKING_MS = 500;
const TEXT_TARGET_MS = 30;
const rows = Array.from(
  { length: 60 },
  (_, i) => `<li><a href="#${i}">Product ${i}</a> costs ${i} <button>Details</button>`,
);
const site = await serve({
  '/': `<title>Catalogue</title><h1>Catalogue</h1><input aria-label="Search"><ul>${rows.join('')}</ul>`,
});

await onStage({ settings: { showLiveView: false } }, async ({ desktop, app }) => {
  const agent = await Agent.connect(desktop, 'Benchmark', { ELECTRON_RUN_AS_NODE: '1' });
  await Promise.all([agent.look({ task: 'Benchmark', on: 'browser' }), app.answer('Allow viewing')]);
  await Promise.all([agent.do([{ action: 'open', url: site.url }]), app.answer('Allow operating')]);

  for (const mode of ['text', 'hybrid']) {
    const times: number[] = [];
    async function look() {
      const { text } = await agent.look({ mode });
      if (!text?.includes('Product 20')) throw new Error(`The page was not read: ${text}`);
    }
    while (times.length < RUNS) {
      await sleep(THINKING_MS);
      times.push(await timed(look));
    }
    const target = mode === 'text' ? ` (target: ${TEXT_TARGET_MS} ms)` : '';
    console.log(
      `look, ${mode}: median ${median(times).toFixed(0)} ms, best ${Math.min(...times).toFixed(0)} ms${target}`,
    );
    if (mode === 'text' && median(times) > TEXT_TARGET_MS) process.exitCode = 1;
  }
  console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
  await agent.close();
});
site.close();
