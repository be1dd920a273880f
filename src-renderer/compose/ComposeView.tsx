import './compose.css';
import { CloudUpload, HardDrive, X } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeDestination, describeProblem, isProblem } from '../../src-shared/messages/describe-run.ts';
import { plainText } from '../../src-shared/plain-text.ts';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import { Notice } from '../components/Notice.tsx';
import { useEscape } from '../components/use-escape.ts';
import { request, useShell } from '../store.ts';
import { LastResult } from './LastResult.tsx';
import { RecipeOffer, useMatchingRecipe } from './RecipeOffer.tsx';
import { useBrain } from './use-brain.ts';

export function ComposeView(): ReactNode {
  const { t } = useTranslation();
  const { run, mac, noteFor } = useShell();
  const brain = useBrain();
  const [text, setText] = useState('');
  // A goal that is half typed does not turn into the reply to a question that comes meanwhile.
  const [typedAsReply, setTypedAsReply] = useState(false);
  const isNote = noteFor !== undefined;
  const question = !isNote && (typedAsReply || text === '') ? run?.question : undefined;
  const replying = isNote || question !== undefined;
  const answer = isNote ? 'runs.compose.yourNote' : 'runs.compose.yourReply';
  const box = useRef<HTMLElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    field.current!.focus();
    const observer = new ResizeObserver(() => void request('compose:drawn', box.current!.offsetHeight));
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  useEscape(() => void request('compose:close'));

  const problem = !replying && brain && isProblem(brain.state) ? brain.state : undefined;
  const recipe = useMatchingRecipe(replying ? '' : text);
  const tooLong = text.length > LIMITS.textLength;
  const canSend = text.trim() !== '' && !tooLong && (replying || (brain !== undefined && !problem));

  function send(): void {
    if (canSend && isNote) void request('compose:note', text);
    else if (canSend)
      void (replying ? request('compose:reply', { runId: run!.id, text }) : request('compose:start', text));
  }

  function onKeyDown(event: KeyboardEvent): void {
    // The Enter that ends a Korean syllable belongs to the input method.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <main ref={box} className={`floating compose ${mac ? 'mac' : ''}`}>
      <header>
        <h1>{t(isNote ? 'runs.compose.note' : replying ? 'runs.question' : 'runs.compose.title')}</h1>
        <button aria-label={t('runs.compose.close')} onClick={() => void request('compose:close')}>
          <X />
        </button>
      </header>
      {question !== undefined && (
        <p className="said" tabIndex={0}>
          {plainText(question)}
        </p>
      )}
      <textarea
        className="field"
        ref={field}
        aria-label={t(replying ? answer : 'runs.compose.title')}
        placeholder={t(replying ? answer : 'runs.compose.example')}
        value={text}
        onChange={({ target }) => {
          setTypedAsReply(replying);
          setText(target.value);
        }}
        onKeyDown={onKeyDown}
      />
      {tooLong && <Notice>{t('runs.compose.tooLong', { number: LIMITS.textLength })}</Notice>}
      {recipe && <RecipeOffer {...recipe} />}
      <footer>
        {problem ? (
          <>
            <Notice>
              <strong>{brain!.label}:</strong> {describeProblem(t, problem, brain!.detail)}
            </Notice>
            <button className="button" onClick={() => void request('compose:settings')}>
              {t('runs.compose.settings')}
            </button>
          </>
        ) : (
          <>
            <p className="where muted">
              {!replying && brain && (
                <>
                  {brain.isOnThisComputer ? <HardDrive /> : <CloudUpload />}
                  {t('runs.compose.pictures', { label: brain.label })} {describeDestination(t, brain)}{' '}
                  {t('runs.compose.asks')}
                </>
              )}
            </p>
            <button className={recipe ? 'button' : 'button primary'} disabled={!canSend} onClick={send}>
              {t(
                isNote
                  ? 'common.resume'
                  : replying
                    ? 'runs.compose.send'
                    : run && !run.result
                      ? 'runs.compose.queue'
                      : 'runs.compose.start',
              )}
            </button>
          </>
        )}
      </footer>
      {run?.result && !isNote && <LastResult result={run.result} />}
    </main>
  );
}
