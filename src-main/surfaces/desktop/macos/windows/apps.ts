import { z } from 'zod';
import { appName } from '../app-name.ts';
import { runCommand } from '../command.ts';
import type { Listed } from '../screen.ts';

// What active-win's `openWindows` passes with both permission options false. That function itself has no timeout.
const ARGUMENTS = ['--no-accessibility-permission', '--no-screen-recording-permission', '--open-windows-list'];
const TIMEOUT_MS = 1_500;
const RETRY_MS = 60_000;
/** active-win leaves out windows with a shorter side. */
export const SMALLEST_SIDE = 50;

const owner = z.object({ processId: z.number(), bundleId: z.string(), path: z.string() });
const output = z.array(z.object({ owner })).nullable();

export interface App {
  name: string;
  bundleId?: string;
}

/** The process's name is part of the key, because macOS uses a pid again. */
const keyOf = (window: Listed): string => `${window.pid} ${window.owner}`;

/** Which app each window belongs to. active-win starts a program to say so, so it is asked once for each new process. */
export class Apps {
  /** Why active-win could not be used the last time. */
  failure?: string;
  readonly #program: string;
  readonly #known = new Map<string, App & { until: number }>();

  constructor(program: string) {
    this.#program = program;
  }

  /** The name is the bundle's, which is the same in every language and is what `openApp` takes. */
  of(window: Listed): App {
    return this.#known.get(keyOf(window)) ?? { name: window.owner };
  }

  async learn(windows: Listed[]): Promise<void> {
    const unknown = windows
      .filter(({ alpha, bounds }) => alpha > 0 && Math.min(bounds.width, bounds.height) >= SMALLEST_SIDE)
      .filter((window) => (this.#known.get(keyOf(window))?.until ?? 0) <= performance.now());
    if (unknown.length === 0) return;
    const owners = await this.#owners();
    for (const window of unknown) {
      const found = owners.find(({ processId, path }) => processId === window.pid && path);
      this.#known.set(
        keyOf(window),
        found
          ? { name: appName(found.path), bundleId: found.bundleId, until: Infinity }
          : { name: window.owner, until: performance.now() + RETRY_MS },
      );
    }
  }

  async #owners(): Promise<z.infer<typeof owner>[]> {
    try {
      const windows = output.parse(JSON.parse(await runCommand(this.#program, ARGUMENTS, TIMEOUT_MS)));
      this.failure = undefined;
      return (windows ?? []).map((window) => window.owner);
    } catch (error) {
      this.failure = `Some apps go by their process's name, because active-win could not be used (${(error as Error).message}).`;
      return [];
    }
  }
}
