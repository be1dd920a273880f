import { TriangleAlert } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Hindrance } from '../../src-shared/events.ts';
import { InQuotes, Sentence } from './Quoted.tsx';

export function Notice({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="notice" data-tone="warning" role="alert">
      <TriangleAlert />
      <div>{children}</div>
    </div>
  );
}

/** It stays in view, wherever on the screen the control was that failed. */
export function Failure({ children }: { children: ReactNode }): ReactNode {
  // It must not cover that control.
  useEffect(() => void document.querySelector('main :focus')?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div className="failure">
      <Notice>{children}</Notice>
    </div>
  );
}

export function BlockNotice({ reason, obstacle, culprit }: Hindrance): ReactNode {
  const { t } = useTranslation();
  return (
    <Notice>
      {t(`blocks.${obstacle ?? reason}`)}
      {culprit && <Sentence message="blocks.culprit" value={<InQuotes text={culprit} />} />}
    </Notice>
  );
}
