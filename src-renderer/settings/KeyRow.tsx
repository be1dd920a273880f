import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { KeyOutcome } from '../../src-shared/run-view.ts';
import type { KeyedBrain } from '../../src-shared/runs.ts';
import { Notice } from '../components/Notice.tsx';
import { Row } from '../components/Row.tsx';
import { request } from '../store.ts';

const VARIABLES: Record<KeyedBrain, string> = { anthropic: 'ANTHROPIC_API_KEY', 'openai-compatible': 'OPENAI_API_KEY' };

export function KeyRow({ brain, kept }: { brain: KeyedBrain; kept: boolean }): ReactNode {
  const { t } = useTranslation();
  const [key, setKey] = useState('');
  const [outcome, setOutcome] = useState<KeyOutcome>('saved');
  const isNeeded = brain === 'anthropic';

  async function keep(value: string): Promise<void> {
    const result = await request('brain:key', { brain, key: value }).catch((): KeyOutcome => 'malformed');
    setOutcome(result);
    if (result === 'saved') setKey('');
  }

  return (
    <>
      <Row
        title={t('runs.brain.key')}
        text={t(`runs.brain.${kept ? 'keyKept' : isNeeded ? 'keyHint' : 'keyOptional'}`)}
      >
        <form
          className="entry"
          onSubmit={(event) => {
            event.preventDefault();
            void keep(key);
          }}
        >
          <input
            className="field"
            type="password"
            aria-label={t('runs.brain.key')}
            placeholder={kept ? '••••••••' : isNeeded ? 'sk-ant-…' : undefined}
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
          <button className="button" disabled={key.trim() === ''}>
            {t('runs.brain.save')}
          </button>
        </form>
        {kept && (
          <button className="button" onClick={() => void keep('')}>
            {t('runs.brain.remove')}
          </button>
        )}
      </Row>
      {outcome !== 'saved' && (
        <div className="row">
          <Notice>{t(`runs.brain.errors.${outcome}`, { variable: VARIABLES[brain] })}</Notice>
        </div>
      )}
    </>
  );
}
