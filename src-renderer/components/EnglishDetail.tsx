import './EnglishDetail.css';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useShell } from '../store.ts';

/** What Chaperone tells a model, which is always in English. A reader of another language opens it if they want it. */
export function EnglishDetail({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  const language = useShell((state) => state.language);
  if (language === 'en') return text;
  return (
    <details className="english-detail">
      <summary>{t('common.inEnglish')}</summary>
      <span lang="en">{text}</span>
    </details>
  );
}
