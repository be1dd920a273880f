import './main.css';
import { CalendarClock, History, House, ListVideo, Settings, Wrench, type LucideIcon } from 'lucide-react';
import { useLayoutEffect, type ComponentType, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Section } from '../../src-shared/ipc.ts';
import { describeProblems } from '../../src-shared/messages/describe.ts';
import { Notice } from '../components/Notice.tsx';
import { HistoryView } from '../history/HistoryView.tsx';
import { Home } from '../home/Home.tsx';
import { RecipesView } from '../recipes/RecipesView.tsx';
import { SchedulesView } from '../schedules/SchedulesView.tsx';
import { SettingsView } from '../settings/SettingsView.tsx';
import { SetupView } from '../setup/SetupView.tsx';
import { request, useShell } from '../store.ts';
import { SettingsFaultNotice } from './SettingsFaultNotice.tsx';

const SECTIONS: Record<Section, { Icon: LucideIcon; Screen: ComponentType }> = {
  home: { Icon: House, Screen: Home },
  history: { Icon: History, Screen: HistoryView },
  recipes: { Icon: ListVideo, Screen: RecipesView },
  schedules: { Icon: CalendarClock, Screen: SchedulesView },
  setup: { Icon: Wrench, Screen: SetupView },
  settings: { Icon: Settings, Screen: SettingsView },
};

const NAMES = Object.keys(SECTIONS) as Section[];

/** Command or Control with a digit opens that section, and with a comma Settings. The key's place counts, in any layout. */
function useSectionKeys(mac: boolean): void {
  useLayoutEffect(() => {
    function open({ code, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): void {
      const section = code === 'Comma' ? 'settings' : NAMES.find((_, index) => code === `Digit${index + 1}`);
      const isChord = metaKey === mac && ctrlKey !== mac && !altKey && !shiftKey;
      if (section && isChord) void request('main:show', section);
    }
    addEventListener('keydown', open);
    return () => removeEventListener('keydown', open);
  }, [mac]);
}

export function MainView(): ReactNode {
  const { t } = useTranslation();
  const state = useShell();
  const { Screen } = SECTIONS[state.section];
  useSectionKeys(state.mac);
  return (
    <div className={`main-window ${state.mac ? 'mac' : ''}`}>
      <nav>
        {NAMES.map((section) => {
          const { Icon } = SECTIONS[section];
          return (
            <button
              key={section}
              aria-current={section === state.section && 'page'}
              onClick={() => void request('main:show', section)}
            >
              <Icon />
              {t(`${section}.title`)}
            </button>
          );
        })}
      </nav>
      <main key={state.section}>
        <div className="screen">
          {state.brokenSettings && <SettingsFaultNotice {...state.brokenSettings} />}
          {describeProblems(t, state).map((problem) => (
            <Notice key={problem}>{problem}</Notice>
          ))}
          <Screen />
        </div>
      </main>
    </div>
  );
}
