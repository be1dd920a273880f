import './setup.css';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CLIENTS, isBlocking, type ClientName, type SetupState } from '../../src-shared/setup.ts';
import { Failure, Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { Row } from '../components/Row.tsx';
import { Segments } from '../components/Segments.tsx';
import { SwitchRow } from '../components/SwitchRow.tsx';
import { TryIt } from '../home/TryIt.tsx';
import { request } from '../store.ts';
import { Needs } from './Needs.tsx';
import { Snippet } from './Snippet.tsx';
import { useSetup, type Act } from './use-setup.ts';

type Props = SetupState & { act: Act };

const CLIENT_LABELS = Object.fromEntries(CLIENTS.map((name) => [name, name])) as Record<ClientName, string>;

export function SetupView(): ReactNode {
  const { t } = useTranslation();
  const { loaded, failure, act } = useSetup();
  const state = loaded.value;
  return (
    <>
      <header>
        <h1>{t('setup.title')}</h1>
        <p className="muted">{t('setup.lead')}</p>
      </header>
      {state ? (
        <>
          <Needs needs={state.needs} listedAs={state.listedAs} act={act} />
          {!state.needs.some(isBlocking) && (
            <div className="card">
              <TryIt />
            </div>
          )}
          <Clients {...state} act={act} />
          <section>
            <h2>{t('setup.more')}</h2>
            <div className="card">
              {(!state.mustMove || state.login !== 'off') && <Login {...state} act={act} />}
              {!state.mustMove && <CommandLine {...state} act={act} />}
              {!state.mustMove && <Skill {...state} act={act} />}
              <SelfCheck {...state} act={act} />
            </div>
          </section>
        </>
      ) : (
        <div className="card">
          <Pending {...loaded} />
        </div>
      )}
      {failure && <Failure>{t('setup.failed', { why: failure })}</Failure>}
    </>
  );
}

function Clients({ clients, mustMove, act }: Props): ReactNode {
  const { t } = useTranslation();
  const [client, setClient] = useState<ClientName>(CLIENTS[0]);
  const { text, file, openedBy } = clients[client];
  const hint = t(`setup.connect.${openedBy ? 'openedBy' : file ? 'file' : 'command'}`, { file, client, openedBy });
  return (
    <section>
      <h2>{t('setup.connect.title')}</h2>
      {mustMove ? (
        <Notice>{t('setup.connect.mustMove')}</Notice>
      ) : (
        <div className="card clients">
          <Segments label={t('setup.connect.title')} options={CLIENT_LABELS} value={client} onChange={setClient} />
          <Snippet hint={hint} text={text} act={act} />
        </div>
      )}
    </section>
  );
}

function Login({ login, act }: Props): ReactNode {
  const { t } = useTranslation();
  const title = t('setup.login.title');
  if (login === 'unavailable') return <Row title={title} text={t('setup.login.unavailable')} />;
  const text = t(login === 'needs-approval' ? 'setup.login.needs-approval' : 'setup.login.text');
  return <SwitchRow title={title} text={text} on={login !== 'off'} onChange={(on) => act({ type: 'login', on })} />;
}

function CommandLine({ commandLine: { state, path, pathLine }, act }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Row title={t('setup.commandLine.title')} text={t(`setup.commandLine.${state}`, { path })}>
        {state === 'absent' && (
          <button className="button" onClick={() => act({ type: 'install' })}>
            {t('setup.commandLine.install')}
          </button>
        )}
      </Row>
      {state === 'installed' && pathLine && (
        <Snippet hint={t('setup.commandLine.notOnPath')} text={pathLine} act={act} />
      )}
    </>
  );
}

function Skill({ skill: { state, paths }, act }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <Row title={t('setup.skill.title')} text={t(`setup.skill.${state}`, { paths: paths.join(', ') })}>
      {state === 'absent' && (
        <button className="button" onClick={() => act({ type: 'install-skill' })}>
          {t('setup.skill.install')}
        </button>
      )}
    </Row>
  );
}

function SelfCheck({ selfCheck, act }: Props): ReactNode {
  const { t } = useTranslation();
  const isRunning = selfCheck === 'running';
  const outcome = isRunning ? undefined : selfCheck;
  const text = isRunning ? 'running' : !outcome ? 'text' : outcome.passed ? 'passed' : 'failed';
  return (
    <>
      <Row title={t('setup.selfCheck.title')} text={t(`setup.selfCheck.${text}`)}>
        <button className="button" disabled={isRunning} onClick={() => void request('setup:self-check')}>
          {t('setup.selfCheck.run')}
        </button>
      </Row>
      {outcome && <Snippet hint={t('setup.selfCheck.report')} text={outcome.report} act={act} />}
    </>
  );
}
