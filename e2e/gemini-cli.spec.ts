// The real Gemini CLI, set up as Setup says, against a scripted stand-in for its server. CI leaves it out.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { installGeminiCli } from '../scripts/setup/model-clis.js';
import { expect, test } from '../test-support/app/fixtures.ts';
import { GEMINI_MODEL, geminiStandIn } from '../test-support/brains/gemini-stand-in.ts';
import { DUMMY_KEY, lastFrameId } from '../test-support/brains/stand-in.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';

const QUIET = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
};

const STEPS = [
  { action: 'type', text: '달빛 서점' },
  { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
];

test('Gemini CLI connects by Setup’s text, finds the skill, sees the screen and saves a memo @long', async ({
  desktop,
  app,
}) => {
  test.setTimeout(300_000);
  const script = installGeminiCli();
  const main = await app.openMain();
  await main.getByRole('radio', { name: 'Gemini CLI' }).check();
  const given = JSON.parse(await main.locator('.clients pre').innerText());
  await main.getByRole('button', { name: 'Install skill' }).click();
  await main.getByText('Installed in ~/.agents/skills/chaperone').waitFor();
  await app.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows().forEach((window) => window.hide()));

  const { HOME } = desktop.env;
  const cwd = join(HOME, 'project');
  for (const folder of [cwd, join(HOME, '.gemini')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(HOME, '.gemini/settings.json'), JSON.stringify({ ...QUIET, ...given }));
  // Gemini CLI adds wait_for_previous to every tool's schema, and tells its model to use it.
  const server = await geminiStandIn([
    { calls: [['look', { task: 'Write a memo' }]] },
    (request) => ({ calls: [['do', { frameId: lastFrameId(request), steps: STEPS, wait_for_previous: true }]] }),
    { text: 'The memo is saved.' },
  ]);
  const env = {
    HOME,
    PATH: dirname(process.execPath),
    GEMINI_API_KEY: DUMMY_KEY,
    GOOGLE_GEMINI_BASE_URL: server.url,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    // Whatever else it would send goes to the stand-in too, which passes nothing on.
    HTTPS_PROXY: server.url,
    HTTP_PROXY: server.url,
    NO_PROXY: '127.0.0.1',
  };
  const editor = await openMousepad(desktop);
  const args = [
    '--model',
    GEMINI_MODEL,
    '--allowed-tools',
    'mcp_chaperone_look,mcp_chaperone_do',
    '-p',
    'Write a memo',
  ];
  const run = promisify(execFile)(process.execPath, [script, ...args], { env, cwd, timeout: 240_000 });
  run.child.stdin.end();
  const failed = run.then(({ stderr }) => Promise.reject(new Error(`Gemini CLI ended early. ${stderr}`)));
  try {
    await Promise.race([expect.poll(() => server.requests.length, { timeout: 120_000 }).toBeGreaterThan(0), failed]);
    await Promise.race([app.answer('Allow viewing').then(() => app.answer('Allow operating')), failed]);
    expect((await run).stdout).toContain('The memo is saved.');
  } finally {
    run.child.kill();
    server.close();
  }

  expect(editor.saved()).toBe('달빛 서점');
  const [first, second] = server.requests.map(({ body }) => body);
  const declared = first.tools.flatMap(({ functionDeclarations }) => functionDeclarations);
  expect(declared.find(({ name }) => name === 'mcp_chaperone_do').parametersJsonSchema.required).toEqual([
    'frameId',
    'steps',
  ]);
  expect(JSON.stringify(first.systemInstruction)).toContain('.agents/skills/chaperone/SKILL.md');
  expect(JSON.stringify(second.contents)).toMatch(/"inlineData":\{[^}]*"mimeType":"image\//);
  expect(server.refused).toEqual([]);
});
