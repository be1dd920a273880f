import './recording.css';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useGrip } from '../components/use-grip.ts';
import { request, useShell } from '../store.ts';

export function RecordingSign(): ReactNode {
  const { t } = useTranslation();
  const { mac, status } = useShell();
  const { recording, paused } = status;
  const grip = useGrip((corner) => void request('recording:move', corner));
  return (
    <main className={`floating recording-sign ${mac ? 'mac' : ''}`} data-tone={paused ? 'plain' : 'accent'}>
      <span className="lamp" />
      <div {...grip}>
        <h1>{t(paused ? 'recording.sign.paused' : 'recording.sign.title')}</h1>
        <p className="caption one-line">
          {t(recording?.isForShell ? 'recording.sign.forShell' : 'recording.sign.forApp')}
        </p>
      </div>
      <button className="button primary" onClick={() => void request('recording:stop')}>
        {t('recording.stop')}
      </button>
    </main>
  );
}
