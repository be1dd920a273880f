import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainText } from '../../src-shared/plain-text.ts';
import type { Values } from '../../src-shared/recipes.ts';
import { Facts } from '../history/parts.tsx';

/** What a recipe has read from the screen. */
export function Outputs({ outputs = {} }: { outputs?: Values }): ReactNode {
  const { t } = useTranslation();
  const facts = Object.entries(outputs).map(([label, value]) => ({
    label,
    text: plainText(value) || `(${t('prompts.outcome.empty')})`,
  }));
  return (
    facts.length > 0 && (
      <div className="outputs">
        <Facts facts={facts} />
      </div>
    )
  );
}
