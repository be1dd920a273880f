// The calls to macOS are tried in another process first, so that one that hangs or crashes is named, and the app lives on.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { PROBE, type ProbeLine } from '../../src-shared/probes.ts';
import type { Finding } from '../../src-shared/setup.ts';

const SILENCE_MS = 15_000;

/** Yields a finding for each probe, and goes on after one that ended its process. True if none did. */
export async function* runProbes(
  app: { command: string; args: string[] },
  signal: AbortSignal,
  silenceMs = SILENCE_MS,
): AsyncGenerator<Finding, boolean> {
  for (let skipped = 0; ;) {
    const child = spawn(app.command, [...app.args, PROBE, String(skipped)], { stdio: ['ignore', 'pipe', 'ignore'] });
    const kill = (): void => void child.kill('SIGKILL');
    const ended = new Promise<string>((resolve) =>
      child.on('error', ({ message }) => resolve(message)).on('close', (code, by) => resolve(by ?? `status ${code}`)),
    );
    const silence = setTimeout(kill, silenceMs);
    signal.addEventListener('abort', kill);
    let open: { probe: string; index: number; call?: string } | undefined;
    let hasBegun = false;
    try {
      for await (const text of createInterface(child.stdout)) {
        if (!text.startsWith('{')) continue;
        const line = JSON.parse(text) as ProbeLine;
        hasBegun = true;
        silence.refresh();
        open = 'finding' in line ? undefined : ({ ...open, ...line } as typeof open);
        if ('finding' in line) yield { ...line.finding, name: `macOS: ${line.finding.name}` };
      }
      const how = await ended;
      signal.throwIfAborted();
      if (!open && (hasBegun || how === 'status 0')) return skipped === 0;
      const what = child.killed ? `did not return within ${silenceMs / 1000} s` : `ended the process (${how})`;
      yield { name: `macOS: ${open?.probe ?? 'Starting'}`, state: 'failed', detail: `${open?.call ?? 'it'} ${what}` };
      if (!open) return false;
      skipped = open.index + 1;
    } finally {
      clearTimeout(silence);
      signal.removeEventListener('abort', kill);
      kill();
    }
  }
}
