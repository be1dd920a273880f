import { DUMMY_KEY, serveScript } from './stand-in.ts';

export const GEMINI_MODEL = 'gemini-2.5-pro';

/** A stand-in for Google's Gemini API, as far as Gemini CLI uses it. */
export function geminiStandIn(script) {
  return serveScript(`/v1beta/models/${GEMINI_MODEL}:streamGenerateContent`, script, {
    refuse: ({ headers }) => headers['x-goog-api-key'] !== DUMMY_KEY && { status: 401, why: 'wrong key' },
    events({ text, calls = [] }) {
      const parts = [
        ...(text ? [{ text }] : []),
        ...calls.map(([name, args]) => ({ functionCall: { name: `mcp_chaperone_${name}`, args } })),
      ];
      const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 };
      return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP', index: 0 }], usageMetadata }];
    },
  });
}
