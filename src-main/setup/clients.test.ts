import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { clientSetups } from './clients.ts';

const command = `/Users/김 민수/it's "$HOME" \\ apps/chaperone`;
const cli = { command, args: [], env: {} };
const APP_ENV = { DISPLAY: ':1', CHAPERONE_HOME: '/집 폴더', API_KEY: 'secret' };

test('a shell hands Claude Code the path whole', () => {
  const { text } = clientSetups(cli, false, APP_ENV)['Claude Code'];
  const words = execFileSync('sh', ['-c', `claude() { printf '%s\\n' "$@"; }; ${text}`], { encoding: 'utf8' });
  expect(words.trim().split('\n')).toEqual([
    'mcp',
    'add',
    '--env',
    'CHAPERONE_HOME=/집 폴더',
    '--scope',
    'user',
    'chaperone',
    '--',
    command,
    'mcp',
  ]);
});

test.each(['Claude Desktop', 'Cursor'])('%s gets the display on Linux only, and no other variable', (client) => {
  const server = (mac) => JSON.parse(clientSetups(cli, mac, APP_ENV)[client].text).mcpServers.chaperone;
  expect(server(false)).toEqual({ command, args: ['mcp'], env: { CHAPERONE_HOME: '/집 폴더', DISPLAY: ':1' } });
  expect(server(true).env).toEqual({ CHAPERONE_HOME: '/집 폴더' });
});

test('VS Code and Gemini CLI get the same server, each in its own form', () => {
  const setups = clientSetups(cli, false, APP_ENV);
  const server = JSON.parse(setups.Cursor.text).mcpServers.chaperone;
  expect(JSON.parse(setups['VS Code'].text)).toEqual({ servers: { chaperone: { type: 'stdio', ...server } } });
  expect(JSON.parse(setups['Gemini CLI'].text)).toEqual({
    mcpServers: { chaperone: { ...server, timeout: 1_800_000 } },
  });
});

test('from a clone, Gemini CLI runs the script on Node, and is given no variable that it refuses', () => {
  const clone = { command: '/electron', args: ['/chaperone.js'], env: { ELECTRON_RUN_AS_NODE: '1' } };
  const { chaperone } = JSON.parse(clientSetups(clone, true, {})['Gemini CLI'].text).mcpServers;
  expect(chaperone).toEqual({ command: 'node', args: ['/chaperone.js', 'mcp'], env: {}, timeout: 1_800_000 });
});

test('Codex waits out a prompt, and passes the display on', () => {
  expect(clientSetups(cli, false, APP_ENV).Codex.text.split('\n')).toEqual([
    '[mcp_servers.chaperone]',
    `command = "/Users/김 민수/it's \\"$HOME\\" \\\\ apps/chaperone"`,
    'args = ["mcp"]',
    'tool_timeout_sec = 1800',
    'env_vars = ["DISPLAY","XAUTHORITY","DBUS_SESSION_BUS_ADDRESS","XDG_RUNTIME_DIR"]',
    'env.CHAPERONE_HOME = "/집 폴더"',
  ]);
});
