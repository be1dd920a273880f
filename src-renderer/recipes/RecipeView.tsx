import { ChevronLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { RecipeEdit } from '../../src-shared/recipe-edits.ts';
import type { RecipeFile, Values } from '../../src-shared/recipes.ts';
import { AskFirst } from '../components/AskFirst.tsx';
import { Failure, Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { useEscape } from '../components/use-escape.ts';
import { useLoaded } from '../components/use-loaded.ts';
import { request, useShell } from '../store.ts';
import { InputFields } from './InputFields.tsx';
import { NameField } from './NameField.tsx';
import { Played } from './Played.tsx';
import { ChooseRows, PlayRows, type ChosenRows } from './PlayRows.tsx';
import { RecipeSteps } from './RecipeSteps.tsx';
import { RowsProgress } from './RowResults.tsx';
import { ScheduleRecipe } from './ScheduleRecipe.tsx';
import { usePlay } from './use-play.ts';

interface Props {
  recipe: RecipeFile;
  /** Its file has changed or gone. */
  onChanged(this: void): void;
}

const goBack = (): void => void request('recipes:open', null);

/** One recipe: its inputs, its steps in plain words, and what can be done to it. */
export function RecipeView({ recipe, onChanged }: Props): ReactNode {
  const { t } = useTranslation();
  const { file, name, source, inputs, steps, problem } = recipe;
  const played = useShell((state) => (state.played?.name === name ? state.played : undefined));
  const [doing, setDoing] = useState<'rename' | 'schedule' | 'delete'>();
  const [rows, setRows] = useState<ChosenRows>();
  const [failure, setFailure] = useState<string>();
  /** The file's text before each change that can still be undone. */
  const [earlier, setEarlier] = useState<string[]>([]);
  const hasSecret = Object.values(inputs).some(({ secret }) => secret);
  const close = (): void => setDoing(undefined);
  useEscape(() => doing !== 'schedule' && !rows && goBack());

  async function change(edit: RecipeEdit): Promise<boolean> {
    const why = await request('recipes:edit', { file, source, edit }).catch(() => t('recipes.edit.failed'));
    setFailure(why);
    if (!why) setEarlier(edit.kind === 'restore' ? earlier.slice(0, -1) : [...earlier, source]);
    onChanged();
    return !why;
  }

  const remove = (): void =>
    void request('recipes:delete', file).then(
      () => (onChanged(), goBack()),
      () => setFailure(t('recipes.edit.failed')),
    );

  return (
    <>
      <div className="recipe-toolbar">
        <button className="back" onClick={goBack}>
          <ChevronLeft />
          {t('recipes.title')}
        </button>
        {earlier.length > 0 && (
          <button className="button" onClick={() => void change({ kind: 'restore', source: earlier.at(-1)! })}>
            {t('recipes.edit.undo')}
          </button>
        )}
        <button className="button" disabled={!!problem} onClick={() => setDoing('rename')}>
          {t('recipes.edit.rename')}
        </button>
        <button
          className="button"
          disabled={!!problem}
          onClick={() => (hasSecret ? setFailure(t('mistakes.secret')) : setDoing('schedule'))}
        >
          {t('recipes.edit.schedule')}
        </button>
        <button className="button" data-tone="danger" onClick={() => setDoing('delete')}>
          {t('recipes.edit.delete')}…
        </button>
      </div>
      <header className="recipe-head">
        <h1 className={doing === 'rename' ? 'unseen' : ''}>
          <bdi>{plainLine(name, 200)}</bdi>
        </h1>
        {doing === 'rename' && (
          <NameField
            label={t('recipes.edit.name')}
            initial={name}
            onDone={(given) => change({ kind: 'rename', name: given })}
            onClose={close}
          />
        )}
        {!problem && <p className="muted">{`${file} · ${t('history.stepCount', { count: steps })}`}</p>}
      </header>
      {problem && <Notice>{problem}</Notice>}
      {doing === 'schedule' && <ScheduleRecipe file={file} onClose={close} />}
      {!problem && doing !== 'schedule' && (
        <>
          <RowsProgress />
          {played && <Played {...played} />}
          <Inputs key={JSON.stringify(inputs)} recipe={recipe} rows={rows} onRows={setRows} onEdit={change} />
          <Steps source={source} stoppedAt={earlier.length === 0 ? played?.block?.step : undefined} onEdit={change} />
        </>
      )}
      {failure && <Failure>{failure}</Failure>}
      {doing === 'delete' && (
        <AskFirst
          question={t('recipes.edit.deleteAsk')}
          yes={t('recipes.edit.delete')}
          onYes={remove}
          onCancel={close}
        />
      )}
    </>
  );
}

interface Editing {
  onEdit(this: void, edit: RecipeEdit): Promise<boolean>;
}

interface InputsProps extends Editing, Pick<Props, 'recipe'> {
  rows?: ChosenRows;
  onRows(this: void, rows: ChosenRows | undefined): void;
}

function Inputs({ recipe: { source, inputs }, rows, onRows, onEdit }: InputsProps): ReactNode {
  const { t } = useTranslation();
  const [values, setValues] = useState<Values>({});
  const { play, playing, refusal } = usePlay(source);
  const changed = Object.entries(values).filter(
    ([name, value]) => !inputs[name]!.secret && value !== inputs[name]!.default,
  );
  const hasInputs = Object.keys(inputs).length > 0;
  if (rows)
    return (
      <div className="card fields">
        <PlayRows key={rows.key} source={source} inputs={inputs} rows={rows} onClose={() => onRows(undefined)} />
        {'problem' in rows.preview && (
          <footer>
            <button className="button" onClick={() => onRows(undefined)}>
              {t('common.cancel')}
            </button>
          </footer>
        )}
      </div>
    );
  return (
    <form
      className="card fields recipe-inputs"
      onSubmit={(event) => {
        event.preventDefault();
        void play(values);
      }}
    >
      <InputFields inputs={inputs} values={values} onChange={setValues} />
      {refusal && <Notice>{refusal}</Notice>}
      <footer>
        <p className="muted">{t(hasInputs ? 'recipes.withInputs' : 'recipes.noInputs')}</p>
        {changed.length > 0 && (
          <button
            className="button"
            type="button"
            onClick={() => void onEdit({ kind: 'defaults', values: Object.fromEntries(changed) })}
          >
            {t('recipes.edit.defaults')}
          </button>
        )}
        {hasInputs && <ChooseRows source={source} onChosen={onRows} />}
        <button className="button primary" disabled={playing}>
          {t('recipes.play')}
        </button>
      </footer>
    </form>
  );
}

function Steps({ source, stoppedAt, onEdit }: Editing & { source: string; stoppedAt?: number }): ReactNode {
  const { t } = useTranslation();
  const loaded = useLoaded(source, () => request('recipes:outline', source));
  // The lines of an earlier text stay in view for a moment, and their numbers no longer hold.
  const edit: typeof onEdit = async (given) => !loaded.loading && onEdit(given);
  return (
    <section>
      <h2>{t('recipes.steps.title')}</h2>
      {loaded.value ? <RecipeSteps {...loaded.value} stoppedAt={stoppedAt} onEdit={edit} /> : <Pending {...loaded} />}
    </section>
  );
}
