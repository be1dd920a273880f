import './rows.css';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { PlayResult } from '../../src-shared/recipes.ts';
import { Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { Row } from '../components/Row.tsx';
import { RowsTable } from '../components/RowsTable.tsx';
import { useLoaded } from '../components/use-loaded.ts';
import { OutcomeBadge } from '../history/parts.tsx';
import { request, useShell } from '../store.ts';

/** How far the play of rows that is under way has come. */
export function RowsProgress(): ReactNode {
  const { t } = useTranslation();
  const progress = useShell((state) => state.rowsProgress);
  if (!progress) return null;
  const { name, done, total } = progress;
  return (
    <div className="card listing">
      <Row
        lead={<OutcomeBadge outcome="running" />}
        title={plainLine(name, 200)}
        text={t('rows.progress', { done, total })}
      >
        <progress aria-label={t('rows.progress', { done, total })} value={done} max={total} />
      </Row>
    </div>
  );
}

/** What became of each row of the latest play. */
export function RowResults({ id, block }: Pick<PlayResult, 'id' | 'block'>): ReactNode {
  const { t } = useTranslation();
  const loaded = useLoaded(id, () => request('rows:results'));
  const [hasFailed, setFailed] = useState(false);
  if (!loaded.value) return <Pending {...loaded} />;
  const { table, outputs, results } = loaded.value;
  const rows = results.map(({ row, outcome, outputs: read = {} }, index) => ({
    number: row,
    values: [t(`rows.outcomes.${outcome}`), ...table.rows[index]!.values, ...outputs.map((name) => read[name] ?? '')],
  }));
  const save = (): void =>
    void request('rows:save').then(
      () => setFailed(false),
      () => setFailed(true),
    );
  return (
    <div className="play-rows">
      <RowsTable
        columns={[t('rows.result'), ...table.columns, ...outputs]}
        rows={rows}
        label={t('rows.result')}
        start={(block?.row ?? 1) - 1}
      />
      {hasFailed && <Notice>{t('rows.notSaved')}</Notice>}
      <footer>
        {block && <p className="muted">{t('rows.howToResume')}</p>}
        <button className="button" onClick={save}>
          {t('rows.save')}
        </button>
      </footer>
    </div>
  );
}
