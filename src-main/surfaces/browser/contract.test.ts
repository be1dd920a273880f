import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { CHECK_TITLE, parseHeard } from '../../../src-shared/check-page.ts';
import { CHECKS, GOAL } from '../../self-check/checks.ts';
import { runSuite } from '../../self-check/suite.ts';
import { createRig } from '../../../test-support/browser/rig.ts';
import { serve } from '../../../test-support/browser/site.ts';

/** The page tells on its console what it got, and this passes that on, in order. */
const RELAY = `<script>
  let told;
  console.log = (body) => (told = Promise.resolve(told).then(() => fetch('/heard', { method: 'POST', body })));
</script>`;

async function serveCheckPage() {
  const rolldownOptions = { input: 'src-renderer/check.html' };
  const options = { configFile: false, logLevel: 'silent', root: 'src-renderer' };
  const { output } = await build({ ...options, build: { write: false, rolldownOptions } });
  const types = { html: 'text/html', css: 'text/css', js: 'text/javascript' };
  const pages = output.map(({ fileName, code, source }) => {
    const type = types[fileName.split('.').at(-1)];
    const body = (code ?? source) + (type === types.html ? RELAY : '');
    return [`/${fileName}`, (response) => response.writeHead(200, { 'content-type': type }).end(body)];
  });
  return serve(Object.fromEntries(pages));
}

test('the browser keeps the contract of a surface', { timeout: 180_000 }, async () => {
  const [rig, site] = [createRig(), await serveCheckPage()];
  onTestFinished(() => rig.close().then(site.close));
  const page = {
    on: 'browser',
    get heard() {
      return site.requests.flatMap(({ body }) => parseHeard(body) ?? []);
    },
    close() {},
  };
  const open = {
    name: 'Open the page',
    async run(trial) {
      const step = { action: 'open', url: `${site.url}/check.html`, expect: { title: CHECK_TITLE } };
      await trial.do(await trial.look({ task: GOAL, window: undefined }), [step]);
    },
  };
  // Only the desktop hears the person.
  const checks = [open, ...CHECKS.filter(({ name }) => name !== 'Recording')];
  const { signal } = new AbortController();
  const client = { kind: 'shell', name: 'shell' };
  const findings = await Array.fromAsync(
    runSuite({ door: rig.door, client, checks, openPage: async () => page, signal }),
  );
  expect(findings.filter(({ state }) => state !== 'ok')).toEqual([]);
  expect(findings).toHaveLength(checks.length);
});
