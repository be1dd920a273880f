import './home.css';
import { Hand, Plug, ScanEye, ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import icon from '../../assets/icon.svg';
import type { RunSummary } from '../../src-shared/history/record.ts';
import { describeState, namedState } from '../../src-shared/messages/describe.ts';
import { Badge } from '../components/Badge.tsx';
import { Row } from '../components/Row.tsx';
import { Holder, STATE_LOOKS, TaskButtons } from '../components/Tasks.tsx';
import { RunView } from '../history/RunView.tsx';
import { request, useShell } from '../store.ts';
import { AtWork } from './AtWork.tsx';
import { LatestRuns, useLatestRuns } from './LatestRuns.tsx';
import { TryIt } from './TryIt.tsx';

const PROMISES = [
  { name: 'asks', Icon: ShieldCheck },
  { name: 'shows', Icon: ScanEye },
  { name: 'yields', Icon: Hand },
] as const;

export function Home(): ReactNode {
  const { t } = useTranslation();
  const latest = useLatestRuns();
  const hasTasks = useShell(({ status }) => status.tasks.length > 0);
  const [open, setOpen] = useState<RunSummary>();
  if (open)
    return (
      <div className="history">
        <RunView run={open} onBack={() => setOpen(undefined)} />
      </div>
    );
  // The introduction makes room once there is something to show.
  const isNew = !hasTasks && latest.value?.length === 0;
  return (
    <>
      <header className={isNew ? 'welcome' : 'welcome compact'}>
        <img src={icon} alt="" />
        <h1>{t('home.headline')}</h1>
        <p className="muted">{t('home.lead')}</p>
      </header>
      {isNew && (
        <div className="promises">
          {PROMISES.map(({ name, Icon }) => (
            <Row key={name} lead={<Icon />} title={t(`home.${name}.title`)} text={t(`home.${name}.text`)} />
          ))}
        </div>
      )}
      <div className="card" aria-live="polite">
        <Present />
      </div>
      {hasTasks && <AtWork />}
      {latest.value?.length !== 0 && <LatestRuns latest={latest} onOpen={setOpen} />}
      <div className="card" aria-live="polite">
        <TryIt />
        <Row lead={<Badge Icon={Plug} tone="plain" />} title={t('setup.connect.title')} text={t('home.connect')}>
          <button className="button" onClick={() => void request('main:show', 'setup')}>
            {t('home.connectButton')}
          </button>
        </Row>
      </div>
    </>
  );
}

function Present(): ReactNode {
  const { t } = useTranslation();
  const status = useShell((state) => state.status);
  const { Icon, tone } = STATE_LOOKS[namedState(status)];
  return (
    <Row lead={<Badge Icon={Icon} tone={tone} />} title={describeState(t, status)} text={<Holder />}>
      {namedState(status) === 'idle' ? (
        <button className="button" onClick={() => void request('compose:open')}>
          {t('runs.newTask')}
        </button>
      ) : (
        <TaskButtons />
      )}
    </Row>
  );
}
