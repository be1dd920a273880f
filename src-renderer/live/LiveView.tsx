import './live.css';
import { ChevronRight, ScanEye } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeRecordProblem } from '../../src-shared/messages/describe.ts';
import type { CallView, Timeline } from '../../src-shared/timeline.ts';
import { BlockNotice, Notice } from '../components/Notice.tsx';
import { InQuotes, Sentence } from '../components/Quoted.tsx';
import { StepList } from '../components/StepList.tsx';
import { Holder, TaskButtons } from '../components/Tasks.tsx';
import { request, useShell, useTimelines } from '../store.ts';
import { Pictures } from './Pictures.tsx';
import { RunPanel } from './RunPanel.tsx';
import { shownTask, type Shown } from './shown-task.ts';
import { TitleBar } from './TitleBar.tsx';

export function LiveView(): ReactNode {
  const { t } = useTranslation();
  const { status, mac } = useShell();
  const [shown, setShown] = useState<Shown>({});
  const timeline = shownTask(useTimelines(), status.holder, shown);
  const taskId = timeline?.task.id;
  if (taskId !== shown.taskId && !shown.isPicked) setShown({ taskId });
  // They are listed from the next one on, so that each press of their button leads to another.
  const place = status.tasks.findIndex(({ id }) => id === taskId);
  const others = [...status.tasks.slice(place + 1), ...status.tasks.slice(0, Math.max(0, place))];
  if (shown.isPicked && !status.tasks.some(({ id }) => id === shown.taskId)) setShown({});
  return (
    <main className={`floating live ${mac ? 'mac' : ''}`} aria-label={t('live.title')}>
      <TitleBar ending={timeline?.ending} />
      {timeline ? (
        <Task timeline={timeline} />
      ) : (
        <p className="empty">
          <ScanEye />
          {t('live.empty')}
        </p>
      )}
      <footer>
        <div className="caption">
          <Holder />
          {others[0] && (
            <button
              className="others"
              title={t('live.next')}
              onClick={() => setShown({ taskId: others[0]!.id, isPicked: true })}
            >
              <Sentence
                message="live.others"
                value={<InQuotes text={others.map(({ client }) => client.name).join(', ')} />}
              />
              <ChevronRight />
            </button>
          )}
        </div>
        {status.paused && place >= 0 && (
          <button className="button note" onClick={() => void request('compose:open-note', taskId!)}>
            {t('live.withNote')}
          </button>
        )}
        <TaskButtons />
      </footer>
    </main>
  );
}

function Task({ timeline }: { timeline: Timeline }): ReactNode {
  const { task, frame, calls, block, flagged } = timeline;
  const { t } = useTranslation();
  const problem = useShell((state) => state.recordProblem);
  const rows = useShell(({ rowsProgress }) => (rowsProgress?.taskId === task.id ? rowsProgress : undefined));
  return (
    <div className="task">
      <Pictures timeline={timeline} />
      <p className="about caption">
        <span className="sentence">
          <InQuotes text={[task.client.name, task.goal].filter(Boolean).join(': ')} />
        </span>
        {rows ? (
          <span>{t('rows.progress', { done: rows.done, total: rows.total })}</span>
        ) : (
          frame?.on && <span>{t(`common.surfaces.${frame.on}`)}</span>
        )}
      </p>
      <Steps calls={calls} blocked={block !== undefined} />
      {problem ? <Notice>{describeRecordProblem(t, problem)}</Notice> : block && <BlockNotice {...block} />}
      <RunPanel taskId={task.id} />
      {flagged && !block && (
        <Notice>
          {t('live.flagged')}
          <span className="sentence">
            <InQuotes text={flagged} />
          </span>
        </Notice>
      )}
    </div>
  );
}

/** Keeps the latest step that has begun in view. */
function Steps({ calls, blocked }: { calls: CallView[]; blocked: boolean }): ReactNode {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const latest = box.current!.querySelectorAll('.step-list > :last-child .step');
    const begun = [...latest].findLast((row) => !row.matches('[data-state=waiting], [data-state=not-run]'));
    (begun ?? latest[0])?.scrollIntoView({ block: 'center' });
  }, [calls, blocked]);
  return (
    <div className="steps" tabIndex={0} ref={box}>
      {calls.length > 0 ? <StepList calls={calls} /> : <p className="empty">{t('live.noSteps')}</p>}
    </div>
  );
}
