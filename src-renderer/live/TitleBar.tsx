import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TaskEnding } from '../../src-shared/events.ts';
import { describeState, namedState } from '../../src-shared/messages/describe.ts';
import { STATE_LOOKS } from '../components/Tasks.tsx';
import { useGrip } from '../components/use-grip.ts';
import { request, useShell } from '../store.ts';

export function TitleBar({ ending }: { ending?: TaskEnding }): ReactNode {
  const { t } = useTranslation();
  const status = useShell((state) => state.status);
  const { Icon, tone } = STATE_LOOKS[namedState(status)];
  const grip = useGrip((corner) => void request('live:move', corner));
  return (
    <header data-tone={tone}>
      <div className="grip" {...grip}>
        <Icon />
        <h1 className="one-line" aria-live="polite">
          {ending ? t(`live.ending.${ending}`) : describeState(t, status)}
        </h1>
      </div>
      <button aria-label={t('live.close')} onClick={() => void request('live:close')}>
        <X />
      </button>
    </header>
  );
}
