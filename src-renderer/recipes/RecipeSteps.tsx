import { Braces, Info, Trash2 } from 'lucide-react';
import { useState, type CSSProperties, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { plainLine } from '../../src-shared/plain-text.ts';
import { fixedValueOf, type Outline, type RecipeEdit, type StepLine } from '../../src-shared/recipe-edits.ts';
import { NameField } from './NameField.tsx';
import { StepDetails, StepSentence } from './StepSentence.tsx';

interface Props extends Outline {
  /** The step at which its last play stopped, from 1. */
  stoppedAt?: number;
  /** Gives whether the change was made. */
  onEdit(this: void, edit: RecipeEdit): Promise<boolean>;
}

export function RecipeSteps({ lines, notes, stoppedAt, onEdit }: Props): ReactNode {
  const { t } = useTranslation();
  const [naming, setNaming] = useState<number>();
  return (
    <div className="card">
      <ol className="recipe-steps">
        {lines.map((line, index) => {
          const number = index + 1;
          return (
            <StepRow key={index} line={line} mark={number} tone={stoppedAt === number ? 'warning' : undefined}>
              {naming === index ? (
                <NameField
                  label={t('recipes.edit.inputName')}
                  initial={suggestedName(line)}
                  onDone={(name) => onEdit({ kind: 'input', index, name })}
                  onClose={() => setNaming(undefined)}
                />
              ) : (
                <span className="tools">
                  {fixedValueOf(line.step) && (
                    <Tool label={t('recipes.edit.makeInput', { number })} onClick={() => setNaming(index)}>
                      <Braces />
                    </Tool>
                  )}
                  {lines.length > 1 && (
                    <Tool
                      label={t('recipes.edit.remove', { number })}
                      onClick={() => void onEdit({ kind: 'remove', index })}
                    >
                      <Trash2 />
                    </Tool>
                  )}
                </span>
              )}
            </StepRow>
          );
        })}
      </ol>
      {notes.length > 0 && (
        <div className="last-notes">
          <Notes notes={notes} />
        </div>
      )}
    </div>
  );
}

interface RowProps {
  line: StepLine;
  mark: ReactNode;
  tone?: string;
  className?: string;
  children?: ReactNode;
}

export function StepRow({
  line: { step, depth, startsElse, notes },
  mark,
  tone,
  className,
  children,
}: RowProps): ReactNode {
  const { t } = useTranslation();
  return (
    <li className={className} data-tone={tone} style={{ '--depth': depth } as CSSProperties}>
      {startsElse && <p className="else">{t('recipes.steps.else')}</p>}
      <span className="mark">{mark}</span>
      <div className="words">
        <p>
          <StepSentence step={step} />
        </p>
        <StepDetails step={step} />
        <Notes notes={notes} />
      </div>
      {children}
    </li>
  );
}

function Notes({ notes }: { notes: string[] }): ReactNode {
  return notes.map((note, index) => (
    <p key={index} className="note muted">
      <Info />
      <bdi>{plainLine(note, 300)}</bdi>
    </p>
  ));
}

function Tool({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick(this: void): void;
  children: ReactNode;
}): ReactNode {
  return (
    <button className="tool" aria-label={label} title={label} onClick={onClick}>
      {children}
    </button>
  );
}

/** A value that goes into a field is named after that field. */
function suggestedName({ step }: StepLine): string {
  const label =
    'at' in step && step.at && 'text' in step.at && fixedValueOf(step)?.path[0] !== 'at' ? step.at.text : '';
  return (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, 3).join('_');
}
