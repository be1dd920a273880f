// The state of the tasks and the controls over them, as the live view and Home both show them.
import { CirclePause, Eye, MessageSquareWarning, MousePointer2, Pause, Play, Shield, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request, useShell } from '../store.ts';
import { InQuotes, Sentence } from './Quoted.tsx';

export const STATE_LOOKS = {
  idle: { Icon: Shield, tone: 'plain' },
  viewing: { Icon: Eye, tone: 'accent' },
  operating: { Icon: MousePointer2, tone: 'accent' },
  'needs-you': { Icon: MessageSquareWarning, tone: 'warning' },
  paused: { Icon: CirclePause, tone: 'warning' },
};

export function Holder(): ReactNode {
  const name = useShell(({ status }) => (status.paused ? undefined : status.holder?.client.name));
  if (name === undefined) return <Sentence message="common.noHolder" />;
  return <Sentence message="common.holder" value={<InQuotes text={name} />} />;
}

export function TaskButtons(): ReactNode {
  const { t } = useTranslation();
  const { paused, tasks } = useShell(({ status }) => status);
  const idle = tasks.length === 0;
  return (
    <>
      <button className="button" disabled={idle && !paused} onClick={() => void request('tasks:pause', !paused)}>
        {paused ? <Play fill="currentColor" /> : <Pause fill="currentColor" />}
        {t(paused ? 'common.resume' : 'common.pause')}
      </button>
      <button className="button" disabled={idle} onClick={() => void request('tasks:stop')}>
        <Square fill="currentColor" />
        {t('common.stop')}
      </button>
    </>
  );
}
