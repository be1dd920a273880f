import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DAYS } from '../../src-shared/messages/describe-schedule.ts';
import type { Values } from '../../src-shared/recipes.ts';
import { focusFirst } from '../components/focus-first.ts';
import { Notice } from '../components/Notice.tsx';
import { Row } from '../components/Row.tsx';
import { Segments } from '../components/Segments.tsx';
import { useEscape } from '../components/use-escape.ts';
import { useLoaded } from '../components/use-loaded.ts';
import { InputFields } from '../recipes/InputFields.tsx';
import { request } from '../store.ts';
import { TimeField } from './TimeField.tsx';

interface Props {
  /** The recipe that is chosen at first. */
  file?: string;
  onProposed(this: void, id: string): void;
  onClose(this: void): void;
}

/** What and when. How far it may go is chosen next, in approving it. */
export function NewSchedule({ file: first = '', onProposed, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const recipes = useLoaded('recipes', () => request('recipes:list')).value?.filter(({ problem }) => !problem);
  const [file, setFile] = useState(first);
  const [values, setValues] = useState<Values>({});
  const [repeat, setRepeat] = useState<keyof typeof DAYS | 'pattern'>('daily');
  const [problem, setProblem] = useState<string>();
  const recipe = recipes?.find((one) => one.file === file);
  useEscape(onClose);

  async function propose(form: FormData): Promise<void> {
    const text = (name: string): string => form.get(name) as string;
    const when = repeat === 'pattern' ? text('pattern') : `${text('minute')} ${text('hour')} * * ${DAYS[repeat]}`;
    const what = recipe ? { source: recipe.source, values } : { goal: text('goal') };
    const answer = await request('schedules:propose', { what, when, terms: {} });
    if ('problem' in answer) return setProblem(answer.problem);
    onProposed(answer.id);
  }

  return (
    <form
      ref={focusFirst}
      className="card fields"
      onSubmit={(event) => {
        event.preventDefault();
        propose(new FormData(event.currentTarget)).catch(() => setProblem(t('schedules.failed')));
      }}
    >
      <Row title={t('schedules.what')}>
        <select
          className="field"
          aria-label={t('schedules.what')}
          value={file}
          onChange={({ target }) => {
            setFile(target.value);
            setValues({});
          }}
        >
          <option value="">{t('schedules.aGoal')}</option>
          {recipes?.map((one) => (
            <option key={one.file} value={one.file}>
              {one.name}
            </option>
          ))}
        </select>
      </Row>
      {recipe ? (
        <InputFields key={file} inputs={recipe.inputs} values={values} onChange={setValues} />
      ) : (
        <Row title={t('schedules.goal')}>
          <textarea className="field" name="goal" aria-label={t('schedules.goal')} rows={3} required />
        </Row>
      )}
      <Row title={t('schedules.when')}>
        <Segments
          label={t('schedules.when')}
          options={t('schedules.repeats', { returnObjects: true })}
          value={repeat}
          onChange={setRepeat}
        />
      </Row>
      <Row
        title={t(repeat === 'pattern' ? 'schedules.repeats.pattern' : 'schedules.time')}
        text={repeat === 'pattern' && t('schedules.patternHint')}
      >
        {repeat === 'pattern' ? (
          <input
            className="field"
            key="pattern"
            name="pattern"
            aria-label={t('schedules.repeats.pattern')}
            placeholder="30 9 * * MON"
            required
          />
        ) : (
          <TimeField />
        )}
      </Row>
      {problem && <Notice>{problem}</Notice>}
      <footer>
        <button className="button" type="button" onClick={onClose}>
          {t('common.cancel')}
        </button>
        <button className="button primary">{t('schedules.continue')}</button>
      </footer>
    </form>
  );
}
