import './recipes.css';
import './recipe.css';
import { ChevronRight, CircleDot, ListVideo } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { RecipeFile, Values } from '../../src-shared/recipes.ts';
import { focusFirst } from '../components/focus-first.ts';
import { Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { useEscape } from '../components/use-escape.ts';
import { useLoaded } from '../components/use-loaded.ts';
import { request, useShell } from '../store.ts';
import { InputFields } from './InputFields.tsx';
import { MendCard } from './MendCard.tsx';
import { Played } from './Played.tsx';
import { ChooseRows, PlayRows, type ChosenRows } from './PlayRows.tsx';
import { RecipeView } from './RecipeView.tsx';
import { RowsProgress } from './RowResults.tsx';
import { usePlay } from './use-play.ts';

export function RecipesView(): ReactNode {
  const { t } = useTranslation();
  const { played, mend, openRecipe, recordingFault, status } = useShell();
  const loaded = useLoaded(`recipes ${openRecipe}`, () => request('recipes:list'));
  const { value: recipes, reload } = loaded;
  useEffect(() => {
    // The recipe files are edited in another app, so the list is read again when the window regains the focus.
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);

  const open = recipes?.find(({ file }) => file === openRecipe);
  if (open) return <RecipeView key={open.file} recipe={open} onChanged={reload} />;
  const isOurs = recordingFault === 'empty' || recordingFault === 'busy' || recordingFault === 'failed';
  return (
    <>
      <header className="screen-head">
        <div>
          <h1>{t('recipes.title')}</h1>
          <p className="muted">{t('recipes.lead')}</p>
        </div>
        <button className="button" onClick={() => void request('recipes:folder')}>
          {t('recipes.folder')}
        </button>
        <button
          className="button"
          onClick={() => void request(status.recording ? 'recording:stop' : 'recording:start')}
        >
          <CircleDot />
          {t(status.recording ? 'recording.stop' : 'recording.open')}
        </button>
      </header>
      {recordingFault && <Notice>{t(isOurs ? `recording.${recordingFault}` : `blocks.${recordingFault}`)}</Notice>}
      {mend && <MendCard {...mend} />}
      <RowsProgress />
      {played && <Played {...played} />}
      <div className="card listing">
        {recipes?.map((recipe) => <Recipe key={recipe.file + recipe.source} {...recipe} />) ?? <Pending {...loaded} />}
        {recipes?.length === 0 && (
          <p className="empty">
            <ListVideo />
            {t('recipes.empty')}
          </p>
        )}
      </div>
    </>
  );
}

function Recipe({ file, name, source, steps, inputs, problem }: RecipeFile): ReactNode {
  const { t } = useTranslation();
  const [values, setValues] = useState<Values>();
  const { play, playing, refusal } = usePlay(source);
  const [rows, setRows] = useState<ChosenRows>();
  const hasInputs = Object.keys(inputs).length > 0;
  useEscape(() => setValues(undefined));

  return (
    <form
      className="fields"
      onSubmit={(event) => {
        event.preventDefault();
        if (hasInputs && !values) setValues({});
        else void play(values ?? {}).then((wasPlayed) => wasPlayed && setValues(undefined));
      }}
    >
      <div className="row">
        <button className="recipe-link words" type="button" onClick={() => void request('recipes:open', file)}>
          <span>
            <bdi>{plainLine(name, 200)}</bdi>
            <ChevronRight />
          </span>
          {!problem && <span className="muted">{`${file} · ${t('history.stepCount', { count: steps })}`}</span>}
        </button>
        {!values && hasInputs && <ChooseRows source={source} onChosen={setRows} />}
        {!values && !problem && (
          <button className="button" disabled={playing}>
            {t(hasInputs ? 'recipes.open' : 'recipes.play')}
          </button>
        )}
      </div>
      {rows && !values && (
        <PlayRows key={rows.key} source={source} inputs={inputs} rows={rows} onClose={() => setRows(undefined)} />
      )}
      {values && (
        <div ref={focusFirst}>
          <InputFields inputs={inputs} values={values} onChange={setValues} />
        </div>
      )}
      {(problem ?? refusal) && <Notice>{problem ?? refusal}</Notice>}
      {values && (
        <footer>
          <button className="button" type="button" onClick={() => setValues(undefined)}>
            {t('common.cancel')}
          </button>
          <button className="button primary" disabled={playing}>
            {t('recipes.play')}
          </button>
        </footer>
      )}
    </form>
  );
}
