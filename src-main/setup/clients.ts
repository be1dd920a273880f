import type { ClientName, ClientSetup } from '../../src-shared/setup.ts';
import { assignments, pick, shellWords, type Program } from './program.ts';

/** The bridge starts the app if it is not running, and on Linux the app finds the desktop by these. */
const DESKTOP_VARIABLES = ['DISPLAY', 'XAUTHORITY', 'DBUS_SESSION_BUS_ADDRESS', 'XDG_RUNTIME_DIR'];

/** Progress extends neither Codex's limit nor Gemini CLI's, and one call can wait five minutes for each of several prompts. */
const TIMEOUT_S = 1800;

/** A JSON string or array of strings is also one in TOML. */
const toml = JSON.stringify;

const indented = (value: object): string => JSON.stringify(value, undefined, 2);

/** What each MCP client must be told to start `cli`. `appEnv` is the running app's environment. */
export function clientSetups(cli: Program, mac: boolean, appEnv: NodeJS.ProcessEnv): Record<ClientName, ClientSetup> {
  const { command } = cli;
  const args = [...cli.args, 'mcp'];
  const env = { ...cli.env, ...pick(appEnv, ['CHAPERONE_HOME']) };
  const desktop = mac ? [] : DESKTOP_VARIABLES;

  const server = { command, args, env: { ...env, ...pick(appEnv, desktop) } };
  const json = indented({ mcpServers: { chaperone: server } });
  // Claude Code passes its own environment on. Its --env takes any number of words, so it must not precede the name.
  const variables = assignments(env).flatMap((variable) => ['--env', variable]);
  const claudeCode = ['claude', 'mcp', 'add', ...variables, '--scope', 'user', 'chaperone', '--', command, ...args];
  const codex = [
    '[mcp_servers.chaperone]',
    `command = ${toml(command)}`,
    `args = ${toml(args)}`,
    `tool_timeout_sec = ${TIMEOUT_S}`,
    ...(mac ? [] : [`env_vars = ${toml(desktop)}`]),
    ...Object.entries(env).map(([name, value]) => `env.${name} = ${toml(value)}`),
  ];
  // Gemini CLI does not set ELECTRON_RUN_AS_NODE for a server. It runs on Node itself, so a clone's script is given to that.
  const { ELECTRON_RUN_AS_NODE: isScript, ...geminiEnv } = server.env;
  const gemini = { command: isScript ? 'node' : command, args, env: geminiEnv, timeout: TIMEOUT_S * 1000 };
  const support = mac ? '~/Library/Application Support' : '~/.config';
  return {
    'Claude Code': { text: shellWords(claudeCode) },
    'Claude Desktop': { text: json, file: `${support}/Claude/claude_desktop_config.json` },
    Codex: { text: codex.join('\n'), file: '~/.codex/config.toml' },
    Cursor: { text: json, file: '~/.cursor/mcp.json' },
    'Gemini CLI': {
      text: indented({ mcpServers: { chaperone: gemini } }),
      file: '~/.gemini/settings.json',
    },
    'VS Code': {
      text: indented({ servers: { chaperone: { type: 'stdio', ...server } } }),
      file: 'mcp.json',
      openedBy: 'MCP: Open User Configuration',
    },
  };
}
