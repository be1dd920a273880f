import { Minus, Plus, Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { MendOffer } from '../../src-shared/recipe-edits.ts';
import { Badge } from '../components/Badge.tsx';
import { Notice } from '../components/Notice.tsx';
import { Row } from '../components/Row.tsx';
import { useArmed } from '../components/use-armed.ts';
import { request } from '../store.ts';
import { StepRow } from './RecipeSteps.tsx';

const MARKS = { removed: Minus, added: Plus };

/** The steps that would change, each stretch with the step before and after it. */
export function MendCard({ name, lines, file, isScheduled }: MendOffer): ReactNode {
  const { t } = useTranslation();
  const [problem, setProblem] = useState<string>();
  // It comes up by itself when the brain is done, perhaps under a click that was meant for something else.
  const armed = useArmed(true);
  const answer = (isAccepted: boolean) => () => void request('recipes:mend', isAccepted).then(setProblem);
  const isShown = (index: number): boolean =>
    lines.slice(Math.max(0, index - 1), index + 2).some(({ change }) => change !== 'same');
  return (
    <section className="card fields mend">
      <Row
        lead={<Badge Icon={Wrench} tone="accent" />}
        title={t('recipes.mend.title', { name: plainLine(name, 200) })}
        text={t(file ? 'recipes.mend.text' : 'recipes.mend.elsewhere')}
      />
      <ol className="recipe-steps">
        {lines.map((line, index) => {
          const { change } = line;
          const Mark = change !== 'same' && MARKS[change];
          const mark = Mark && <Mark aria-label={t(`recipes.mend.${change}`)} />;
          const className = `${change} ${index > 0 && !isShown(index - 1) ? 'after-gap' : ''}`;
          return isShown(index) && <StepRow key={index} line={line} mark={mark} className={className} />;
        })}
      </ol>
      {isScheduled && <Notice>{t('recipes.mend.scheduled')}</Notice>}
      {problem && <Notice>{problem}</Notice>}
      <footer>
        <button {...armed(answer(false))}>{t('recipes.mend.no')}</button>
        <button {...armed(answer(true))} data-tone="accent">
          {t(file ? 'recipes.mend.yes' : 'recipes.mend.saveNew')}
        </button>
      </footer>
    </section>
  );
}
