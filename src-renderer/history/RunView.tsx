import './run.css';
import { ChevronLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ExportRequest, RunSummary } from '../../src-shared/history/record.ts';
import type { Story } from '../../src-shared/history/story.ts';
import { OUTCOME_TONES, type Words } from '../../src-shared/history/words.ts';
import { AskFirst } from '../components/AskFirst.tsx';
import { Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { InFull, Quoted } from '../components/Quoted.tsx';
import { Segments } from '../components/Segments.tsx';
import { useEscape } from '../components/use-escape.ts';
import { useLoaded } from '../components/use-loaded.ts';
import { request } from '../store.ts';
import { useRevision, useWords } from './hooks.ts';
import { Facts, OutcomeBadge } from './parts.tsx';
import { Receipt } from './Receipt.tsx';
import { RunTimeline } from './RunTimeline.tsx';

interface Props {
  /** The run's summary from the list. */
  run: RunSummary;
  onBack(this: void): void;
}

export function RunView({ run: { id, outcome }, onBack }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const revision = useRevision();
  const loaded = useLoaded(outcome === 'running' ? `${id} ${revision}` : id, () => request('history:story', id));
  const story = loaded.value;
  const [tab, setTab] = useState<'timeline' | 'receipt'>('timeline');
  const [asking, setAsking] = useState(false);
  const [note, setNote] = useState<'export.saved' | 'export.failed' | 'delete.failed' | 'recipe.failed'>();

  useEscape(onBack);

  const save = (format: ExportRequest['format']): void =>
    void request('history:export', { id, format }).then(
      (saved) => setNote(saved ? 'export.saved' : undefined),
      () => setNote('export.failed'),
    );
  const isUnfinished = !story || story.run.outcome === 'running';

  return (
    <article className="run">
      <div className="toolbar">
        <button className="back" onClick={onBack}>
          <ChevronLeft />
          {t('history.runs')}
        </button>
        <output className="muted">{note === 'export.saved' && t('history.export.saved')}</output>
        <button
          className="button"
          disabled={isUnfinished || story.run.steps === 0}
          onClick={() => void request('recipes:save', id).catch(() => setNote('recipe.failed'))}
        >
          {t('history.recipe.button')}
        </button>
        {(['html', 'json'] as const).map((format) => (
          <button key={format} className="button" disabled={isUnfinished} onClick={() => save(format)}>
            {t(`history.export.${format}`)}
          </button>
        ))}
        <button className="button" data-tone="danger" disabled={isUnfinished} onClick={() => setAsking(true)}>
          {t('history.delete.button')}…
        </button>
      </div>
      {note && note !== 'export.saved' && <Notice>{t(`history.${note}`)}</Notice>}
      {asking && (
        <AskFirst
          question={t('history.delete.ask')}
          yes={t('history.delete.button')}
          onYes={() => void request('history:delete', id).then(onBack, () => setNote('delete.failed'))}
          onCancel={() => setAsking(false)}
        />
      )}
      {story ? (
        <>
          <Summary story={story} words={words} />
          <div className="panes">
            <Segments
              label={t('history.title')}
              options={{ timeline: t('history.timeline'), receipt: t('history.receipt.title') }}
              value={tab}
              onChange={setTab}
            />
            {tab === 'timeline' ? <RunTimeline story={story} words={words} /> : <Receipt story={story} words={words} />}
          </div>
        </>
      ) : (
        <Pending {...loaded} />
      )}
    </article>
  );
}

function Summary({ story, words }: { story: Story; words: Words }): ReactNode {
  const { t } = words;
  const { run } = story;
  const times = words.times(story);
  const report = [...words.report(story), ...words.outputs(story)];
  return (
    <header className="summary card">
      <div className="outcome" data-tone={OUTCOME_TONES[run.outcome]}>
        <OutcomeBadge outcome={run.outcome} />
        <div>
          <p>
            <strong>{t(`history.outcomes.${run.outcome}`)}</strong>{' '}
            <span className="muted">{words.meaning(story)}</span>
          </p>
          <h1>{run.goal ? <InFull text={run.goal} /> : t('history.noGoal')}</h1>
          <p className="sentence muted">
            <Quoted text={run.client.name} /> · {words.date(run.startedAt)} ·{' '}
            {t('history.stepCount', { count: run.steps })}
          </p>
        </div>
      </div>
      {report.length > 0 && (
        <div className="report" tabIndex={0}>
          <Facts facts={report} />
        </div>
      )}
      {!story.missed && (
        <div className="spent">
          <div className="time-bar" aria-hidden>
            {times.map(({ part, ms }) => ms > 0 && <span key={part} data-part={part} style={{ flexGrow: ms }} />)}
          </div>
          <ul aria-label={t('history.time.title')}>
            {times.map(({ part, label, text }) => (
              <li key={part} data-part={part}>
                {label} <strong>{text}</strong>
              </li>
            ))}
          </ul>
          <div className="usage muted">
            {words.usage(story).map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
        </div>
      )}
    </header>
  );
}
