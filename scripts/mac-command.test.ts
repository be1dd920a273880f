// The packaged command in a Mac's layout. The app's executable, sandbox-exec and node are stand-ins.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from './setup/run.js';

/** An app that cannot reach Launch Services aborts, whatever it is asked. */
function run({ isSandboxed, canStart, hasNode }) {
  const folder = mkdtempSync(join(tmpdir(), 'my apps '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const programs = {
    'Contents/Resources/bin/chaperone': readFileSync(join(root, 'packaging/bin/chaperone'), 'utf8'),
    'Contents/MacOS/Chaperone': canStart ? 'echo "app $* $(cat)"' : 'ulimit -c 0; kill -ABRT $$',
    'tools/sandbox-exec': isSandboxed ? 'echo "sandbox_apply: Operation not permitted" >&2; exit 71' : '',
    'tools/node': hasNode ? 'echo "node ${1##*/Resources/} $2 $3 $(cat)"' : 'exit 127',
  };
  for (const [file, code] of Object.entries(programs)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `#!/bin/sh\n${code}\n`, { mode: 0o755 });
  }
  const options = { env: { PATH: `${folder}/tools:/usr/bin:/bin` }, input: '{}', encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(join(folder, 'Contents/Resources/bin/chaperone'), ['do', '-'], options);
  return [status, stdout.trim(), stderr.trim()];
}

test.each([
  [{ isSandboxed: false, canStart: true, hasNode: true }, [0, 'app --cli -- do - {}', '']],
  [{ isSandboxed: true, canStart: true, hasNode: false }, [0, 'app --cli -- do - {}', '']],
  [
    { isSandboxed: true, canStart: false, hasNode: true },
    [0, 'node app.asar.unpacked/out/cli/chaperone.js do - {}', ''],
  ],
  [{ isSandboxed: true, canStart: false, hasNode: false }, [1, '', expect.stringMatching(/^macOS does not .* MCP\.$/)]],
])('the command with %j', (mac, outcome) => expect(run(mac)).toEqual(outcome));
