// One step of a recipe in plain words.
import type { ParseKeys } from 'i18next';
import type { ReactElement, ReactNode } from 'react';
import { Trans, useTranslation } from 'react-i18next';
import { place, quote, stepPhrase, type Piece } from '../../src-shared/messages/phrases.ts';
import { plainLine } from '../../src-shared/plain-text.ts';
import type { Condition } from '../../src-shared/protocol/requests.ts';
import { namesTick, type RecipeStep } from '../../src-shared/recipe-steps.ts';
import { useShell } from '../store.ts';

const MOST_CHARACTERS = 300;
/** A container may be named by its role alone. */
const PARTS = ['dialog', 'form', 'table', 'list', 'toolbar', 'document'] as const;

export function StepSentence({ step }: { step: RecipeStep }): ReactNode {
  const mac = useShell((state) => state.mac);
  if ('if' in step) return <Said message="recipes.steps.if" value={<Holds condition={step.if} />} />;
  if ('max' in step) {
    const until = step.until && <Holds condition={step.until} />;
    return (
      <Said message={until ? 'recipes.steps.repeatUntil' : 'recipes.steps.repeat'} value={until} number={step.max} />
    );
  }
  if (step.action === 'wait' && step.expect)
    return <Said message="recipes.steps.waitUntil" value={<Holds condition={step.expect} />} />;
  const at = 'at' in step && step.at ? <Pieces pieces={place(step.at)} /> : undefined;
  if (step.action === 'read')
    return (
      <Said
        message={step.nextRow ? 'recipes.steps.nextRow' : 'recipes.steps.read'}
        at={at}
        value={<Pieces pieces={quote(`{{${step.into}}}`)} />}
      />
    );
  const { message, value = [] } = stepPhrase(step, undefined, mac);
  if (step.action === 'fill' && namesTick(step.at) && /^(true|false)$/.test(step.text))
    return <Said message={step.text === 'true' ? 'recipes.steps.tick' : 'recipes.steps.untick'} at={at} />;
  if (at && step.action === 'fill' && step.text === '') return <Said message="recipes.steps.clear" at={at} />;
  const own = at && (step.action === 'fill' || step.action === 'select') && (`recipes.steps.${step.action}` as const);
  return <Said message={own || message} at={at} value={<Pieces pieces={value} />} />;
}

/** What else a step says: where its target lies, and what it expects. */
export function StepDetails({ step }: { step: RecipeStep }): ReactNode {
  const { t } = useTranslation();
  if (!('action' in step)) return undefined;
  const { near, in: container, column, nth } = 'at' in step && step.at && 'text' in step.at ? step.at : {};
  const named = (message: 'in' | 'near' | 'column' | 'window', text: string | undefined): ReactNode =>
    text && <Said key={message} message={`recipes.steps.${message}`} value={<Pieces pieces={quote(text)} />} />;
  const part = PARTS.find((role) => role === container);
  const details = [
    part ? <span key="in">{t(`recipes.parts.${part}`)}</span> : named('in', container),
    named('near', near),
    named('column', column),
    nth && <span key="nth">{t('recipes.steps.nth', { number: nth })}</span>,
    step.action === 'read' && [named('column', step.column), named('window', step.window)],
    'expect' in step && step.expect && step.action !== 'wait' && (
      <Said key="expect" message="recipes.steps.expects" value={<Holds condition={step.expect} />} />
    ),
    'risk' in step && step.risk && <span key="risk">{t('recipes.steps.asks')}</span>,
  ]
    .flat()
    .filter(Boolean);
  return details.length > 0 && <p className="details muted">{details}</p>;
}

function Holds({ condition }: { condition: Condition }): ReactNode {
  const [[kind, text]] = Object.entries(condition) as [['text' | 'gone' | 'title' | 'changed', string]];
  return (
    <Said message={`recipes.conditions.${kind}`} value={<Pieces pieces={kind === 'changed' ? [] : quote(text)} />} />
  );
}

function Said({
  message,
  number,
  ...slots
}: {
  message: ParseKeys;
  at?: ReactElement;
  value?: ReactElement;
  number?: number;
}): ReactNode {
  const components = { at: <Slot content={slots.at} />, value: <Slot content={slots.value} /> };
  return (
    <span>
      <Trans<ParseKeys> i18nKey={message} values={{ number }} components={components} />
    </span>
  );
}

const Slot = ({ content }: { content?: ReactElement }): ReactNode => content;

/** An input or an output, or what is worked out from one. */
function Placeholder({ written }: { written: string }): ReactNode {
  const { t } = useTranslation();
  const [name, part] = written.split('.');
  return <var>{part === 'above' || part === 'name' ? t(`recipes.derived.${part}`, { name }) : written}</var>;
}

function Pieces({ pieces }: { pieces: Piece[] }): ReactNode {
  return pieces.map(({ as, text }, index) => {
    if (as === 'plain') return text;
    if (as === 'key') return <kbd key={index}>{plainLine(text, MOST_CHARACTERS)}</kbd>;
    const parts = plainLine(text, MOST_CHARACTERS).split(/\{\{\s*(.+?)\s*\}\}/);
    const words = parts.map((part, at) => (at % 2 === 0 ? part : <Placeholder key={at} written={part} />));
    const isInput = parts.length === 3 && parts[0] === '' && parts[2] === '';
    return <bdi key={index}>{isInput ? words : <>“{words}”</>}</bdi>;
  });
}
