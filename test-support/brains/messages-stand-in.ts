// A stand-in for Anthropic's Messages API. It refuses what the real one is documented to refuse.
import { createHash } from 'node:crypto';
import { DUMMY_KEY, serveScript } from './stand-in.ts';

/** Each turn costs $0.009 on Sonnet, and $0.018 on Opus. */
const USAGE = { input_tokens: 1000, cache_read_input_tokens: 10_000, cache_creation_input_tokens: 2000 };
const OUTPUT_TOKENS = 100;

/** A turn can also have `stop`, a stop reason, and `cut`. An input that is a string goes out as it is. */
export function messagesStandIn(script) {
  return serveScript('/v1/messages', script, { refuse, events });
}

export function refuse({ headers, body, bytes }) {
  if (headers['x-api-key'] !== DUMMY_KEY && headers.authorization !== `Bearer ${DUMMY_KEY}`) {
    return { status: 401, why: 'wrong key' };
  }
  if (bytes > 32_000_000) return { status: 413, why: 'over 32 MB' };
  const [why] = faults(headers, body);
  return why && { status: 400, why };
}

function* faults(headers, body) {
  const { tools = [], messages } = body;
  const toolset = tools.find(isToolset);
  if (Object.keys(toolset ?? {}).some((key) => !['type', 'configs', 'cache_control'].includes(key))) {
    yield 'the toolset takes no such field';
  }
  if (toolset && tools.some(({ name }) => name === 'computer')) yield 'a tool named computer beside the toolset';
  if (['any', 'tool'].includes(body.tool_choice?.type)) yield 'forced tool use';
  if (body.thinking?.type === 'disabled') yield 'thinking cannot be disabled';
  if (body.context_management && !headers['anthropic-beta']?.includes('context-management-2025-06-27')) {
    yield 'context_management without its beta';
  }
  if (JSON.stringify(body).split('"cache_control":').length - 1 > 4) yield 'more than four cache breakpoints';

  for (const [index, message] of messages.entries()) {
    const results = blocks(messages[index + 1], 'tool_result');
    for (const call of blocks(message, 'tool_use')) {
      const result = results.find(({ tool_use_id }) => tool_use_id === call.id);
      if (!result) yield 'a call without a result';
      else if (result.toolset_name !== call.toolset_name) yield 'toolset_name differs from that of the call';
    }
    for (const result of blocks(message, 'tool_result')) {
      if (result.is_error && (!result.content?.length || blocks(result, 'image').length > 0)) {
        yield 'an error must be text, and not empty';
      }
    }
    for (const { signature } of blocks(message, 'thinking')) {
      if (signature !== sign(body, index)) yield 'invalid signature: the history was edited';
    }
  }

  const pictures = picturesIn(body);
  if (pictures.length > 600) yield 'more than 600 images';
  for (const { source } of pictures) {
    const [width, height] = sizeOf(Buffer.from(source.data, 'base64'));
    const tokens = Math.ceil(width / 28) * Math.ceil(height / 28);
    if (Math.max(width, height) > (pictures.length > 20 ? 2000 : 2576) || tokens > 4784 || source.data.length > 1e7) {
      yield 'an image is too large';
    }
  }
}

const isToolset = ({ type }) => type === 'computer_toolset_20260801';

const blocks = (holder, type) =>
  Array.isArray(holder?.content) ? holder.content.filter((block) => block.type === type) : [];

export const picturesIn = ({ messages }) =>
  messages.flatMap((message) => blocks(message, 'tool_result')).flatMap((result) => blocks(result, 'image'));

function sizeOf(image) {
  if (image.toString('latin1', 1, 4) === 'PNG') return [image.readUInt32BE(16), image.readUInt32BE(20)];
  let at = 2;
  while (![0xc0, 0xc2].includes(image[at + 1])) at += 2 + image.readUInt16BE(at + 2);
  return [image.readUInt16BE(at + 7), image.readUInt16BE(at + 5)];
}

/** A thinking block is signed over all that came before it, but for the cache's marks. */
function sign({ system, tools, messages }, index) {
  const before = [system, tools, messages.slice(0, index)];
  const text = JSON.stringify(before, (key, value) => (key === 'cache_control' ? undefined : value));
  return createHash('sha1').update(text).digest('base64');
}

function events({ text, calls = [], stop = calls.length > 0 ? 'tool_use' : 'end_turn' }, number, { body }) {
  const direct = body.tools?.some((tool) => isToolset(tool) || tool.name === 'look');
  const naming = (name) => {
    if (!['look', 'do'].includes(name)) return direct ? { name, toolset_name: 'computer' } : { name };
    return { name: direct ? name : `mcp__chaperone__${name}` };
  };
  const parts = [
    direct && [
      { type: 'thinking', thinking: '', signature: '' },
      { type: 'signature_delta', signature: sign(body, body.messages.length) },
    ],
    text && [
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ],
    ...calls.map(([name, input = {}], index) => [
      { type: 'tool_use', id: `toolu_${number}_${index}`, ...naming(name), input: {} },
      { type: 'input_json_delta', partial_json: typeof input === 'string' ? input : JSON.stringify(input) },
    ]),
  ].filter(Boolean);
  const message = { id: `msg_${number}`, type: 'message', role: 'assistant', model: body.model, content: [] };
  const stop_details = stop === 'refusal' ? { type: 'refusal', category: 'cyber', explanation: 'Not this.' } : null;
  return [
    { type: 'message_start', message: { ...message, stop_reason: null, usage: { ...USAGE, output_tokens: 1 } } },
    ...parts.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stop, stop_details }, usage: { output_tokens: OUTPUT_TOKENS } },
    { type: 'message_stop' },
  ];
}
