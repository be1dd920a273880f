import { InvalidArgumentError, Option } from 'commander';

const MINUTE_MS = 60_000;

/** The MCP clients that give up on a call after a minute whatever its progress, by the names that they give themselves. */
const GIVE_UP_AFTER_A_MINUTE = ['claude-ai'];

/** A cancel this near to a minute is taken for the client's timeout, which is the MCP SDK's default. */
const NEAR_MS = 3_000;

/** The rest of a client's time is left for a slow start and the way back. */
const SHARE = 0.75;

const SECONDS = { least: 5, most: 3_600 };

export const timeoutOption = (): Option =>
  new Option('--timeout <seconds>', 'when the caller gives up on a call; it gets "waiting" before then').argParser(
    (text) => {
      const seconds = Number(text);
      if (seconds >= SECONDS.least && seconds <= SECONDS.most) return seconds;
      throw new InvalidArgumentError(`Give ${SECONDS.least} to ${SECONDS.most} seconds.`);
    },
  );

/** When a client gives up on a call: as `--timeout` says, as its name tells, or as it has been seen to. */
export class ClientTimeout {
  #ms: number | undefined;

  constructor(seconds?: number) {
    this.#ms = seconds && seconds * 1000;
  }

  noteName(name: string): void {
    if (GIVE_UP_AFTER_A_MINUTE.includes(name)) this.#ms ??= MINUTE_MS;
  }

  noteCancel(afterMs: number): void {
    if (Math.abs(afterMs - MINUTE_MS) <= NEAR_MS) this.#ms ??= MINUTE_MS;
  }

  /** How long the app may take over a call that was made `elapsedMs` ago. Undefined for a client that waits. */
  patienceMs(elapsedMs: number): number | undefined {
    return this.#ms && Math.max(0, Math.round(this.#ms * SHARE - elapsedMs));
  }
}
