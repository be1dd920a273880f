import type { ComponentProps, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Chosen, Prompt } from '../../src-shared/events.ts';
import { chordLabel } from '../../src-shared/shortcut.ts';
import { Sentence } from '../components/Quoted.tsx';
import { useArmed } from '../components/use-armed.ts';
import { request, useShell } from '../store.ts';

const BUTTONS = {
  view: { no: 'prompts.deny', yes: 'prompts.view.yes', tone: 'accent' },
  operate: { no: 'prompts.deny', yes: 'prompts.operate.yes', tone: 'accent' },
  confirm: { no: 'prompts.deny', yes: 'prompts.confirm.yes', tone: 'danger' },
  row: { no: 'rows.unsure.no', yes: 'rows.unsure.yes', tone: 'danger' },
  record: { no: 'prompts.deny', yes: 'recording.start', tone: 'accent' },
  'hands-off': { no: 'common.stop', yes: 'prompts.handsOff.yes', tone: 'accent' },
} as const;

/** The buttons. None is a default, and a press counts only if it began after they were armed. */
export function Answers({ prompt, chosen }: { prompt: Prompt; chosen: Chosen }): ReactNode {
  const { t } = useTranslation();
  const { mac, promptShortcut, promptTakesKeys } = useShell();
  const armed = useArmed(useShell(({ shownPrompt }) => shownPrompt === prompt.id));
  const { no, yes, tone } = BUTTONS[prompt.kind];
  const answering = (answer: boolean, more?: Chosen): ComponentProps<'button'> =>
    armed(() => void request('prompt:answer', { promptId: prompt.id, yes: answer, ...chosen, ...more }));
  const hasRows = prompt.kind === 'confirm' && prompt.rows !== undefined;
  const yesTone = prompt.kind === 'confirm' && prompt.risk === 'unknown' ? 'accent' : tone;

  return (
    <footer data-three={hasRows || undefined}>
      <button {...answering(false)}>{t(no)}</button>
      <button {...answering(true)} data-tone={yesTone}>
        {t(yes)}
      </button>
      {hasRows && (
        <button {...answering(true, { reach: 'rows' })} data-tone={yesTone}>
          {t('rows.confirmAll.yes')}
        </button>
      )}
      {promptShortcut && (
        <p className="caption">
          {promptTakesKeys ? (
            t('prompts.withKeyboard')
          ) : (
            <Sentence message="prompts.byKeyboard" value={<kbd>{chordLabel(promptShortcut, mac)}</kbd>} />
          )}
        </p>
      )}
    </footer>
  );
}
