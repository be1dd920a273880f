import { Eye, MessageSquare, OctagonAlert, RotateCw, TriangleAlert, UserCheck, UserX } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { shotsOf, type Entry, type Story } from '../../src-shared/history/story.ts';
import type { Words } from '../../src-shared/history/words.ts';
import { spell } from '../../src-shared/messages/phrases.ts';
import { STEP_LOOKS } from '../components/StepList.tsx';
import { PhraseWords } from '../components/StepWords.tsx';
import { Listbox } from './Listbox.tsx';
import { Facts } from './parts.tsx';
import { Filmstrip, ShotCard, type Still } from './Pictures.tsx';

export function RunTimeline({ story: { entries }, words }: { story: Story; words: Words }): ReactNode {
  const { t } = words;
  const [selected, setSelected] = useState(() => firstToShow(entries));
  const stills = useMemo(() => stillsOf(entries), [entries]);
  const list = useRef<HTMLElement>(null);
  // The keyboard stays where it is if the person came here by the tabs.
  useEffect(() => void (document.activeElement?.matches('input[type=radio]') || list.current?.focus()), []);

  const entry = entries[selected];
  if (!entry) return <p className="empty">{t('history.noEntries')}</p>;
  const stepThrough = (by: number): void => {
    const next =
      by > 0 ? stills.find((still) => still.entry > selected) : stills.findLast((still) => still.entry < selected);
    if (next) setSelected(next.entry);
  };
  return (
    <>
      <Listbox
        ref={list}
        label={t('history.timeline')}
        count={entries.length}
        rowHeight={28}
        selected={selected}
        onSelect={setSelected}
        onSideways={stepThrough}
      >
        {(index) => <EntryRow entry={entries[index]!} words={words} />}
      </Listbox>
      <div className="stage">
        {stills.length > 0 && (
          <Filmstrip
            stills={stills}
            current={stills.findLastIndex((still) => still.entry <= selected)}
            onSelect={setSelected}
          />
        )}
        <section className="detail" tabIndex={0} aria-label={t('history.details')}>
          <h2>
            <bdi>{spell(t, words.phrase(entry))}</bdi>
            <time className="muted">{words.clock(entry.time)}</time>
          </h2>
          <div className="shots">
            {shotsOf(entry).map((shot, index) => (
              <ShotCard key={index} {...shot} />
            ))}
          </div>
          {entry.type === 'step' && entry.stepsInCall > 1 && (
            <p className="caption">{t('history.partOfCall', { number: entry.index + 1, total: entry.stepsInCall })}</p>
          )}
          <Facts facts={words.facts(entry)} />
        </section>
      </div>
    </>
  );
}

/** A step that may be partly applied is what the person has come to see. */
function firstToShow(entries: Entry[]): number {
  const unsure = entries.findLastIndex((entry) => entry.type === 'step' && entry.state === 'unknown');
  const pictured = entries.findIndex((entry) => shotsOf(entry).length > 0);
  return unsure >= 0 ? unsure : Math.max(0, pictured);
}

function stillsOf(entries: Entry[]): Still[] {
  const stills = new Map<string, Still>();
  entries.forEach((each, entry) => {
    for (const { frame } of each.type === 'answered' ? [] : shotsOf(each)) {
      if (frame.picture && !stills.has(frame.id)) stills.set(frame.id, { picture: frame.picture, entry });
    }
  });
  return [...stills.values()];
}

function EntryRow({ entry, words }: { entry: Entry; words: Words }): ReactNode {
  const { Icon, tone } = lookOf(entry);
  return (
    <div className="step" data-state={entry.type === 'step' ? entry.state : undefined} data-tone={tone}>
      <Icon />
      {entry.type === 'blocked' ? (
        <span className="one-line">{spell(words.t, words.phrase(entry))}</span>
      ) : (
        <PhraseWords {...words.phrase(entry)} />
      )}
      <span className="caption">{words.verdict(entry) ?? (entry.type === 'answered' && words.clock(entry.time))}</span>
    </div>
  );
}

function lookOf(entry: Entry): (typeof STEP_LOOKS)['sent'] {
  switch (entry.type) {
    case 'step':
      return STEP_LOOKS[entry.state];
    case 'look':
    case 'read':
      return { Icon: Eye, tone: 'plain' };
    case 'answered':
      return entry.answer === 'yes' ? { Icon: UserCheck, tone: 'accent' } : { Icon: UserX, tone: 'warning' };
    case 'allowed':
    case 'reconfirmed':
      return { Icon: UserCheck, tone: 'plain' };
    case 'blocked':
      return { Icon: OctagonAlert, tone: 'warning' };
    case 'flagged':
      return { Icon: TriangleAlert, tone: 'warning' };
    default:
      return { Icon: entry.type === 'retry' ? RotateCw : MessageSquare, tone: 'plain' };
  }
}
