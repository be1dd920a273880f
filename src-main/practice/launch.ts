import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Language } from '../../src-shared/messages/index.ts';
import { selfCommand } from '../self-command.ts';
import { type CHECK, practiceSwitches, SHOWN, type STAGE } from './flag.ts';

export interface Practice {
  pid: number;
  close(): void;
  /** Resolves once it has gone, and all that it logged has been heard. */
  closed: Promise<unknown>;
}

/**
 * Starts the practice window on the letter in a language, on the self-check's page or on a stage, and resolves once it
 * shows. `onConsole` gets what the page logs.
 */
export async function openPractice(
  home: string,
  page: Language | typeof CHECK | `${typeof STAGE}${string}`,
  onConsole?: (line: string) => void,
): Promise<Practice> {
  const { command, args } = selfCommand();
  const switches = practiceSwitches(page, join(home, 'practice'));
  // On Linux, Chromium offers its accessibility tree only with this variable.
  const env = { ...process.env, ACCESSIBILITY_ENABLED: '1' };
  const child = spawn(command, [...args, ...switches], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  await once(child, 'spawn');
  const lines = createInterface(child.stdout);
  const practice = { pid: child.pid!, close: () => void child.stdin.end(), closed: once(lines, 'close') };
  return new Promise((resolve, reject) => {
    lines
      .on('line', (line) => (line === SHOWN ? resolve(practice) : onConsole?.(line)))
      .on('close', () => reject(new Error('The practice window did not open.')));
  });
}
