import { CreditCard, FilePen, Package, Send, Settings, Trash2, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Concern, Prompt } from '../../src-shared/events.ts';
import { windowName } from '../../src-shared/history/words.ts';
import { MarkedPicture } from '../components/MarkedPicture.tsx';
import { InFull, Quoted } from '../components/Quoted.tsx';
import { StepWords } from '../components/StepWords.tsx';
import { Claims, Heading, Row } from './parts.tsx';

const ICONS: Partial<Record<Concern, LucideIcon>> = {
  send: Send,
  delete: Trash2,
  pay: CreditCard,
  install: Package,
  settings: Settings,
  overwrite: FilePen,
};

export function Confirm({ task, risk, step, intent, evidence }: Extract<Prompt, { kind: 'confirm' }>): ReactNode {
  const { t } = useTranslation();
  const { crop, label, window, text } = evidence;
  return (
    <>
      <Heading
        Icon={ICONS[risk] ?? TriangleAlert}
        tone="danger"
        title={t(`prompts.confirm.title.${risk}`)}
        note={t('prompts.confirm.warning')}
      />
      <section className="evidence card">
        <h2 className="caption">{t('prompts.confirm.seen')}</h2>
        {crop && (
          <div className="crop" style={{ aspectRatio: crop.size.width / crop.size.height }}>
            <MarkedPicture
              picture={crop.picture}
              size={crop.size}
              at={crop.point}
              outline={crop.outline}
              label={t('prompts.confirm.crop')}
            />
          </div>
        )}
        <dl>
          {step && (
            <Row name={t('prompts.confirm.step')}>
              <StepWords step={step} />
            </Row>
          )}
          {label && (
            <Row name={t('prompts.confirm.label')}>
              <Quoted text={label} wraps />
            </Row>
          )}
          {window && (
            <Row name={t('prompts.confirm.window')}>
              <Quoted text={windowName(window)} />
            </Row>
          )}
          {[step?.action === 'open' && step.url, text].map(
            (outgoing, index) =>
              outgoing && (
                <Row key={index} name={t('prompts.confirm.text')}>
                  <InFull text={outgoing} />
                </Row>
              ),
          )}
        </dl>
      </section>
      <Claims task={task} intent={intent} />
    </>
  );
}
