import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { identityOf, type Remembered } from '../../src-shared/allowances.ts';
import { plainLine } from '../../src-shared/plain-text.ts';
import { Failure, Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { Row } from '../components/Row.tsx';
import { useLoaded } from '../components/use-loaded.ts';
import { request, useShell } from '../store.ts';

const LONGEST = 200;

/** The controls and writes that pass unasked, each with a button that revokes it. */
export function RememberedSettings(): ReactNode {
  const { t } = useTranslation();
  const revision = useShell((state) => state.rememberedRevision);
  const { value: list, ...loaded } = useLoaded(String(revision), () => request('remembered:list'));
  const [hasFailed, setFailed] = useState(false);
  const revoke = (entry: Remembered): void =>
    void request('remembered:revoke', entry).then(
      () => setFailed(false),
      () => setFailed(true),
    );

  return (
    <section className="remembered">
      <h2>{t('settings.remembered.title')}</h2>
      {list?.wasAltered && <Notice>{t('settings.remembered.altered')}</Notice>}
      <div className="card">
        {!list && <Pending {...loaded} />}
        {list?.entries.length === 0 && (
          <Row title={t('settings.remembered.empty')} text={t('settings.remembered.emptyHint')} />
        )}
        {list?.entries
          .toSorted((a, b) => a.place.localeCompare(b.place) || a.control.localeCompare(b.control))
          .map((entry) => {
            const [control, place] = [plainLine(entry.control, LONGEST), plainLine(entry.place, LONGEST)];
            return (
              <Row key={identityOf(entry)} title={control} text={place}>
                <button
                  className="button"
                  aria-label={t('settings.remembered.revokeOne', { control, place })}
                  onClick={() => revoke(entry)}
                >
                  {t('settings.remembered.revoke')}
                </button>
              </Row>
            );
          })}
      </div>
      {list && list.entries.length > 0 && (
        <p className="caption">{t(list.lasts ? 'settings.remembered.hint' : 'settings.remembered.noKeychain')}</p>
      )}
      {hasFailed && <Failure>{t('settings.remembered.notRevoked')}</Failure>}
    </section>
  );
}
