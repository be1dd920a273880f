import './TimeField.css';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useShell } from '../store.ts';

/** Gives a form its `hour` and `minute`. The browser's own field would be in the system's language, and not in the app's. */
export function TimeField(): ReactNode {
  const { t } = useTranslation();
  const language = useShell((state) => state.language);
  const hours = new Intl.DateTimeFormat(language, { hour: 'numeric', timeZone: 'UTC' });
  const minutes = new Intl.NumberFormat(language, { style: 'unit', unit: 'minute' });
  return (
    <div className="time-field">
      <select className="field" name="hour" aria-label={t('schedules.hour')} defaultValue={9}>
        {options(24, (hour) => hours.format(Date.UTC(2000, 0, 1, hour)))}
      </select>
      <select className="field" name="minute" aria-label={t('schedules.minute')}>
        {options(60, (minute) => minutes.format(minute))}
      </select>
    </div>
  );
}

const options = (length: number, nameOf: (value: number) => string): ReactNode =>
  Array.from({ length }, (_, value) => (
    <option key={value} value={value}>
      {nameOf(value)}
    </option>
  ));
