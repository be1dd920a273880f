import fc from 'fast-check';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import { boundedLines } from './lines.ts';

test('an oversized line gives its id wherever that stands, and the lines around it stay whole', async () => {
  const bulk = 'x'.repeat(LIMITS.messageBytes);
  const id = fc.oneof(fc.nat(), fc.string({ unit: fc.constantFrom(...'"\\,{}[]한') }));
  await fc.assert(
    fc.asyncProperty(
      id,
      fc.jsonValue(),
      fc.boolean(),
      fc.integer({ min: 999, max: 2e6 }),
      async (id, noise, idFirst, size) => {
        const params = { id: 'inner', noise, text: `\\"}, "id": 0, ${bulk}\\` };
        const message = idFirst ? { id, method: 'm', params } : { method: 'm', params, id };
        const bytes = Buffer.from(`"앞"\n${JSON.stringify(message)}\r\n"뒤"\n`);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
          bytes.subarray(i * size, (i + 1) * size),
        );
        const refused = [];
        const lines = await Readable.from(chunks)
          .pipe(boundedLines((envelope) => refused.push(envelope)))
          .toArray();
        expect([lines.map(String), refused]).toEqual([['"앞"\n', '"뒤"\n'], [{ id, method: 'm' }]]);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
