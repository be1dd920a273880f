// A stand-in for the servers with OpenAI's chat completions. No model is involved. Its paths, shapes and refusals follow
// Ollama's docs and source, LM Studio's developer docs and llama.cpp's server README. The last two do not document
// the words of their errors, which are as their users report them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { DUMMY_KEY } from './stand-in.ts';

export const MODEL = 'scripted:8b';

const PICTURE_TOKENS = 1_500;
const NO_MMPROJ = 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj';

export const picturesIn = ({ messages }) =>
  messages.flatMap(({ content }) => (Array.isArray(content) ? content : [])).filter(({ image_url }) => image_url);

/** It counts a token for every 3.5 bytes, which is not how the brain guesses. */
function tokensIn({ messages, tools }) {
  const text = JSON.stringify([messages, tools], (key, value) => (key === 'image_url' ? undefined : value));
  return Math.ceil(Buffer.byteLength(text) / 3.5) + PICTURE_TOKENS * picturesIn({ messages }).length;
}

const failure = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });

/** How each differs: what it says of its model, how it refuses, and how it sends a call in pieces. */
const KINDS = {
  ollama: {
    paths: ({ vision, tools, context, remoteHost }, isLoaded) => ({
      'POST /api/show': {
        capabilities: ['completion', ...(vision ? ['vision'] : []), ...(tools ? ['tools'] : [])],
        remote_host: remoteHost,
      },
      'GET /api/ps': { models: isLoaded ? [{ name: MODEL, model: MODEL, context_length: context }] : [] },
    }),
    noVision: failure(500, NO_MMPROJ, { type: 'api_error' }),
    noTools: failure(400, `registry.ollama.ai/library/${MODEL} does not support tools`),
    // It drops the oldest messages, and says nothing.
    overflow: () => undefined,
    pieces: ({ id, name, text }, index) => [{ index, id, type: 'function', function: { name, arguments: text } }],
  },
  'lm-studio': {
    paths: ({ vision, tools, context }, isLoaded) => ({
      'GET /api/v1/models': {
        models: [
          {
            type: 'llm',
            key: MODEL,
            loaded_instances: isLoaded ? [{ id: MODEL, config: { context_length: context } }] : [],
            max_context_length: 131_072,
            capabilities: { vision, trained_for_tool_use: tools },
          },
          { type: 'embedding', key: 'embed', loaded_instances: [], max_context_length: 2048 },
        ],
      },
    }),
    noVision: { status: 400, body: { error: 'Model does not support images. Please use a model that does.' } },
    overflow: (tokens, context) => ({
      inStream: {
        error: {
          message: `Trying to keep the first ${tokens} tokens when context the overflows. However, the model is loaded with context length of only ${context} tokens, which is not enough.`,
        },
      },
    }),
  },
  'llama.cpp': {
    paths: ({ vision, context }) => ({
      'GET /props': { default_generation_settings: { n_ctx: context }, modalities: { vision } },
    }),
    noVision: failure(500, NO_MMPROJ, { code: 500, type: 'server_error' }),
    noTools: failure(500, 'tools param requires --jinja flag', { code: 500, type: 'server_error' }),
    overflow: (tokens, context) =>
      failure(
        400,
        `request (${tokens} tokens) exceeds the available context size (${context} tokens), try increasing it`,
        {
          type: 'exceed_context_size_error',
        },
      ),
  },
  hosted: {
    paths: () => ({}),
    noVision: failure(400, 'messages[4].content must be a string'),
    overflow: (tokens, context) =>
      failure(
        400,
        `This model's maximum context length is ${context} tokens. However, your messages resulted in ${tokens} tokens.`,
      ),
  },
};

const inPieces = ({ id, name, text }, index) => [
  { index, id, type: 'function', function: { name, arguments: '' } },
  ...(text.match(/.{1,9}/gsu) ?? []).map((part) => ({ index, function: { arguments: part } })),
];

/**
 * A turn is as for `serveScript`. It can also have `finish`, `cut`, `endless`, `usage`, or `deltas` that go out as they are. With
 * `tells: false` the server answers only under /v1. A request that it refuses uses up no turn. `before` hears each method
 * and path first, and may hang or give an answer of its own.
 */
export async function chatStandIn(script, given = {}) {
  const serves = {
    kind: 'ollama',
    models: [MODEL],
    vision: true,
    tools: true,
    context: 32_768,
    tells: true,
    counts: true,
    ...given,
  };
  const kind = KINDS[serves.kind];
  const standIn = {
    script,
    serves,
    /** `{ headers, body }` of each request that got a turn. */
    requests: [],
    /** The headers of every request. */
    headers: [],
    /** What no server would have taken, or would have cut unasked. A test ends with none. */
    refused: [],
    url: '',
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  let isLoaded = false;

  async function answer({ method, url, headers }, body) {
    const path = `${method} ${url.split('?')[0]}`;
    const own = await serves.before?.(path);
    if (own) return own;
    if (serves.redirectsTo) return { status: 307, headers: { location: `${serves.redirectsTo}${url}` } };
    if (serves.key && headers.authorization !== `Bearer ${DUMMY_KEY}`)
      return failure(401, `Wrong key: ${headers.authorization}`);
    const list = { object: 'list', data: serves.models?.map((id) => ({ id, object: 'model' })) };
    const paths = {
      ...(serves.tells && kind.paths(serves, isLoaded)),
      ...(serves.models && { 'GET /v1/models': list }),
    };
    if (paths[path]) return { status: 200, body: paths[path] };
    if (path !== 'POST /v1/chat/completions') return failure(404, 'No such path');

    standIn.refused.push(...faultsOf(body));
    if (serves.models?.includes(body.model) === false) return failure(404, `model '${body.model}' not found`);
    if (!serves.tools && kind.noTools) return kind.noTools;
    if (!serves.vision && picturesIn(body).length > 0) return kind.noVision;
    const [tokens, wasLoaded] = [tokensIn(body), isLoaded];
    isLoaded = true;
    if (tokens > serves.context) {
      const refusal = kind.overflow(tokens, serves.context);
      if (refusal) return refusal;
      if (wasLoaded) standIn.refused.push('the oldest messages were dropped');
    }
    const number = standIn.requests.push({ headers, body });
    const scripted = standIn.script[Math.min(number, standIn.script.length) - 1];
    const turn = typeof scripted === 'function' ? await scripted({ headers, body }) : scripted;
    if (turn.status) return failure(turn.status, turn.message ?? 'As scripted');
    const usage = serves.counts &&
      body.stream_options?.include_usage && { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 };
    return { ...turn, chunks: chunksOf(turn, number, kind.pieces ?? inPieces, turn.usage ?? usage) };
  }

  const server = createServer(async (request, response) => {
    standIn.headers.push(request.headers);
    const { status, headers, body, inStream, chunks, hang, endless } = await answer(
      request,
      JSON.parse((await readText(request)) || '{}'),
    );
    if (status) {
      response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1', ...headers });
      return void response.end(JSON.stringify(body));
    }
    const send = (data) => new Promise((resolve) => response.write(`data: ${JSON.stringify(data)}\n\n`, resolve));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (inStream) return void response.end(`event: error\ndata: ${JSON.stringify(inStream)}\n\n`);
    if (hang) return void send(chunks[0]);
    if (endless)
      while (!response.destroyed)
        await send(chunkOf({ content: 'again '.repeat(1000) })).then(() => new Promise(setImmediate));
    for (const chunk of chunks) void send(chunk);
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  standIn.url = `http://127.0.0.1:${server.address().port}`;
  return standIn;
}

const chunkOf = (delta, finish_reason = null) => ({
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason }],
});

function chunksOf({ text, calls = [], deltas = [], finish, cut }, number, pieces, usage) {
  const written = calls.map(([name, input = {}], index) => ({
    id: `call_${number}_${index}`,
    name,
    text: typeof input === 'string' ? input : JSON.stringify(input),
  }));
  const said = [
    { role: 'assistant', content: text ?? '' },
    ...deltas,
    ...written.flatMap(pieces).map((piece) => ({ tool_calls: [piece] })),
  ].map((delta) => chunkOf(delta));
  if (cut) return said;
  return [
    ...said,
    chunkOf({}, finish ?? (calls.length > 0 ? 'tool_calls' : 'stop')),
    ...(usage ? [{ choices: [], usage }] : []),
  ];
}

function* faultsOf(body) {
  const { messages } = body;
  if ('tool_choice' in body) yield 'Ollama has no tool_choice';
  if (picturesIn(body).some(({ image_url }) => !image_url.url.startsWith('data:image/')))
    yield 'an image by its address';
  if (messages.some(({ role }, at) => role === 'user' && messages[at + 1]?.role === 'user'))
    yield 'roles must alternate';
  const open = new Set();
  for (const { role, content, tool_calls: calls = [], tool_call_id: answers } of messages) {
    if (role === 'tool' && !open.delete(answers)) yield 'a result without its call';
    if (role === 'tool' && typeof content !== 'string') yield 'a result that is not text';
    if (role !== 'tool' && open.size > 0) yield 'a call without its result';
    if (role === 'assistant' && !content && calls.length === 0) yield 'an empty message';
    for (const call of calls) {
      if (!call.id || open.has(call.id)) yield 'a call with no id of its own';
      open.add(call.id);
      if (!isJsonObject(call.function.arguments)) yield 'invalid tool call arguments';
    }
  }
  if (open.size > 0) yield 'a call without its result';
}

function isJsonObject(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}
