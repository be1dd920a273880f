import './prompts.css';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import icon from '../../assets/icon.svg';
import type { Prompt, Reach, Scope } from '../../src-shared/events.ts';
import { useEscape } from '../components/use-escape.ts';
import { request, useShell } from '../store.ts';
import { Answers } from './Answers.tsx';
import { Confirm } from './Confirm.tsx';
import { Narrowing } from './Narrowing.tsx';
import { HandsOff, Operate, View } from './Questions.tsx';
import { Reaches } from './Reaches.tsx';
import { RowsToConfirm, UnsureRow } from './Rows.tsx';
import { Record } from './Record.tsx';

export function PromptView(): ReactNode {
  const prompt = useShell(({ status }) => status.prompt);
  // The key makes each prompt start disarmed.
  return prompt && <OpenPrompt key={prompt.id} prompt={prompt} />;
}

function OpenPrompt({ prompt }: { prompt: Prompt }): ReactNode {
  const { t, i18n } = useTranslation();
  const { mac, status, stopShortcut, promptTakesKeys } = useShell();
  const [narrowTo, setNarrowTo] = useState<Scope>({});
  const [reach, setReach] = useState<Reach>();
  const dialog = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);

  // A hidden window gets no resize events, so the height is read whenever something that decides it has changed.
  useLayoutEffect(() => {
    const around = window.innerHeight - scroller.current!.clientHeight;
    void request('prompt:drawn', {
      promptId: prompt.id,
      question: document.getElementById('question')!.textContent,
      height: around + content.current!.getBoundingClientRect().height,
    });
  }, [prompt.id, i18n.language, stopShortcut, narrowTo]);

  useEscape(() => void request('prompt:leave'));
  // The keyboard begins on no button, so that a key which was meant for another window answers nothing.
  useEffect(() => void (promptTakesKeys && dialog.current!.focus()), [promptTakesKeys]);

  return (
    <main>
      <div
        className={`floating prompt ${mac ? 'mac' : ''}`}
        role="alertdialog"
        aria-labelledby="question"
        tabIndex={-1}
        ref={dialog}
      >
        <header className="caption">
          <img src={icon} alt="" />
          Chaperone
          {status.queued > 0 && <span>{t('prompts.queued', { number: status.queued })}</span>}
        </header>
        <div className="scroller" tabIndex={0} ref={scroller}>
          <div className="question" ref={content}>
            {prompt.kind === 'view' && (
              <View
                {...prompt}
                task={{
                  ...prompt.task,
                  apps: narrowTo.apps ?? prompt.task.apps,
                  displays: narrowTo.displays ?? prompt.task.displays,
                }}
              />
            )}
            {prompt.kind === 'view' && prompt.choices && (
              <Narrowing choices={prompt.choices} chosen={narrowTo} onChange={setNarrowTo} />
            )}
            {prompt.kind === 'operate' && <Operate {...prompt} />}
            {prompt.kind === 'confirm' && <Confirm {...prompt} />}
            {prompt.kind === 'row' && <UnsureRow {...prompt} />}
            {prompt.kind === 'record' && <Record {...prompt} />}
            {prompt.kind === 'hands-off' && <HandsOff {...prompt} />}
          </div>
        </div>
        {prompt.kind === 'confirm' && <Reaches prompt={prompt} chosen={reach} onChange={setReach} />}
        {prompt.kind === 'confirm' && prompt.rows && <RowsToConfirm {...prompt.rows} />}
        <Answers prompt={prompt} chosen={{ narrowTo, reach }} />
      </div>
    </main>
  );
}
