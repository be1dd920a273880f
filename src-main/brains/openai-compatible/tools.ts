import type { ChatCompletionFunctionTool } from 'openai/resources/chat/completions';
import { tools, type Tool } from '../../../src-shared/protocol/tools.ts';

type Schema = Tool['inputSchema'];

const SHORT_LOOK = `Read the screen as text: the windows, and the text and controls of the one in front. Start here. \
find: where a text stands. offset: read on. window: read another window. background: true with window: \
work there beside the user.`;

const SHORT_DO = `Operate the computer. Give the latest frameId. Steps run in order and stop at the first block, and the \
result has the new frameId and what changed. "at" is {text, role?, near?}, a text on the screen. Steps: click {at}; fill \
{at, text} sets a field; type {text}, where a newline is Return; key {key: "mod+s"}; scroll {direction}; select {at, \
option}; focus {window}; open {app or url}; wait {ms}. Give "expect" to a step whose effect matters, and "risk" to one that \
cannot be undone. If blocked, do as block.next says.`;

const ACTIONS = ['click', 'fill', 'type', 'key', 'scroll', 'select', 'focus', 'open', 'wait'];
const STEP_FIELDS = ['text', 'key', 'direction', 'option', 'window', 'app', 'url', 'ms', 'expect', 'risk'];

const asFunction = (name: string, description: string, parameters: Schema): ChatCompletionFunctionTool => ({
  type: 'function',
  function: { name, description, parameters },
});

/** The list that an MCP client gets. */
export const allTools = (): ChatCompletionFunctionTool[] =>
  tools().map(({ name, description, inputSchema }) => asFunction(name, description, inputSchema));

/** The part of it that works by text alone, for a model whose context the whole would fill. */
export function shortTools(): ChatCompletionFunctionTool[] {
  const [look, act] = tools().map(({ inputSchema }) => inputSchema) as [Schema, Schema];
  const step = fieldOf(act, 'steps').items as Schema;
  const byText = fieldOf(step, 'at').anyOf!.find(({ required }) => required?.includes('text'))!;
  const own = { action: { type: 'string', enum: ACTIONS }, at: only(byText, ['text', 'role', 'near', 'nth']) } as const;
  const steps = { type: 'array', items: only(step, STEP_FIELDS, own) } as const;
  return [
    asFunction('look', SHORT_LOOK, only(look, ['find', 'offset', 'window', 'background'])),
    asFunction('do', SHORT_DO, only(act, ['frameId', 'intent'], { steps })),
  ];
}

const fieldOf = (schema: Schema, name: string): Schema => schema.properties![name] as Schema;

const only = (schema: Schema, names: string[], more: Record<string, Schema> = {}): Schema => ({
  ...schema,
  properties: { ...more, ...Object.fromEntries(names.map((name) => [name, fieldOf(schema, name)])) },
});
