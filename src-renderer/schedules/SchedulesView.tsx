import '../recipes/recipes.css';
import { CalendarClock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { ScheduleView } from '../../src-shared/schedules.ts';
import { AskFirst } from '../components/AskFirst.tsx';
import { Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { Row } from '../components/Row.tsx';
import { useLoaded } from '../components/use-loaded.ts';
import { request, useShell } from '../store.ts';
import { Approval } from './Approval.tsx';
import { NewSchedule } from './NewSchedule.tsx';
import { NextTimes } from './NextTimes.tsx';

export function SchedulesView(): ReactNode {
  const { t } = useTranslation();
  const revision = useShell((state) => state.schedulesRevision);
  const loaded = useLoaded(String(revision), () => request('schedules:list'));
  const { schedules, problem } = loaded.value ?? {};
  const [adding, setAdding] = useState(false);
  const [reviewing, setReviewing] = useState<string>();
  const reviewed = schedules?.find(({ id }) => id === reviewing);

  function review(id: string): void {
    setAdding(false);
    setReviewing(id);
  }

  function body(): ReactNode {
    if (problem) {
      return (
        <Notice>
          {t('schedules.broken')}
          <p className="muted">{problem}</p>
        </Notice>
      );
    }
    if (reviewed) return <Approval key={reviewed.id} schedule={reviewed} onClose={() => setReviewing(undefined)} />;
    if (adding) return <NewSchedule onProposed={review} onClose={() => setAdding(false)} />;
    return (
      <div className="card listing">
        {schedules?.map((schedule) => (
          <Listed key={schedule.id} schedule={schedule} onReview={() => setReviewing(schedule.id)} />
        )) ?? <Pending {...loaded} />}
        {schedules?.length === 0 && (
          <p className="empty">
            <CalendarClock />
            {t('schedules.empty')}
          </p>
        )}
      </div>
    );
  }

  return (
    <>
      <header className="screen-head">
        <div>
          <h1>{t('schedules.title')}</h1>
          <p className="muted">{t('schedules.lead')}</p>
        </div>
        <button className="button" disabled={adding || !!reviewed || !!problem} onClick={() => setAdding(true)}>
          {t('schedules.add')}
        </button>
      </header>
      {body()}
    </>
  );
}

function Listed({ schedule, onReview }: { schedule: ScheduleView; onReview(this: void): void }): ReactNode {
  const { t } = useTranslation();
  const { id, name, state, terms } = schedule;
  const [asking, setAsking] = useState(false);
  const [failed, setFailed] = useState(false);
  const granted = `${t(`schedules.grants.${terms.grant}`)} · ${terms.apps?.join(', ') ?? t('schedules.allApps')}`;
  const text = (
    <>
      <span className="detail" data-tone={state === 'approved' ? 'good' : 'warning'}>
        {state === 'approved' ? granted : t(`schedules.states.${state}`)}
      </span>
      <NextTimes {...schedule} />
    </>
  );
  return (
    <div className="fields">
      <Row title={plainLine(name, 200)} text={text}>
        <button className={state === 'approved' ? 'button' : 'button primary'} onClick={onReview}>
          {t('schedules.review')}
        </button>
        <button className="button" onClick={() => setAsking(true)}>
          {t('schedules.remove')}…
        </button>
      </Row>
      {failed && <Notice>{t('schedules.failed')}</Notice>}
      {asking && (
        <AskFirst
          question={t('schedules.removeAsk')}
          yes={t('schedules.remove')}
          onYes={() => void request('schedules:remove', id).catch(() => setFailed(true))}
          onCancel={() => setAsking(false)}
        />
      )}
    </div>
  );
}
