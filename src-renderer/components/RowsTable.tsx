import './RowsTable.css';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { RowTable } from '../../src-shared/events.ts';
import { plainText } from '../../src-shared/plain-text.ts';

const PAGE = 200;

/** Every value in full, a page of rows at a time. It opens on the page that has the row at `start`. */
export function RowsTable({
  columns,
  rows,
  label,
  start = 0,
}: RowTable & { label: string; start?: number }): ReactNode {
  const { t } = useTranslation();
  const [first, setFirst] = useState(start - (start % PAGE));
  const shown = rows.slice(first, first + PAGE);
  return (
    <div className="rows-table">
      <section key={first} tabIndex={0} aria-label={label}>
        <table>
          <thead>
            <tr>
              {[t('rows.number'), ...columns].map((column, index) => (
                <th key={index} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ number, values }) => (
              <tr key={number}>
                <th scope="row">{number}</th>
                {values.map((value, index) => (
                  <td key={index}>{plainText(value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {rows.length > PAGE && (
        <p className="caption">
          <button
            type="button"
            aria-label={t('rows.previous')}
            disabled={first === 0}
            onClick={() => setFirst(first - PAGE)}
          >
            <ChevronLeft />
          </button>
          {t('rows.range', { first: first + 1, last: first + shown.length, total: rows.length })}
          <button
            type="button"
            aria-label={t('rows.next')}
            disabled={first + PAGE >= rows.length}
            onClick={() => setFirst(first + PAGE)}
          >
            <ChevronRight />
          </button>
        </p>
      )}
    </div>
  );
}
