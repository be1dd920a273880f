import type { ReactNode } from 'react';
import type { RunSummary } from '../../src-shared/history/record.ts';
import { OUTCOME_TONES } from '../../src-shared/history/words.ts';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import { Pending } from '../components/Pending.tsx';
import { useLoaded, type Loaded } from '../components/use-loaded.ts';
import { useRevision, useWords } from '../history/hooks.ts';
import { OutcomeBadge } from '../history/parts.tsx';
import { request, useShell } from '../store.ts';
import { TaskRow } from './TaskRow.tsx';

const MOST = 4;

/** The runs that began last, of those that have ended. */
export function useLatestRuns(): Loaded<RunSummary[]> {
  // A task that ends moves here at once, without waiting for the history to say that it has changed.
  const tasks = useShell(({ status }) => status.tasks.length);
  return useLoaded(`${useRevision()} ${tasks}`, async () => {
    const { runs } = await request('history:list', { limit: MOST + LIMITS.tasks });
    return runs.filter(({ outcome }) => outcome !== 'running').slice(0, MOST);
  });
}

interface Props {
  latest: Loaded<RunSummary[]>;
  onOpen(this: void, run: RunSummary): void;
}

export function LatestRuns({ latest, onOpen }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const rowOf = (run: RunSummary): ReactNode => (
    <TaskRow
      task={run}
      badge={<OutcomeBadge outcome={run.outcome} />}
      state={t(`history.outcomes.${run.outcome}`)}
      tone={OUTCOME_TONES[run.outcome]}
    >
      <time className="muted">{words.date(run.startedAt)}</time>
    </TaskRow>
  );
  return (
    <section className="home-list">
      <header>
        <h2>{t('home.latest.title')}</h2>
        <button onClick={() => void request('main:show', 'history')}>{t('home.latest.all')}</button>
      </header>
      {latest.value ? (
        <ul className="card">
          {latest.value.map((run) => (
            <li key={run.id}>
              <button onClick={() => onOpen(run)}>{rowOf(run)}</button>
            </li>
          ))}
        </ul>
      ) : (
        <div className="card">
          <Pending {...latest} />
        </div>
      )}
    </section>
  );
}
