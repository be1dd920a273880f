import { writeFileSync } from 'atomically';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { MAX_SCHEDULES, scheduleSchema, type Schedule } from '../../../src-shared/schedules.ts';

const VERSION = 1;

const fileSchema = z.strictObject({
  version: z.literal(VERSION, 'this Chaperone reads version 1 only'),
  schedules: z.array(scheduleSchema).max(MAX_SCHEDULES),
});

/** The schedules, in `schedules.json`. Nothing in it is trusted until its seal has been checked. */
export class ScheduleFile {
  readonly path: string;

  constructor(home: string) {
    this.path = join(home, 'schedules.json');
  }

  /** Throws if the file is broken or of another version. */
  read(): Schedule[] {
    if (!existsSync(this.path)) return [];
    const parsed = fileSchema.safeParse(JSON.parse(new TextDecoder().decode(readFileSync(this.path))));
    if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
    return parsed.data.schedules;
  }

  /** The old file stays whole until the new one is. */
  write(schedules: Schedule[]): void {
    writeFileSync(this.path, JSON.stringify({ version: VERSION, schedules }, null, 2), { mode: 0o600 });
  }
}
