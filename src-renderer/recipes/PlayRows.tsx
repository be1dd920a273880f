import './rows.css';
import { useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { RecipeFile, Values } from '../../src-shared/recipes.ts';
import { ROW_LIMITS, type RowsPreview } from '../../src-shared/rows.ts';
import { Notice } from '../components/Notice.tsx';
import { RowsTable } from '../components/RowsTable.tsx';
import { useEscape } from '../components/use-escape.ts';
import { request } from '../store.ts';
import { InputFields } from './InputFields.tsx';

export interface ChosenRows {
  /** Another for each choice, also of the same file. */
  key: number;
  file: string;
  bytes: Uint8Array<ArrayBuffer>;
  preview: RowsPreview | { problem: string };
}

/** Lets the person choose a CSV file for a recipe. */
export function ChooseRows({
  source,
  onChosen,
}: {
  source: string;
  onChosen(this: void, rows: ChosenRows): void;
}): ReactNode {
  const { t } = useTranslation();
  const picker = useRef<HTMLInputElement>(null);

  async function open(file: File): Promise<void> {
    // One byte past the limit is enough for the file to be refused.
    const bytes = new Uint8Array(await file.slice(0, ROW_LIMITS.bytes + 1).arrayBuffer());
    onChosen({
      key: Date.now(),
      file: file.name,
      bytes,
      preview: await request('rows:preview', { source, values: {}, bytes }),
    });
  }

  return (
    <>
      <button className="button" type="button" onClick={() => picker.current!.click()}>
        {t('rows.choose')}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".csv,.tsv,.txt"
        aria-label={t('rows.file')}
        onChange={({ target }) => {
          const [file] = target.files!;
          const unread = { bytes: new Uint8Array(), preview: { problem: t('mistakes.unreadable') } };
          if (file) void open(file).catch(() => onChosen({ key: Date.now(), file: file.name, ...unread }));
          // The same file may be chosen again once it has been mended.
          target.value = '';
        }}
      />
    </>
  );
}

interface Props extends Pick<RecipeFile, 'source' | 'inputs'> {
  rows: ChosenRows;
  onClose(this: void): void;
}

/** Shows the rows of the chosen file, and plays them. */
export function PlayRows({ source, inputs, rows: { file, bytes, preview }, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const [values, setValues] = useState<Values>({});
  const [refusal, setRefusal] = useState<string>();
  const [playing, setPlaying] = useState(false);
  useEscape(onClose);
  const name = plainLine(file, 200);
  if ('problem' in preview)
    return (
      <div className="play-rows">
        <Notice>{`${name}: ${preview.problem}`}</Notice>
      </div>
    );
  const { table, unfinished } = preview;
  const others = Object.entries(inputs).filter(([input]) => !table.columns.includes(input));

  async function play(resume?: string): Promise<void> {
    setPlaying(true);
    const why = await request('rows:play', { source, values, bytes, resume }).catch(() => t('common.failed'));
    setPlaying(false);
    if (why) setRefusal(why);
    else onClose();
  }

  return (
    <div className="play-rows">
      <h2 className="caption">
        <bdi>{name}</bdi> · {t('rows.count', { count: table.rows.length })}
      </h2>
      <RowsTable {...table} label={name} />
      {others.length > 0 && <p className="muted">{t('rows.sameInAll')}</p>}
      <InputFields inputs={Object.fromEntries(others)} values={values} onChange={setValues} />
      {unfinished && <p>{t('rows.unfinished', { left: unfinished.left })}</p>}
      {unfinished?.whyNot && <Notice>{unfinished.whyNot}</Notice>}
      {refusal && <Notice>{refusal}</Notice>}
      <footer>
        <button className="button" type="button" onClick={onClose}>
          {t('common.cancel')}
        </button>
        <button
          className={unfinished ? 'button' : 'button primary'}
          type="button"
          disabled={playing}
          onClick={() => void play()}
        >
          {t(unfinished ? 'rows.again' : 'rows.play')}
        </button>
        {unfinished && !unfinished.whyNot && (
          <button className="button primary" type="button" disabled={playing} onClick={() => void play(unfinished.id)}>
            {t('rows.resume')}
          </button>
        )}
      </footer>
    </div>
  );
}
