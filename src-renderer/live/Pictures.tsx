import './pictures.css';
import { Eye, Hourglass, TextSearch } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { aimIn, type LiveFrame } from '../../src-shared/live-frame.ts';
import type { Timeline } from '../../src-shared/timeline.ts';
import { FrameCard } from '../components/FrameCard.tsx';
import { MarkedPicture } from '../components/MarkedPicture.tsx';
import { request, useLiveFrame } from '../store.ts';
import { Age } from './Age.tsx';

/** The task's window as it is now or, at the person's choice, the frame that the model got. */
export function Pictures({ timeline }: { timeline: Timeline }): ReactNode {
  const { t } = useTranslation();
  const { task, frame, aim } = timeline;
  const [wantsLive, setWantsLive] = useState(true);
  const live = useLiveFrame((state) => (state.frame?.taskId === task.id ? state.frame : undefined));
  const watched = wantsLive ? task.id : null;
  useEffect(() => {
    void request('live:watch', watched);
    return () => void request('live:watch', null);
  }, [watched]);

  // Until the first live frame has come, the model's picture is the latest that there is.
  const showsLive = wantsLive && frame !== undefined && (live !== undefined || !frame.picture);
  const isMoving = wantsLive && live !== undefined && live.stillSince === undefined;
  return (
    <>
      <div className="live-pictures">
        <div data-shows={showsLive}>
          <LiveCard live={live} timeline={timeline} />
        </div>
        <div data-shows={!showsLive}>
          <FrameCard frame={frame} aim={aim} />
        </div>
      </div>
      {frame && (
        <fieldset className="picture-choice caption" aria-label={t('live.pictures')}>
          <button aria-pressed={showsLive} onClick={() => setWantsLive(true)}>
            <span className="dot" data-moving={isMoving} />
            {t(wantsLive && live?.stillSince ? 'live.still' : 'live.now')}
            {wantsLive && live?.stillSince && <Age since={live.stillSince} />}
          </button>
          <button aria-pressed={!showsLive} onClick={() => setWantsLive(false)}>
            {frame.picture ? <Eye /> : <TextSearch />}
            {t(frame.picture ? 'live.saw' : 'live.read')}
            <Age since={frame.takenAt} />
          </button>
        </fieldset>
      )}
    </>
  );
}

function LiveCard({ live, timeline: { frame, aim } }: { live?: LiveFrame; timeline: Timeline }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="frame-card">
      {live ? (
        <MarkedPicture
          isLive
          picture={live.picture}
          size={live.size}
          label={t('live.liveFrame')}
          {...(frame && aim && aimIn(live, frame.size, aim))}
        />
      ) : (
        <p className="empty">
          <Hourglass />
          {t('live.noLiveFrame')}
        </p>
      )}
    </div>
  );
}
