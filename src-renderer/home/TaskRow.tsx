import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TaskInfo } from '../../src-shared/events.ts';
import { Quoted } from '../components/Quoted.tsx';

interface Props {
  task: Pick<TaskInfo, 'goal' | 'client'>;
  badge: ReactNode;
  state: string;
  tone: string;
  /** What stands at the row's end. */
  children?: ReactNode;
}

/** A task on Home, at work or ended. It has no blocks, so that it can be the content of a button. */
export function TaskRow({ task: { goal, client }, badge, state, tone, children }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <span className="row" data-tone={tone}>
      {badge}
      <span className="words">
        <span className="sentence">{goal ? <Quoted text={goal} /> : t('history.noGoal')}</span>
        <span className="sentence muted">
          <strong>{state}</strong> · <Quoted text={client.name} />
        </span>
      </span>
      {children}
    </span>
  );
}
