import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { reachesOf } from '../../src-shared/allowances.ts';
import type { Prompt, Reach } from '../../src-shared/events.ts';
import { InQuotes, Sentence } from '../components/Quoted.tsx';

interface Props {
  prompt: Extract<Prompt, { kind: 'confirm' }>;
  chosen: Reach | undefined;
  onChange(this: void, reach: Reach | undefined): void;
}

/** How far Confirm is to reach. It begins at the one step. */
export function Reaches({ prompt, chosen, onChange }: Props): ReactNode {
  const { t } = useTranslation();
  const reaches = reachesOf(prompt).filter((reach) => reach !== 'rows');
  if (!prompt.allowance || reaches.length === 0) return null;
  const { place, control = '' } = prompt.allowance;
  return (
    <fieldset className="reaches">
      <legend className="caption">
        <Sentence message="prompts.reach.title" value={<InQuotes text={place} />} />
      </legend>
      {[undefined, ...reaches].map((reach) => (
        <label key={reach ?? 'once'}>
          <input type="radio" name="reach" checked={reach === chosen} onChange={() => onChange(reach)} />
          <Sentence
            message={`prompts.reach.${reach === 'task' && prompt.isWrite ? 'taskWrites' : (reach ?? 'once')}`}
            value={<InQuotes text={control} />}
          />
        </label>
      ))}
      <p className="caption">{t(prompt.isWrite ? 'prompts.reach.anyValues' : 'prompts.reach.stillAsks')}</p>
    </fieldset>
  );
}
