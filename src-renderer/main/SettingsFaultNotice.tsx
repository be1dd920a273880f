import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeSettingsFault } from '../../src-shared/messages/describe.ts';
import type { BrokenSettings } from '../../src-shared/settings.ts';
import { Notice } from '../components/Notice.tsx';
import { useArmed } from '../components/use-armed.ts';
import { request, useShell } from '../store.ts';

/** Says why no agent can see or do anything, and has the only button that lets them go on without a mended file. */
export function SettingsFaultNotice({ fault, path }: BrokenSettings): ReactNode {
  const { t } = useTranslation();
  const apps = useShell((state) => state.settings.privateApps.join(', '));
  const armed = useArmed(true);
  const [failed, setFailed] = useState(false);
  const replace = (): void => void request('settings:replace').then((outcome) => setFailed(outcome !== 'saved'));
  return (
    <Notice>
      <div className="settings-fault">
        <p>{describeSettingsFault(t, fault)}</p>
        <p>{t('settings.fault.mend', { path })}</p>
        <p>
          {t('settings.fault.orReplace')}{' '}
          <strong>{apps ? t('settings.fault.stillPrivate', { apps }) : t('settings.fault.nonePrivate')}</strong>
        </p>
        <button {...armed(replace)}>{t('settings.fault.replace')}</button>
        {failed && <p>{t('settings.errors.not-saved')}</p>}
      </div>
    </Notice>
  );
}
