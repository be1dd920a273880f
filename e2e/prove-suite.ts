// Proves that each shipped task of `chaperone eval` gives 6 through real look and do, and 0 when it is left alone.
// `npm run prove-suite`, with any further words of `chaperone eval`. The brains are scripts.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setUpBrain } from '../test-support/brains/installed.ts';
import { messagesStandIn } from '../test-support/brains/messages-stand-in.ts';
import { allowAll } from '../test-support/app/allow-all.ts';
import { App, CLI } from '../test-support/app/app.ts';
import { TestDesktop } from '../test-support/desktop/desktop.ts';
import { Person } from '../test-support/desktop/person.ts';
import { scriptedBrains } from '../test-support/app/solvers.ts';

const server = await messagesStandIn([scriptedBrains(console.error)]);
const desktop = await TestDesktop.start();
Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, server.url));
const person = new Person(desktop.env.DISPLAY);
const app = await App.start(desktop, person);
try {
  const out = join(desktop.folder, 'report');
  const arms = ['--arm', 'anthropic,right', '--arm', 'anthropic,gives-up'];
  const command = desktop.spawn(
    process.execPath,
    [CLI, 'eval', ...arms, '--rounds', '1', '--out', out, ...process.argv.slice(2)],
    { ELECTRON_RUN_AS_NODE: '1' },
  );
  command.stdout.pipe(process.stdout);
  command.stderr.pipe(process.stderr);
  await allowAll(app, once(command, 'exit'));

  const { runs, planned } = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
  assert.equal(runs.length, planned);
  for (const { task, arm, score, apart } of runs)
    assert.deepEqual({ task, score, apart }, { task, score: arm === 'A' ? 6 : 0, apart: undefined });
} finally {
  await app.close();
  person.close();
  server.close();
  await desktop.close();
}
