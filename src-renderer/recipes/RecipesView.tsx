import './recipes.css';
import { ListVideo } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { PlayResult, RecipeFile, Values } from '../../src-shared/recipes.ts';
import { focusFirst } from '../components/focus-first.ts';
import { Notice } from '../components/Notice.tsx';
import { Pending } from '../components/Pending.tsx';
import { Row } from '../components/Row.tsx';
import { useEscape } from '../components/use-escape.ts';
import { useLoaded } from '../components/use-loaded.ts';
import { OutcomeBadge } from '../history/parts.tsx';
import { request, useShell } from '../store.ts';
import { InputFields } from './InputFields.tsx';
import { Outputs } from './Outputs.tsx';
import { ChooseRows, PlayRows, type ChosenRows } from './PlayRows.tsx';
import { RowResults, RowsProgress } from './RowResults.tsx';

export function RecipesView(): ReactNode {
  const { t } = useTranslation();
  const played = useShell((state) => state.played);
  const loaded = useLoaded('recipes', () => request('recipes:list'));
  const { value: recipes, reload } = loaded;
  useEffect(() => {
    // The recipe files are edited in another app, so the list is read again when the window regains the focus.
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);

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
      </header>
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

function Played({ id, name, outcome, block, rest, outputs, rowCounts }: PlayResult): ReactNode {
  const { t } = useTranslation();
  const text = block ? (
    <>
      {t(block.row ? 'rows.stoppedAt' : 'recipes.stoppedAt', { ...block })}{' '}
      {t(`blocks.${block.obstacle ?? block.reason}`)}
      {(rest || block.reason === 'invalid' || block.row || (block.reason === 'no-permission' && !block.obstacle)) && (
        <span className="detail">{plainLine(block.message, 300)}</span>
      )}
    </>
  ) : (
    t(rowCounts ? 'rows.done' : 'recipes.done')
  );
  return (
    <output className="card listing">
      <Row
        lead={<OutcomeBadge outcome={outcome} />}
        title={t('recipes.last', { name: plainLine(name, 200) })}
        text={text}
      >
        {rest && (
          <button className="button primary" onClick={() => void request('recipes:hand-over')}>
            {t('recipes.handOver')}
          </button>
        )}
      </Row>
      <Outputs outputs={outputs} />
      {rowCounts && <RowResults id={id} block={block} />}
    </output>
  );
}

function Recipe({ file, name, source, steps, inputs, problem }: RecipeFile): ReactNode {
  const { t } = useTranslation();
  const [values, setValues] = useState<Values>();
  const [refusal, setRefusal] = useState<string>();
  const [playing, setPlaying] = useState(false);
  const [rows, setRows] = useState<ChosenRows>();
  const hasInputs = Object.keys(inputs).length > 0;
  useEscape(() => setValues(undefined));

  async function play(): Promise<void> {
    setPlaying(true);
    const why = await request('recipes:play', { source, values: values ?? {} }).catch(String);
    setPlaying(false);
    setRefusal(why);
    if (!why) setValues(undefined);
  }

  return (
    <form
      className="fields"
      onSubmit={(event) => {
        event.preventDefault();
        if (hasInputs && !values) setValues({});
        else void play();
      }}
    >
      <Row title={plainLine(name, 200)} text={!problem && `${file} · ${t('history.stepCount', { count: steps })}`}>
        {!values && hasInputs && <ChooseRows source={source} onChosen={setRows} />}
        {!values && !problem && (
          <button className="button" disabled={playing}>
            {t(hasInputs ? 'recipes.open' : 'recipes.play')}
          </button>
        )}
      </Row>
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
