import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installModelClis } from '../../scripts/setup/model-clis.js';
import { DUMMY_KEY } from './stand-in.ts';

const quoted = (words) => words.map((word) => `'${word}'`).join(' ');

/**
 * Sets up a brain in a new home as its user would, but with a dummy key and a stand-in server. Returns what the app's
 * environment needs beside HOME. A command line goes in ~/.local/bin, and writes its process id to ~/pid. With
 * `keyOnly` it is not signed in, and has a key in the environment.
 */
export function setUpBrain(brain, home, url, { keyOnly = false } = {}) {
  if (brain === 'anthropic') return { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: DUMMY_KEY };
  if (brain === 'openai-compatible') return { OPENAI_BASE_URL: `${url}/v1` };
  const { claude, codex } = installModelClis();
  const install = (name, command, last = []) => {
    mkdirSync(join(home, '.local/bin'), { recursive: true });
    const script = `#!/bin/sh\necho $$ > "$HOME/pid"\n${command} "$@" ${quoted(last)}\n`;
    writeFileSync(join(home, '.local/bin', name), script, { mode: 0o755 });
  };
  // Whatever else they would send goes to the stand-in too, which passes nothing on.
  const confined = { HTTPS_PROXY: url, HTTP_PROXY: url, NO_PROXY: '127.0.0.1' };

  if (brain === 'claude-code') {
    install('claude', `exec '${claude}'`);
    // On a Mac, a folder of its own also keeps it from the keychain entry of whoever runs the tests.
    const own = { CLAUDE_CONFIG_DIR: join(home, '.claude'), ANTHROPIC_BASE_URL: url, CLAUDE_CODE_MAX_RETRIES: '0' };
    return { ...confined, ...own, [keyOnly ? 'ANTHROPIC_API_KEY' : 'CLAUDE_CODE_OAUTH_TOKEN']: DUMMY_KEY };
  }
  const command = `ELECTRON_RUN_AS_NODE=1 exec ${quoted([process.execPath, codex])}`;
  if (keyOnly) {
    install('codex', command);
    return { ...confined, CODEX_API_KEY: DUMMY_KEY, OPENAI_BASE_URL: `${url}/v1` };
  }
  // Chaperone has Codex ignore its configuration file, so the provider is set through its flags.
  const retries = 'request_max_retries=0,stream_max_retries=0';
  const provider = `{name="stand-in",base_url="${url}/v1",requires_openai_auth=true,wire_api="responses",${retries}}`;
  const flags = ['-c', 'model_provider="stand_in"', '-c', `model_providers.stand_in=${provider}`];
  install('codex', command, flags);
  const options = { env: { ...confined, HOME: home }, input: DUMMY_KEY, stdio: 'pipe' };
  execFileSync(join(home, '.local/bin/codex'), ['login', '--with-api-key'], options);
  return confined;
}
