import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { chordLabel } from '../../src-shared/shortcut.ts';
import { useShell } from '../store.ts';

/** A prompt's window does not take the keyboard, so only an alert that comes once it shows makes a screen reader speak. */
export function Announcement(): ReactNode {
  const { t } = useTranslation();
  const shortcut = useShell(({ promptShortcut, mac }) => promptShortcut && chordLabel(promptShortcut, mac));
  const [question, setQuestion] = useState<string>();
  useEffect(() => {
    const frame = requestAnimationFrame(() => setQuestion(document.getElementById('question')!.textContent));
    return () => cancelAnimationFrame(frame);
  }, []);
  if (!question) return null;
  const words = [t('prompts.announce', { question }), shortcut && t('prompts.announceShortcut', { shortcut })].join(
    ' ',
  );
  return <div className="announcement" role="alert" aria-label={words} />;
}
