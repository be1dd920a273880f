import type { Socket } from 'node:net';
import { z } from 'zod';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import type { Reply } from '../../src-shared/protocol/results.ts';

// The socket carries one JSON message a line. A client says hello, then sends requests; the app answers each by its id.

const id = z.int();

export const clientMessage = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('hello'),
    kind: z.enum(['mcp', 'shell']),
    name: z.string().transform((name) => name.slice(0, 100)),
    token: z.string().max(LIMITS.lineLength).optional(),
  }),
  z.strictObject({
    type: z.enum(['look', 'do', 'end', 'stop']),
    id,
    input: z.unknown().optional(),
    /** The client gives up soon after this, so by then it gets `waiting`. */
    patienceMs: z.int().min(0).max(3_600_000).optional(),
  }),
  z.strictObject({ type: z.literal('service'), id, name: z.string(), input: z.unknown().optional() }),
  z.strictObject({ type: z.literal('cancel'), id }),
]);

export type ClientMessage = z.input<typeof clientMessage>;
export type Hello = Extract<ClientMessage, { type: 'hello' }>;
export type Request = Exclude<ClientMessage, { type: 'hello' | 'cancel' | 'service' }>;
export type ServiceRequest = Extract<ClientMessage, { type: 'service' }>;

/** A shell gets its picture as a file, and the token that its next command needs. */
export interface Answer extends Reply {
  image?: string;
  token?: string;
  /** What a service returned. */
  value?: unknown;
}

/** An answer without an id says why the app is about to close the connection. */
export type AppMessage = { id?: number; answer: Answer } | { id: number; progress: unknown };

export function send(socket: Socket, message: ClientMessage | AppMessage): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

export const invalid = (next: string): Answer => ({
  result: { status: 'blocked', block: { reason: 'invalid', next } },
});

export const TOO_LARGE = `A message may be at most ${LIMITS.messageBytes} bytes. Nothing ran. Send less in one call.`;
