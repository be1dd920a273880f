import { DUMMY_KEY, serveScript } from './stand-in.ts';

/** A stand-in for OpenAI's Responses API, as far as Codex uses it. */
export function responsesStandIn(script) {
  return serveScript('/v1/responses', script, {
    refuse: ({ headers }) => headers.authorization !== `Bearer ${DUMMY_KEY}` && { status: 401, why: 'wrong key' },
    events({ text, calls = [] }, number) {
      const id = `response_${number}`;
      const content = [{ type: 'output_text', text }];
      const items = [
        ...(text ? [{ type: 'message', role: 'assistant', id: `message_${number}`, content }] : []),
        ...calls.map(([name, input], index) => ({
          type: 'function_call',
          call_id: `call_${number}_${index}`,
          namespace: ['look', 'do'].includes(name) ? 'mcp__chaperone' : undefined,
          name,
          arguments: JSON.stringify(input),
        })),
      ];
      const cached = { input_tokens_details: { cached_tokens: 40 } };
      const usage = { input_tokens: 100, ...cached, output_tokens: 10, total_tokens: 110 };
      return [
        { type: 'response.created', response: { id } },
        ...items.map((item) => ({ type: 'response.output_item.done', item })),
        { type: 'response.completed', response: { id, usage } },
      ];
    },
  });
}
