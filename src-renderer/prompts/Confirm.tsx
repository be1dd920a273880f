import {
  CircleQuestionMark,
  CreditCard,
  FilePen,
  Package,
  Send,
  Settings,
  Trash2,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Concern, Prompt } from '../../src-shared/events.ts';
import { titleOf, windowName } from '../../src-shared/history/words.ts';
import { MarkedPicture } from '../components/MarkedPicture.tsx';
import { Notice } from '../components/Notice.tsx';
import { InFull, Quoted } from '../components/Quoted.tsx';
import { StepWords } from '../components/StepWords.tsx';
import { OutcomeCard } from './OutcomeCard.tsx';
import { Claims, Heading, Row } from './parts.tsx';

const ICONS: Partial<Record<Concern, LucideIcon>> = {
  send: Send,
  delete: Trash2,
  pay: CreditCard,
  install: Package,
  settings: Settings,
  overwrite: FilePen,
  unknown: CircleQuestionMark,
};

export function Confirm(prompt: Extract<Prompt, { kind: 'confirm' }>): ReactNode {
  const { task, risk, step, intent, evidence } = prompt;
  const { t } = useTranslation();
  const { crop, label, asked, window, text, outcome, file, isUnread } = evidence;
  return (
    <>
      <Heading
        Icon={ICONS[risk] ?? TriangleAlert}
        tone={risk === 'unknown' ? 'accent' : 'danger'}
        title={titleOf(t, prompt)}
        note={t(risk === 'unknown' ? 'prompts.confirm.unknownNote' : 'prompts.confirm.warning')}
      />
      <div className="evidence">
        {outcome && <OutcomeCard outcome={outcome} text={text} />}
        {isUnread && <Notice>{t('prompts.confirm.unread')}</Notice>}
        {file?.why && <Notice>{t(`prompts.confirm.fileConcerns.${file.why}`)}</Notice>}
        <section className="seen card">
          <h2 className="caption">{t('prompts.confirm.seen')}</h2>
          {crop && (
            <div
              className="crop"
              data-size={isUnread ? 'whole' : outcome && 'small'}
              style={{ aspectRatio: crop.size.width / crop.size.height }}
            >
              <MarkedPicture
                picture={crop.picture}
                size={crop.size}
                at={crop.point}
                outline={crop.outline}
                label={t(isUnread ? 'prompts.confirm.whole' : 'prompts.confirm.crop')}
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
            {asked && (
              <Row name={t('prompts.confirm.asked')}>
                <Quoted text={asked} wraps />
              </Row>
            )}
            {file?.path && (
              <Row name={t('prompts.confirm.file')}>
                <InFull text={file.path} />
              </Row>
            )}
            {file?.app && (
              <Row name={t('prompts.confirm.app')}>
                <Quoted text={file.app} />
              </Row>
            )}
            {window && (
              <Row name={t('prompts.confirm.window')}>
                <Quoted text={windowName(window)} />
              </Row>
            )}
            {[step?.action === 'open' && step.url, !outcome && text].map(
              (outgoing, index) =>
                outgoing && (
                  <Row key={index} name={t('prompts.confirm.text')}>
                    <InFull text={outgoing} />
                  </Row>
                ),
            )}
          </dl>
        </section>
      </div>
      <Claims task={task} intent={intent} />
    </>
  );
}
