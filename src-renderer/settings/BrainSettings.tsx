import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeProblem, isProblem } from '../../src-shared/messages/describe-run.ts';
import type { BrainName } from '../../src-shared/runs.ts';
import type { Settings } from '../../src-shared/settings.ts';
import { Row } from '../components/Row.tsx';
import { Segments } from '../components/Segments.tsx';
import { useBrain } from '../compose/use-brain.ts';
import { request, useShell } from '../store.ts';
import { KeyRow } from './KeyRow.tsx';
import { ServerSettings } from './ServerSettings.tsx';

export const brainNames = (t: TFunction): Record<BrainName, string> => ({
  'claude-code': 'Claude Code',
  anthropic: 'Anthropic API',
  codex: 'Codex',
  'openai-compatible': t('runs.brain.compatible'),
});

export function BrainSettings({ onChange }: { onChange(this: void, changes: Partial<Settings>): void }): ReactNode {
  const { t } = useTranslation();
  const chosen = useShell(({ settings }) => settings.brain);
  const brain = useBrain();
  const { state = 'checking', detail, keyKept = false } = brain ?? {};
  return (
    <section>
      <h2>{t('runs.brain.title')}</h2>
      <div className="card brains">
        <Row title={t('runs.brain.choose')} text={t(`runs.brain.hints.${chosen}`)}>
          <Segments
            label={t('runs.brain.choose')}
            options={brainNames(t)}
            value={chosen}
            onChange={(name) => onChange({ brain: name })}
          />
        </Row>
        {chosen === 'anthropic' && <KeyRow brain={chosen} kept={keyKept} />}
        {chosen === 'openai-compatible' && <ServerSettings brain={brain} onChange={onChange} />}
        <Row
          title={isProblem(state) ? t('runs.brain.notReady') : t(`runs.brain.states.${state}`)}
          text={isProblem(state) ? describeProblem(t, state, detail) : t('runs.brain.testHint')}
        >
          <button className="button" disabled={state === 'testing'} onClick={() => void request('brain:test')}>
            {t('runs.brain.test')}
          </button>
        </Row>
      </div>
    </section>
  );
}
