import type { Readable } from 'node:stream';

export interface Message {
  /** `data`: text or bytes for the server's application. `pulse`: the protocol's own ping or pong. */
  kind: 'data' | 'pulse' | 'close';
  /** Exactly as the browser sent it. */
  frames: Buffer;
  payload: Buffer;
}

const MOST_BYTES = 16 << 20;
const OPCODE = { close: 8 };

/** The whole messages that a browser sends on a WebSocket with no extensions, framed as in RFC 6455, section 5.2. */
export async function* messagesOf(stream: Readable): AsyncGenerator<Message> {
  const chunks = stream[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
  let rest: Buffer = Buffer.alloc(0);

  async function take(count: number): Promise<Buffer> {
    const parts = [rest];
    for (let size = rest.length; size < count; size += parts.at(-1)!.length) {
      const { value } = await chunks.next();
      if (!value) throw new Error('The socket has ended.');
      parts.push(value);
    }
    const all = parts.length > 1 ? Buffer.concat(parts) : rest;
    rest = all.subarray(count);
    return all.subarray(0, count);
  }

  let unfinished = { frames: [] as Buffer[], payloads: [] as Buffer[], size: 0 };
  for (;;) {
    const head = await take(2);
    const [isLast, opcode, short] = [head[0]! >= 0x80, head[0]! & 0x0f, head[1]! & 0x7f];
    const long = await take(short === 127 ? 8 : short === 126 ? 2 : 0);
    const length = short === 127 ? Number(long.readBigUInt64BE()) : short === 126 ? long.readUInt16BE() : short;
    if (unfinished.size + length > MOST_BYTES) throw new Error('The message is too large to hold.');
    const [mask, masked] = [await take(4), await take(length)];
    const payload = Buffer.allocUnsafe(length);
    for (let index = 0; index < length; index++) payload[index] = masked[index]! ^ mask[index & 3]!;
    const frame = Buffer.concat([head, long, mask, masked]);

    if (opcode >= OPCODE.close) {
      yield { kind: opcode === OPCODE.close ? 'close' : 'pulse', frames: frame, payload };
      continue;
    }
    unfinished.frames.push(frame);
    unfinished.payloads.push(payload);
    unfinished.size += length;
    if (!isLast) continue;
    yield { kind: 'data', frames: Buffer.concat(unfinished.frames), payload: Buffer.concat(unfinished.payloads) };
    unfinished = { frames: [], payloads: [], size: 0 };
  }
}
