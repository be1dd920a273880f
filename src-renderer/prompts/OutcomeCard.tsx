import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Outcome } from '../../src-shared/events.ts';
import { LONGEST_NAME } from '../../src-shared/history/words.ts';
import { plainLine } from '../../src-shared/plain-text.ts';
import { Notice } from '../components/Notice.tsx';
import { InFull, Quoted } from '../components/Quoted.tsx';

/** What a step would send or remove. `text` is the body that goes with it. */
export function OutcomeCard({ outcome, text, title }: { outcome: Outcome; text?: string; title?: string }): ReactNode {
  const { t } = useTranslation();
  const { destination, fields = [], items = [], itemCount = items.length, isPartial, isPasted } = outcome;
  const nameOf = (label: string): ReactNode => {
    if (isPasted) return t(label === 'primary' ? 'prompts.outcome.primary' : 'prompts.outcome.clipboard');
    return label ? <Quoted text={label} wraps /> : t('prompts.outcome.unnamed');
  };
  return (
    <section className="outcome card">
      <h2 className="caption">
        {itemCount > 0
          ? t('prompts.outcome.items', { count: itemCount })
          : (title ?? t(isPasted ? 'prompts.outcome.pasted' : 'prompts.outcome.title'))}
      </h2>
      {destination && (
        <div className="destination">
          <InFull text={destination} />
        </div>
      )}
      {items.length > 0 && (
        <ul tabIndex={0}>
          {items.map((item, index) => (
            <li key={index}>
              <bdi>{plainLine(item, LONGEST_NAME)}</bdi>
            </li>
          ))}
        </ul>
      )}
      {items.length > 0 && itemCount > items.length && (
        <p className="muted">{t('prompts.outcome.more', { number: itemCount - items.length })}</p>
      )}
      {fields.length > 0 && (
        <dl>
          {fields.map(({ label, value }, index) => (
            <div key={index}>
              <dt>{nameOf(label)}</dt>
              <dd>
                {value ? (
                  <InFull text={value} />
                ) : (
                  <i className="muted">{t(value === undefined ? 'prompts.outcome.hidden' : 'prompts.outcome.empty')}</i>
                )}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {text && (
        <div className="body">
          <InFull text={text} />
        </div>
      )}
      {isPartial && <Notice>{t('prompts.outcome.partial')}</Notice>}
    </section>
  );
}
