import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeDestination } from '../../src-shared/messages/describe-run.ts';
import { parseServerAddress } from '../../src-shared/model-server.ts';
import type { BrainState } from '../../src-shared/run-view.ts';
import type { Settings } from '../../src-shared/settings.ts';
import { Notice } from '../components/Notice.tsx';
import { Row } from '../components/Row.tsx';
import { SwitchRow } from '../components/SwitchRow.tsx';
import { useShell } from '../store.ts';
import { KeyRow } from './KeyRow.tsx';

interface Props {
  brain: BrainState | undefined;
  onChange(this: void, changes: Partial<Settings>): void;
}

/** The rows of the brain `openai-compatible`. All but the first wait for an address. */
export function ServerSettings({ brain, onChange }: Props): ReactNode {
  const { t } = useTranslation();
  const { serverAddress, serverModel, serverTextOnly } = useShell(({ settings }) => settings);
  const [isUnfit, setUnfit] = useState(false);
  const { models = [], model = '', isTextOnly } = brain ?? {};

  function keepAddress(text: string): void {
    const address = text === '' ? '' : parseServerAddress(text);
    setUnfit(address === undefined);
    // Another server has other models.
    if (address !== undefined && address !== serverAddress) onChange({ serverAddress: address, serverModel: '' });
  }

  return (
    <>
      <Row
        title={t('runs.server.address')}
        text={brain?.recipient ? describeDestination(t, brain) : t('runs.server.addressHint')}
      >
        <Entry key={serverAddress} label={t('runs.server.address')} kept={serverAddress} onKeep={keepAddress} />
      </Row>
      {isUnfit && (
        <div className="row">
          <Notice>{t('runs.server.unfit')}</Notice>
        </div>
      )}
      {brain?.recipient && (
        <>
          <KeyRow brain="openai-compatible" kept={brain.keyKept} />
          <Row title={t('runs.server.model')} text={isTextOnly && !serverTextOnly && t('runs.server.noVision')}>
            {models.length > 0 ? (
              <select
                className="field models"
                aria-label={t('runs.server.model')}
                value={serverModel || model}
                onChange={({ target }) => onChange({ serverModel: target.value })}
              >
                {[...new Set([serverModel || model, ...models])].map((name) => (
                  <option key={name} value={name}>
                    {name || t('runs.server.choose')}
                  </option>
                ))}
              </select>
            ) : (
              <Entry
                key={serverModel}
                label={t('runs.server.model')}
                kept={serverModel}
                onKeep={(name) => onChange({ serverModel: name })}
              />
            )}
          </Row>
          <SwitchRow
            title={t('runs.server.textOnly')}
            text={t('runs.server.textOnlyHint')}
            on={serverTextOnly}
            onChange={(on) => onChange({ serverTextOnly: on })}
          />
        </>
      )}
    </>
  );
}

/** A text that takes effect when it is saved, since half an address must not be asked for its models. */
function Entry({
  label,
  kept,
  onKeep,
}: {
  label: string;
  kept: string;
  onKeep(this: void, text: string): void;
}): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(kept);
  return (
    <form
      className="entry wide"
      onSubmit={(event) => {
        event.preventDefault();
        onKeep(typed.trim());
      }}
    >
      <input
        className="field"
        aria-label={label}
        maxLength={200}
        spellCheck={false}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <button className="button" disabled={typed.trim() === kept}>
        {t('runs.brain.save')}
      </button>
    </form>
  );
}
