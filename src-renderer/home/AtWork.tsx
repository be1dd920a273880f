import { CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TaskInfo } from '../../src-shared/events.ts';
import type { ShellState } from '../../src-shared/ipc.ts';
import { Badge } from '../components/Badge.tsx';
import { STATE_LOOKS } from '../components/Tasks.tsx';
import { request, useShell } from '../store.ts';
import { TaskRow } from './TaskRow.tsx';

const LOOKS = {
  asking: STATE_LOOKS['needs-you'],
  paused: STATE_LOOKS.paused,
  holding: STATE_LOOKS.operating,
  working: { Icon: CircleDot, tone: 'accent' },
};

/** The tasks that have not ended. A child task counts as part of its parent. */
export function AtWork(): ReactNode {
  const { t } = useTranslation();
  const shell = useShell();
  return (
    <section className="home-list">
      <header>
        <h2>{t('home.atWork.title')}</h2>
        <button onClick={() => void request('live:show')}>{t('home.atWork.watch')}</button>
      </header>
      <ul className="card">
        {shell.status.tasks
          .filter(({ parent }) => !parent)
          .map((task) => {
            const state = stateOf(task, shell);
            const look = LOOKS[state];
            return (
              <li key={task.id}>
                <TaskRow
                  task={task}
                  badge={<Badge {...look} />}
                  state={t(`home.atWork.states.${state}`)}
                  tone={look.tone}
                />
              </li>
            );
          })}
      </ul>
    </section>
  );
}

function stateOf({ id }: TaskInfo, { status: { prompt, paused, holder }, run }: ShellState): keyof typeof LOOKS {
  const hasQuestion = run?.id === id && run.question !== undefined;
  if (hasQuestion || prompt?.task.id === id || prompt?.task.parent === id) return 'asking';
  if (paused) return 'paused';
  return holder?.id === id ? 'holding' : 'working';
}
