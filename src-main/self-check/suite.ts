import type { Client } from '../../src-shared/events.ts';
import type { BlockReason } from '../../src-shared/protocol/results.ts';
import type { Finding } from '../../src-shared/setup.ts';
import type { Door } from '../supervisor/supervisor.ts';
import type { Check } from './checks.ts';
import { Fault, Refusal, Trial, type CheckPage } from './trial.ts';

/** After one of these, going on would be pointless or against the person's word. */
const FINAL: BlockReason[] = ['denied', 'unanswered', 'stopped', 'busy', 'screen-locked', 'no-permission'];

export interface SuiteOptions {
  door: Door;
  client: Client;
  checks: Check[];
  openPage(): Promise<CheckPage>;
  signal: AbortSignal;
}

/** Runs the checks as one ordinary task, and yields a finding for each. */
export async function* runSuite(options: SuiteOptions): AsyncGenerator<Finding> {
  const { door, client, checks, signal } = options;
  const page = await options.openPage();
  const session = door.connect(client);
  let isOver = false;
  try {
    for (const check of checks) {
      const { name } = check;
      if (isOver) {
        yield { name, state: 'not-run' };
        continue;
      }
      try {
        const outcome = (await check.run(new Trial(session, page, signal))) ?? undefined;
        yield typeof outcome === 'object'
          ? { name, state: 'note', detail: outcome.note }
          : { name, state: 'ok', detail: outcome };
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        isOver =
          signal.aborted ||
          check.isNeeded ||
          (error instanceof Refusal && (error.block.handsOff ?? FINAL.includes(error.block.reason)));
        yield { name, state: 'failed', detail: error.message };
      }
    }
  } finally {
    session.end();
    page.close();
  }
}
