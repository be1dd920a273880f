import { Transform } from 'node:stream';
import { LIMITS } from '../../src-shared/protocol/limits.ts';

/** What is needed to answer a message that was too large to keep. */
export interface Envelope {
  id?: unknown;
  method?: unknown;
}

const [NEWLINE, QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] =
  Buffer.from('\n"\\,{}[]');
/** An id or a method is far shorter than this. */
const MEMBER_BYTES = 1_024;

/**
 * Passes on each line of JSON as one buffer, with its newline. A line past the limit is read to its end and dropped, so
 * memory stays bounded and the next line is whole. `onTooLarge` then gets its envelope.
 */
export function boundedLines(onTooLarge: (envelope: Envelope) => void): Transform {
  let parts: Buffer[] = [];
  let bytes = 0;
  let finder: EnvelopeFinder | undefined;
  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0, end; start < chunk.length; start = end) {
        end = chunk.indexOf(NEWLINE!, start) + 1 || chunk.length;
        parts.push(chunk.subarray(start, end));
        bytes += end - start;
        if (bytes > LIMITS.messageBytes) {
          finder ??= new EnvelopeFinder();
          for (const part of parts.splice(0)) finder.read(part);
        }
        if (chunk[end - 1] !== NEWLINE) break;
        if (finder) onTooLarge(finder.envelope);
        else this.push(Buffer.concat(parts));
        [parts, bytes, finder] = [[], 0, undefined];
      }
      done();
    },
  });
}

/** Picks `id` and `method` out of a JSON object as it streams past. Clients put them before or after the bulk. */
class EnvelopeFinder {
  readonly envelope: Envelope = {};
  /** The first bytes of the top-level member that is being read. */
  readonly #member = Buffer.alloc(MEMBER_BYTES);
  #length = 0;
  #depth = 0;
  #inString = false;
  #escaped = false;

  read(part: Buffer): void {
    for (let index = 0; index < part.length; index++) {
      const byte = part[index]!;
      if (this.#escaped) this.#escaped = false;
      else if (byte === QUOTE) this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = byte === BACKSLASH;
      else if (this.#isBetweenMembers(byte)) {
        this.#endMember();
        continue;
      }
      if (this.#length < MEMBER_BYTES) this.#member[this.#length++] = byte;
    }
  }

  /** Follows the nesting, so it must be given every byte that lies outside a string. */
  #isBetweenMembers(byte: number): boolean {
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) return ++this.#depth === 1;
    if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) return --this.#depth === 0;
    return byte === COMMA && this.#depth === 1;
  }

  #endMember(): void {
    const member = this.#member.toString('utf8', 0, this.#length);
    this.#length = 0;
    if (!/^\s*"(id|method)"/.test(member)) return;
    try {
      Object.assign(this.envelope, JSON.parse(`{${member}}`));
    } catch {
      // The member was cut short or is not JSON, so nothing can be answered by it.
    }
  }
}
