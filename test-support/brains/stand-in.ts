// The common part of the stand-ins for model servers: they answer from a script, on loopback. No model is involved.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

export const DUMMY_KEY = 'dummy-key-for-tests';

/**
 * A turn is `{ text?, calls?: [name, input][] }`, or `{ status }` for an error, or `{ hang: true }`. It can also be a
 * function of the request. The last turn is repeated for as long as requests come.
 */
export async function serveScript(path, script, { refuse, events }) {
  const standIn = {
    script,
    /** `{ headers, body }` of each request. */
    requests: [],
    /** Why requests were refused. A test ends with none. */
    refused: [],
    url: '',
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  const server = createServer(async (request, response) => {
    const fail = (status, message) => {
      response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
      response.end(JSON.stringify({ type: 'error', error: { type: ERRORS[status], message } }));
    };
    if (request.url.split('?')[0] !== path) return fail(404, 'No such path');
    // Codex tries a WebSocket first, and this makes it go on without one.
    if (request.method !== 'POST') return fail(426, 'POST only');
    const bytes = await buffer(request);
    const seen = { headers: request.headers, body: JSON.parse(String(bytes)), bytes: bytes.length };
    const number = standIn.requests.push(seen);
    const refusal = refuse(seen);
    if (refusal) return fail(refusal.status, standIn.refused[standIn.refused.push(refusal.why) - 1]);

    const given = standIn.script[Math.min(number, standIn.script.length) - 1];
    const turn = typeof given === 'function' ? await given(seen) : given;
    if (turn.hang) return;
    if (turn.status) return fail(turn.status, turn.message ?? 'As scripted');
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const all = events(turn, number, seen);
    for (const event of turn.cut ? all.slice(0, -2) : all) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  standIn.url = `http://127.0.0.1:${server.address().port}`;
  return standIn;
}

const ERRORS = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  500: 'api_error',
  529: 'overloaded_error',
};

/** A model's last turn. */
export const report = (outcome, answer = 'All set.', more = {}) => ({
  text: `${answer}\n${JSON.stringify({ outcome, verified: [], unverified: [], ...more })}`,
});

/** The last frame that a request tells the model of, in however many layers of JSON. */
export const lastFrameId = ({ body }) =>
  [...JSON.stringify(body.messages ?? body.input ?? body.contents).matchAll(/frameId\\+":\\+"([\w-]+)/g)].at(-1)?.[1];
