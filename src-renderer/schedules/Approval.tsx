import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeDestination } from '../../src-shared/messages/describe-run.ts';
import { plainText } from '../../src-shared/plain-text.ts';
import { BRAINS, type BrainName } from '../../src-shared/runs.ts';
import { termsSchema, type Review, type ScheduleView } from '../../src-shared/schedules.ts';
import { focusFirst } from '../components/focus-first.ts';
import { Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { Row } from '../components/Row.tsx';
import { Segments } from '../components/Segments.tsx';
import { useArmed } from '../components/use-armed.ts';
import { useEscape } from '../components/use-escape.ts';
import { useLoaded } from '../components/use-loaded.ts';
import { brainNames } from '../settings/BrainSettings.tsx';
import { request } from '../store.ts';
import { NextTimes } from './NextTimes.tsx';

interface Props {
  schedule: ScheduleView;
  onClose(this: void): void;
}

/** What the person approves here is the grant. It is no form, so Return approves nothing. */
export function Approval({ schedule, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const { id, kind, state } = schedule;
  const loaded = useLoaded(id, () => request('schedules:review', id));
  const review = loaded.value;
  const armed = useArmed(review !== undefined);
  const [terms, setTerms] = useState(schedule.terms);
  const asked = useLoaded(`${kind} ${terms.brain}`, async () =>
    kind === 'goal' ? request('brain:destination', terms.brain) : undefined,
  );
  const destination = asked.loading ? undefined : asked.value;
  const [refusal, setRefusal] = useState<'notNow' | 'failed'>();
  useEscape(onClose);
  if (!review) return <Pending {...loaded} />;

  const isValid = termsSchema.safeParse(terms).success;
  const approving = armed(
    () =>
      void request('schedules:approve', { id, terms: { ...terms, recipient: destination?.recipient } }).then(
        (approved) => (approved ? onClose() : setRefusal('notNow')),
        () => setRefusal('failed'),
      ),
  );
  const setApps = (names: string): void => {
    const apps = names.split(',').filter((name) => name.trim() !== '');
    setTerms({ ...terms, apps: apps.length > 0 ? apps : undefined });
  };

  return (
    <section className="card fields" ref={focusFirst}>
      <h2>{t('schedules.approveTitle')}</h2>
      {state === 'unsealed' && <Notice>{t('schedules.unsealed')}</Notice>}
      <pre>{plainText(inFull(review.what))}</pre>
      <p className="muted">
        <NextTimes {...schedule} />
      </p>
      <Row title={t('schedules.grant')}>
        <Segments
          label={t('schedules.grant')}
          options={t('schedules.grants', { returnObjects: true })}
          value={terms.grant}
          onChange={(grant) => setTerms({ ...terms, grant })}
        />
      </Row>
      <Row title={t('schedules.apps')} text={t('schedules.appsHint')}>
        <input
          className="field"
          aria-label={t('schedules.apps')}
          placeholder={t('schedules.allApps')}
          defaultValue={schedule.terms.apps?.join(', ')}
          onChange={({ target }) => setApps(target.value)}
        />
      </Row>
      {kind === 'goal' && (
        <>
          <Row
            title={t('schedules.brain')}
            text={
              destination &&
              (destination.recipient ? describeDestination(t, destination) : t('runs.problems.no-server'))
            }
          >
            <select
              className="field"
              aria-label={t('schedules.brain')}
              value={terms.brain}
              onChange={({ target }) => setTerms({ ...terms, brain: target.value as BrainName })}
            >
              {BRAINS.map((brain) => (
                <option key={brain} value={brain}>
                  {brainNames(t)[brain]}
                </option>
              ))}
            </select>
          </Row>
          {(['maxSteps', 'maxUsd'] as const).map((cap) => (
            <Row key={cap} title={t(`schedules.${cap}`)}>
              <input
                className="field"
                type="number"
                step="any"
                aria-label={t(`schedules.${cap}`)}
                defaultValue={schedule.terms[cap]}
                onChange={({ target }) => setTerms({ ...terms, [cap]: target.valueAsNumber })}
              />
            </Row>
          ))}
        </>
      )}
      {!isValid && <Notice>{t('schedules.badTerms')}</Notice>}
      <p className="muted">{t('schedules.promise')}</p>
      {!review.lasts && <Notice>{t('schedules.noKeychain')}</Notice>}
      {refusal && <Notice>{t(`schedules.${refusal}`)}</Notice>}
      <footer>
        <button className="button" onClick={onClose}>
          {t(state === 'approved' ? 'common.cancel' : 'schedules.later')}
        </button>
        <button
          {...approving}
          disabled={approving.disabled || !isValid || (kind === 'goal' && !destination?.recipient)}
          data-tone="accent"
        >
          {t('schedules.approve')}
        </button>
      </footer>
    </section>
  );
}

function inFull(what: Review['what']): string {
  if ('goal' in what) return what.goal;
  return [
    ...Object.entries(what.values).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
    what.source,
  ].join('\n');
}
