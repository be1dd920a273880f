// The parts of prompts that are about the rows that a recipe is played for.
import { CircleQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Prompt, RowTable } from '../../src-shared/events.ts';
import { RowsTable } from '../components/RowsTable.tsx';
import { OutcomeCard } from './OutcomeCard.tsx';
import { Claims, Heading } from './parts.tsx';

/** It stands outside the part that scrolls, so that Confirm all is never in view without it. */
export function RowsToConfirm({ columns, rows }: RowTable): ReactNode {
  const { t } = useTranslation();
  const title = t('rows.confirmAll.title', { count: rows.length });
  return (
    <div className="rows-to-confirm">
      <h2 className="caption">{title}</h2>
      <RowsTable columns={columns} rows={rows} label={title} />
      <p className="caption">{t('rows.confirmAll.limits')}</p>
    </div>
  );
}

export function UnsureRow({ task, table: { columns, rows } }: Extract<Prompt, { kind: 'row' }>): ReactNode {
  const { t } = useTranslation();
  const [{ number, values }] = rows as [RowTable['rows'][number]];
  const fields = columns.map((label, at) => ({ label, value: values[at] }));
  return (
    <>
      <Heading Icon={CircleQuestionMark} tone="warning" title={t('rows.unsure.title')} note={t('rows.unsure.note')} />
      <OutcomeCard outcome={{ fields }} title={`${t('rows.number')} ${number}`} />
      <Claims task={task} />
    </>
  );
}
