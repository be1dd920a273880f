import './settings.css';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { SaveOutcome } from '../../src-shared/ipc.ts';
import type { Settings } from '../../src-shared/settings.ts';
import { chordLabel } from '../../src-shared/shortcut.ts';
import { Failure } from '../components/Notice.tsx';
import { Row } from '../components/Row.tsx';
import { Segments } from '../components/Segments.tsx';
import { SwitchRow } from '../components/SwitchRow.tsx';
import { Retention } from '../history/Retention.tsx';
import { request, useShell } from '../store.ts';
import { BrainSettings } from './BrainSettings.tsx';
import { BrowserSettings } from './BrowserSettings.tsx';
import { NameList } from './NameList.tsx';
import { RememberedSettings } from './RememberedSettings.tsx';
import { ShortcutRecorder } from './ShortcutRecorder.tsx';

export function SettingsView(): ReactNode {
  const { t } = useTranslation();
  const settings = useShell((state) => state.settings);
  const promptShortcut = useShell((state) => state.promptShortcut && chordLabel(state.promptShortcut, state.mac));
  const [outcome, setOutcome] = useState<SaveOutcome | 'shortcut-unfit'>('saved');
  const change = (changes: Partial<Settings>): void =>
    void request('settings:change', changes).then(setOutcome, () => setOutcome('not-saved'));

  return (
    <>
      <h1>{t('settings.title')}</h1>
      <section>
        <h2>{t('settings.general')}</h2>
        <div className="card">
          <Row title={t('settings.language')}>
            <Segments
              label={t('settings.language')}
              options={{ system: t('settings.system'), en: 'English', ko: '한국어' }}
              value={settings.language}
              onChange={(language) => change({ language })}
            />
          </Row>
          <Row title={t('settings.theme')}>
            <Segments
              label={t('settings.theme')}
              options={{ system: t('settings.system'), light: t('settings.light'), dark: t('settings.dark') }}
              value={settings.theme}
              onChange={(theme) => change({ theme })}
            />
          </Row>
        </div>
      </section>
      <BrainSettings onChange={change} />
      <section>
        <h2>{t('settings.tasks')}</h2>
        <div className="card">
          <SwitchRow
            title={t('settings.liveView')}
            text={t('settings.liveViewHint')}
            on={settings.showLiveView}
            onChange={(showLiveView) => change({ showLiveView })}
          />
          <SwitchRow
            title={t('settings.readBrowserTabs')}
            text={t('settings.readBrowserTabsHint')}
            on={settings.readBrowserTabs}
            onChange={(readBrowserTabs) => change({ readBrowserTabs })}
          />
          <Row title={t('settings.shortcut')} text={t('settings.shortcutHint')}>
            <ShortcutRecorder
              onRecord={(stopShortcut) => (stopShortcut ? change({ stopShortcut }) : setOutcome('shortcut-unfit'))}
            />
          </Row>
          <Row title={t('settings.promptShortcut')} text={t('settings.promptShortcutHint')}>
            {promptShortcut ? (
              <kbd>{promptShortcut}</kbd>
            ) : (
              <span className="muted">{t('settings.noPromptShortcut')}</span>
            )}
          </Row>
        </div>
      </section>
      <RememberedSettings />
      <section>
        <h2>{t('settings.privacy')}</h2>
        <div className="card">
          <NameList
            title={t('settings.privateApps')}
            text={t('settings.privateAppsHint')}
            label={t('settings.appName')}
            names={settings.privateApps}
            parse={(text) => text.trim()}
            onChange={(privateApps) => change({ privateApps })}
          />
        </div>
      </section>
      <BrowserSettings onChange={change} />
      <Retention onChange={change} />
      {outcome !== 'saved' && <Failure>{t(`settings.errors.${outcome}`)}</Failure>}
    </>
  );
}
