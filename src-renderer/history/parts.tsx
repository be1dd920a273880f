import {
  CalendarOff,
  CircleCheck,
  CircleDot,
  CircleMinus,
  CircleStop,
  CircleX,
  Gauge,
  MessageSquareWarning,
  TriangleAlert,
  Unplug,
} from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { RunState } from '../../src-shared/history/record.ts';
import { OUTCOME_TONES, type Fact } from '../../src-shared/history/words.ts';
import { Badge } from '../components/Badge.tsx';
import { EnglishDetail } from '../components/EnglishDetail.tsx';

const OUTCOME_ICONS = {
  running: CircleDot,
  done: CircleCheck,
  'could-not': CircleX,
  'needs-you': MessageSquareWarning,
  failed: TriangleAlert,
  limit: Gauge,
  stopped: CircleStop,
  interrupted: Unplug,
  ended: CircleMinus,
  missed: CalendarOff,
};

export function OutcomeBadge({ outcome }: { outcome: RunState }): ReactNode {
  return <Badge Icon={OUTCOME_ICONS[outcome]} tone={OUTCOME_TONES[outcome]} />;
}

export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="run-facts">
      {facts.map(({ label, text, isEnglish }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{isEnglish ? <EnglishDetail text={text} /> : text}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
