import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** SQLite's log grows to 4 MB, and folding it into the database can need as much again. */
const RESERVE_BYTES = 8_000_000;
const BLOCK_BYTES = 250_000;

const SQLITE_FULL = 13;
const SQLITE_IOERR_SHMSIZE = 4_874;

export function isDiskFull(error: unknown): boolean {
  const { code, errcode } = error as { code?: string; errcode?: number };
  return code === 'ENOSPC' || code === 'EDQUOT' || errcode === SQLITE_FULL || errcode === SQLITE_IOERR_SHMSIZE;
}

/** A file that only holds room. SQLite needs room even to open a database or to delete from it. */
export class DiskReserve {
  readonly #folder: string;
  readonly #path: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#path = join(folder, 'reserve');
  }

  /** Frees the room, and says how many bytes that was. */
  release(): number {
    const bytes = this.#size();
    rmSync(this.#path, { force: true });
    return bytes;
  }

  /** Takes back the `released` bytes, and beyond those never more than half of the disk's free room. Never throws. */
  refill(released = 0): void {
    try {
      const held = this.#size();
      const { bavail, bsize } = statfsSync(this.#folder);
      const wanted = Math.min(RESERVE_BYTES, Math.max(released, (held + bavail * bsize) / 2));
      if (held >= wanted) return;
      // Zeros would take no room on a disk that compresses. With the high bit set, a search for text finds nothing here.
      const block = randomBytes(BLOCK_BYTES).map((byte) => byte | 0x80);
      for (let size = held; size < wanted; size += BLOCK_BYTES) {
        appendFileSync(this.#path, block.subarray(0, wanted - size), { mode: 0o600 });
      }
    } catch {
      // As much as fitted is held.
    }
  }

  #size(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }
}
