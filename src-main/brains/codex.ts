// The person's own Codex CLI, with its shell off.
import { PROVIDERS } from '../../src-shared/runs.ts';
import { BrainError, otherServer, withoutKey, type Brain, type Environment, type Job } from './brain.ts';
import { Child } from './cli/child.ts';
import { ask, programFinder, withVariables, type Program } from './cli/program.ts';

/** Codex chooses, and does not say what it chose. */
const DEFAULT_MODEL = 'default';

const DISABLED = [
  ['shell_tool', 'unified_exec', 'view_image', 'apps', 'plugins', 'hooks', 'goals', 'image_generation'],
  ['browser_use', 'computer_use', 'tool_suggest', 'sleep_tool'],
].flat();

/** Progress does not extend it, and one call can wait for the person several times. */
const TOOL_TIMEOUT_S = 3_600;

/** CODEX_API_KEY is not among them: it would beat the person's ChatGPT plan, and be billed. */
const OWN_VARIABLES = ['CODEX_HOME', 'CODEX_ACCESS_TOKEN', 'CODEX_CA_CERTIFICATE'];

const SIGN_IN = 'Codex is not signed in. Run `codex login` in a terminal.';

export function codex(env: Environment): Brain {
  const find = programFinder('codex', env, OWN_VARIABLES);
  const ownKey = (): string | undefined => env.CODEX_API_KEY?.trim();
  const elsewhere = ownKey() && otherServer(env.OPENAI_BASE_URL, 'api.openai.com');

  /** The API key is passed on only once Codex has said that it has no sign-in of its own. */
  async function signedIn(): Promise<Program> {
    const program = await find();
    const { code, output } = await ask(program, ['login', 'status']);
    if (code === 0) return program;
    if (!output.includes('Not logged in')) throw new BrainError('broke', `Codex did not start. ${output}`);
    if (ownKey()) return withVariables(program, { CODEX_API_KEY: ownKey() });
    throw new BrainError('not-signed-in', SIGN_IN);
  }
  return {
    label: 'Codex',
    // Whether the sign-in or the API key is used is known only once Codex has been asked.
    recipient: elsewhere ? `${PROVIDERS.codex} / ${elsewhere}` : PROVIDERS.codex,
    defaultModel: DEFAULT_MODEL,
    check: async () => void (await signedIn()),
    async open(job) {
      const program = withVariables(await signedIn(), job.bridge.env);
      const key = program.env.CODEX_API_KEY;
      // The address goes with the key. A sign-in is never sent anywhere but to OpenAI.
      const args = argumentsFor(job, key && elsewhere ? env.OPENAI_BASE_URL : undefined);
      let child: Child<Event> | undefined;
      return {
        async send(text) {
          // A Codex that keeps nothing on disk cannot resume, so a later message goes to a new one, with a recap.
          const prompt = child ? `${job.recap()}\n\n${text}` : text;
          await child?.close();
          child = new Child(program, args, job.signal);
          child.input.end(prompt);
          return lastWords(child, job).catch((error: unknown) => Promise.reject(classify(error, key)));
        },
        close: async () => child?.close(),
      };
    },
  };
}

function argumentsFor({ model, instructions, bridge }: Job, address: string | undefined): string[] {
  const settings = {
    ...(address && { openai_base_url: address }),
    approval_policy: 'never',
    web_search: 'disabled',
    project_doc_max_bytes: 0,
    developer_instructions: instructions,
    'agents.enabled': false,
    'analytics.enabled': false,
    'mcp_servers.chaperone.command': bridge.command,
    'mcp_servers.chaperone.args': bridge.args,
    'mcp_servers.chaperone.env_vars': Object.keys(bridge.env),
    'mcp_servers.chaperone.required': true,
    'mcp_servers.chaperone.startup_timeout_sec': 30,
    'mcp_servers.chaperone.tool_timeout_sec': TOOL_TIMEOUT_S,
    // The supervisor asks the person. Codex, headless, would only refuse.
    'mcp_servers.chaperone.default_tools_approval_mode': 'approve',
    'mcp_servers.chaperone.omit_tools_from': ['code_mode', 'deferred'],
  };
  return [
    ['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-user-config', '--ignore-rules'],
    ['--strict-config', '--sandbox', 'read-only'],
    model === DEFAULT_MODEL ? [] : ['--model', model],
    // These values are written alike in JSON and in TOML.
    Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]),
    DISABLED.flatMap((feature) => ['--disable', feature]),
    ['-'],
  ].flat();
}

type Event =
  | { type: 'item.completed'; item: { type: string; text?: string; result?: { content: { type: string }[] } | null } }
  | { type: 'turn.failed'; error: { message: string } }
  | {
      type: 'turn.completed';
      usage: {
        input_tokens: number;
        cached_input_tokens: number;
        cache_write_input_tokens?: number;
        output_tokens: number;
      };
    };

async function lastWords(child: Child<Event>, job: Job): Promise<string> {
  let words = '';
  for (;;) {
    const event = await child.next();
    if (event.type === 'turn.failed') throw new Error(event.error.message);
    if (event.type === 'turn.completed') {
      const { cached_input_tokens: cacheRead, cache_write_input_tokens: cacheWrite = 0, ...usage } = event.usage;
      const input = usage.input_tokens - cacheRead - cacheWrite;
      const tokens = { input, output: usage.output_tokens, cacheRead, cacheWrite };
      job.budget.step()({ tokens, usd: 0, basis: 'unknown' });
      return words;
    }
    if (event.type !== 'item.completed') continue;
    const { type, text, result } = event.item;
    if (type === 'agent_message' && text) job.say((words = text));
    if (type === 'mcp_tool_call') {
      // Codex does not report its requests, so each tool call stands for one.
      job.budget.step();
      job.budget.check();
      job.budget.sentPictures(result?.content.filter((part) => part.type === 'image').length ?? 0);
    }
  }
}

/** Codex gives its failures only as sentences. */
function classify(error: unknown, key: string | undefined): unknown {
  if (error instanceof BrainError || !(error instanceof Error)) return error;
  const message = withoutKey(error.message, key);
  if (/status:? 40[13]\b/.test(message)) {
    return key ? new BrainError('bad-key', message) : new BrainError('not-signed-in', `${SIGN_IN} ${message}`);
  }
  if (/status:? 429\b|usage limit/.test(message)) return new BrainError('rate-limit', message);
  return new BrainError(message.includes('required MCP server') ? 'no-tools' : 'broke', message);
}
