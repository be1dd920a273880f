// The person's own Claude Code, headless, with our two tools and nothing of their own configuration.
import {
  BrainError,
  withoutKey,
  type Brain,
  type Conversation,
  type Environment,
  type Job,
  type Spent,
} from './brain.ts';
import { claudeModels, spentOn, type ClaudeUsage } from './claude-models.ts';
import { Child } from './cli/child.ts';
import { ask, programFinder, withVariables, type Program } from './cli/program.ts';

/** ANTHROPIC_API_KEY is not among them: it would beat the person's subscription, and be billed. */
const OWN_VARIABLES = ['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_OAUTH_TOKEN', 'CLAUDE_CODE_MAX_RETRIES', 'ANTHROPIC_BASE_URL'];

const SWITCHES = {
  ENABLE_TOOL_SEARCH: 'false',
  ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK: '1',
  CLAUDE_CODE_MCP_ALLOWLIST_ENV: '1',
  CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: '0',
};

const SIGN_IN = 'Claude Code is not signed in. Run `claude` in a terminal, and sign in.';

export function claudeCode(env: Environment): Brain {
  const find = programFinder('claude', env, OWN_VARIABLES);
  /** The API key is passed on only once Claude Code has said that it has no sign-in of its own. */
  async function signedIn(): Promise<Program> {
    const found = await find();
    const program = withVariables(found, SWITCHES);
    const { code, output } = await ask(program, ['--setting-sources', '', 'auth', 'status']);
    if (/"loggedIn":\s*false/.test(output)) {
      const key = env.ANTHROPIC_API_KEY?.trim();
      if (key) return withVariables(program, { ANTHROPIC_API_KEY: key });
      throw new BrainError('not-signed-in', SIGN_IN);
    }
    if (code !== 0) throw new BrainError('broke', `Claude Code did not start. ${output}`);
    return program;
  }
  return {
    label: 'Claude Code',
    ...claudeModels(env),
    check: async () => void (await signedIn()),
    open: async (job) => new Headless(await signedIn(), job),
  };
}

function argumentsFor({ model, instructions, budget, bridge }: Job): string[] {
  // Claude Code fills these in from its own environment.
  const env = Object.fromEntries(Object.keys(bridge.env).map((name) => [name, `\${${name}}`]));
  const chaperone = { type: 'stdio', command: bridge.command, args: bridge.args, env, alwaysLoad: true };
  const left = budget.left();
  return [
    ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json'],
    ['--verbose', '--include-partial-messages'],
    ['--model', model, '--system-prompt', instructions],
    ['--max-turns', String(left.steps), '--max-budget-usd', String(left.usd)],
    ['--tools', '', '--strict-mcp-config', '--mcp-config', JSON.stringify({ mcpServers: { chaperone } })],
    ['--allowedTools', 'mcp__chaperone__*', '--permission-mode', 'dontAsk'],
    ['--setting-sources', '', '--restricted', '--disable-slash-commands', '--no-session-persistence', '--no-chrome'],
  ].flat();
}

interface Block {
  type: string;
  text?: string;
  content?: string | Block[];
}

interface Message {
  id: string;
  model: string;
  content: Block[];
  usage: ClaudeUsage;
}

interface Result {
  type: 'result';
  is_error: boolean;
  result?: string;
  errors?: string[];
  subtype: string;
  stop_reason?: string | null;
  api_error?: string;
  api_error_status?: number | null;
}

type Event =
  | { type: 'system'; subtype: string; apiKeySource?: string; mcp_servers?: { status: string }[] }
  | { type: 'stream_event'; event: { type: string; message?: Message; usage?: ClaudeUsage } }
  | { type: 'assistant'; message: Message }
  | { type: 'user'; message: { content: string | Block[] } }
  | Result;

class Headless implements Conversation {
  readonly #child: Child<Event>;
  readonly #job: Job;
  readonly #key: string | undefined;
  #basis: Spent['basis'] = 'unknown';
  #step?: { message: Message; spend(spent: Spent): void };

  constructor(program: Program, job: Job) {
    this.#key = program.env.ANTHROPIC_API_KEY;
    this.#job = job;
    this.#child = new Child(withVariables(program, job.bridge.env), argumentsFor(job), job.signal);
  }

  async send(content: string): Promise<string> {
    // Without `client_composed`, "@file" would send that file, and a leading "/" would be a command.
    // Claude Code knows that field from version 2.1.248.
    const line = { type: 'user', client_composed: true, parent_tool_use_id: null, message: { role: 'user', content } };
    this.#child.input.write(`${JSON.stringify(line)}\n`);
    for (;;) {
      const event = await this.#child.next();
      if (event.type === 'result') return lastWords(event, this.#key);
      this.#follow(event);
    }
  }

  close(): Promise<void> {
    return this.#child.close();
  }

  #follow(event: Exclude<Event, Result>): void {
    const job = this.#job;
    if (event.type === 'system' && event.subtype === 'init') {
      // With no tools it would carry on all the same, and end as a success.
      if (event.mcp_servers?.[0]?.status !== 'connected') {
        throw new BrainError('no-tools', "Claude Code could not start Chaperone's tools.");
      }
      this.#basis = event.apiKeySource === 'none' ? 'api-equivalent' : 'estimate';
    } else if (event.type === 'stream_event') {
      if (event.event.message) this.#begin(event.event.message);
      if (event.event.usage) this.#count(event.event.usage);
    } else if (event.type === 'assistant' && event.message.model !== '<synthetic>') {
      if (event.message.id !== this.#step?.message.id) this.#begin(event.message);
      for (const { text } of event.message.content) if (text) job.say(text);
    } else if (event.type === 'user') {
      const parts = blocksOf(event.message).flatMap(blocksOf);
      job.budget.sentPictures(parts.filter(({ type }) => type === 'image').length);
    }
  }

  #begin(message: Message): void {
    // Its own --max-turns starts again with each reply of the person's.
    this.#job.budget.check();
    this.#step = { message, spend: this.#job.budget.step() };
    this.#count({});
  }

  /** A message's output is known only at its end. */
  #count({ output_tokens }: ClaudeUsage): void {
    if (!this.#step) return;
    const { model, usage } = this.#step.message;
    this.#step.spend(spentOn(model, { ...usage, output_tokens: output_tokens ?? usage.output_tokens }, this.#basis));
  }
}

const blocksOf = ({ content }: Pick<Block, 'content'>): Block[] => (Array.isArray(content) ? content : []);

/** Neither the exit status nor `subtype` tells a success: both say so when it is not even signed in. */
function lastWords(result: Result, key: string | undefined): string {
  const said = result.result ?? result.errors?.join(' ') ?? '';
  if (result.stop_reason === 'refusal') throw new BrainError('refused', said);
  if (!result.is_error) return said;
  const words = withoutKey(said, key);
  if (result.subtype === 'error_max_turns') throw new BrainError('max-steps', words);
  if (result.subtype === 'error_max_budget_usd') throw new BrainError('max-usd', words);
  if (result.api_error === 'no_credential' || [401, 403].includes(result.api_error_status ?? 0)) {
    throw key ? new BrainError('bad-key', words) : new BrainError('not-signed-in', `${SIGN_IN} ${words}`);
  }
  throw new BrainError([402, 429].includes(result.api_error_status ?? 0) ? 'rate-limit' : 'broke', words);
}
