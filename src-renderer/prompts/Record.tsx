import { CircleDot, HardDrive, Lock, MousePointerClick, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Prompt } from '../../src-shared/events.ts';
import { Heading } from './parts.tsx';

export function Record({ task }: Prompt): ReactNode {
  const { t } = useTranslation();
  const who = task.client.kind === 'app' ? 'app' : 'shell';
  return (
    <>
      <Heading Icon={CircleDot} tone="accent" title={t(`recording.prompt.title.${who}`)} />
      <ul className="facts">
        <li>
          <MousePointerClick />
          {t('recording.prompt.what')}
        </li>
        <li>
          {who === 'app' ? <HardDrive /> : <SquareTerminal />}
          <strong>{t(`recording.prompt.goesTo.${who}`)}</strong>
        </li>
        <li>
          <Lock />
          {t('recording.prompt.never')}
        </li>
      </ul>
    </>
  );
}
