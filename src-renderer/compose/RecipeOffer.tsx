import { ListVideo } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { matchingRecipe, type RecipeName } from '../../src-shared/recipe-match.ts';
import { Quoted } from '../components/Quoted.tsx';
import { useLoaded } from '../components/use-loaded.ts';
import { request } from '../store.ts';

/** The saved recipe that does what this goal asks, if there is one. */
export function useMatchingRecipe(goal: string): RecipeName | undefined {
  return matchingRecipe(goal, useLoaded('names', () => request('recipes:names')).value ?? []);
}

export function RecipeOffer({ file, name }: RecipeName): ReactNode {
  const { t } = useTranslation();
  return (
    <output className="recipe-offer" data-tone="accent">
      <ListVideo />
      <span>
        <Quoted text={name} />
        <span className="muted">{t('recipes.offer.text')}</span>
      </span>
      <button className="button primary" onClick={() => void request('compose:recipe', file)}>
        {t('recipes.offer.button')}
      </button>
    </output>
  );
}
