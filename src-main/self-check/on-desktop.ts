import { join } from 'node:path';
import { parseHeard, type Heard } from '../../src-shared/check-page.ts';
import { CHECK } from '../practice/flag.ts';
import { openPractice } from '../practice/launch.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import type { CheckPage } from './trial.ts';

/** Opens the check page in the practice window. */
export async function openOnDesktop(home: string, rehearse: Supervisor['rehearse']): Promise<CheckPage> {
  const heard: Heard[] = [];
  const window = await openPractice(home, CHECK, (line) => {
    const told = parseHeard(line);
    if (told) heard.push(told);
  });
  return {
    on: 'desktop',
    heard,
    record: (perform) => rehearse(window.pid, perform),
    cover: () => openPractice(join(home, 'practice'), 'en'),
    close: () => window.close(),
  };
}
