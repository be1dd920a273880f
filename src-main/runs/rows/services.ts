// What `chaperone play --rows` asks of the app. The file comes over the socket, since the app must not read a path for a
// caller that could not read it itself. It is larger than a message may be, so it comes in pieces.
import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { runIdSchema } from '../../../src-shared/history/record.ts';
import { playSchema } from '../../../src-shared/recipes.ts';
import { ROW_LIMITS } from '../../../src-shared/rows.ts';
import type { Services } from '../../gateway/service.ts';
import { Mistake } from '../recipes/mistake.ts';
import type { RowsPlayer } from './rows-player.ts';
import { openSheet } from './sheet.ts';

const pieceSchema = z.strictObject({ upload: z.string().optional(), base64: z.base64() });
const rowsSchema = playSchema.extend({ upload: z.string(), resume: runIdSchema.optional() });

export function rowServices(player: RowsPlayer): Services {
  const uploads = new LRUCache<string, Buffer>({ max: 8, ttl: 60_000, ttlAutopurge: true });
  function take(upload: string): Buffer {
    const bytes = uploads.get(upload);
    if (!bytes) throw new Error('The rows did not arrive whole. Try again');
    uploads.delete(upload);
    return bytes;
  }
  return {
    'rows:add'(input) {
      const { upload, base64 } = pieceSchema.parse(input);
      const bytes = Buffer.concat([...(upload ? [take(upload)] : []), Buffer.from(base64, 'base64')]);
      if (bytes.length > ROW_LIMITS.bytes) throw new Error(`Rows may be at most ${ROW_LIMITS.bytes} bytes`);
      const id = randomUUID();
      uploads.set(id, bytes);
      return id;
    },
    async 'rows:play'(input, { signal, progress }) {
      const { upload, resume, ...request } = rowsSchema.parse(input);
      const options = { resume, signal, onUpdate: progress, by: { kind: 'shell', name: 'shell' } as const };
      try {
        return await player.play(openSheet(request, take(upload)), options);
      } catch (error) {
        if (error instanceof Mistake) return { mistake: error.message };
        throw error;
      }
    },
  };
}
