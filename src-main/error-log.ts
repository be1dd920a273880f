import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import { plainText } from '../src-shared/plain-text.ts';
import { redact } from '../src-shared/redact.ts';

const FILE_BYTES = 256_000;
const ENTRY_LENGTH = 8_000;

/** A menu-bar app has no terminal, so what it says on `output.error` also goes to `errors.log` in the home folder. */
export function copyErrorsToFile(output: Pick<Console, 'error'>, home: string): void {
  const path = join(home, 'errors.log');
  const print = output.error.bind(output);
  output.error = (...values: unknown[]) => {
    print(...values);
    const entry = `${new Date().toISOString()} ${plainText(redact(format(...values)).slice(0, ENTRY_LENGTH))}\n`;
    try {
      const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
      if (size + Buffer.byteLength(entry) > FILE_BYTES) renameSync(path, join(home, 'errors.old.log'));
      appendFileSync(path, entry, { mode: 0o600 });
    } catch {
      // A full disk must not turn one fault into two.
    }
  };
}
