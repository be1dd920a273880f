import {
  AppWindow,
  CloudUpload,
  Eye,
  Hand,
  HardDrive,
  KeyRound,
  Lock,
  Monitor,
  MousePointer2,
  OctagonX,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isLocal, type Prompt } from '../../src-shared/events.ts';
import { chordLabel } from '../../src-shared/shortcut.ts';
import { BlockNotice, Notice } from '../components/Notice.tsx';
import { InQuotes, Sentence } from '../components/Quoted.tsx';
import { useShell } from '../store.ts';
import { Claims, Heading } from './parts.tsx';

export function View({ task, surface }: Prompt): ReactNode {
  const { t } = useTranslation();
  const who = t(`prompts.who.${task.client.kind}`);
  const { recipient, isOnThisComputer, isTextOnly } = task.client;
  const local = isLocal(task.client);
  return (
    <>
      <Heading
        Icon={Eye}
        tone="accent"
        title={t(surface === 'desktop' ? 'prompts.view.title' : `prompts.on.${surface}.view`, { who })}
      />
      <Claims task={task} />
      <ul className="facts">
        <Scope
          surface={surface}
          task={task}
          everything={t(surface === 'desktop' ? 'prompts.view.scope' : `prompts.on.${surface}.scope`)}
        />
        <li>
          {local || isOnThisComputer ? <HardDrive /> : <CloudUpload />}
          {recipient
            ? t(isOnThisComputer ? 'prompts.view.picturesGoHere' : 'prompts.view.picturesGoTo', {
                recipient,
                context: isTextOnly ? 'text' : undefined,
              })
            : t(local ? 'prompts.view.picturesStay' : 'prompts.view.picturesLeave')}
        </li>
        <li>
          <Lock />
          {t('prompts.view.noInput')}
        </li>
      </ul>
    </>
  );
}

export function Operate({ task, intent, surface, background, app }: Extract<Prompt, { kind: 'operate' }>): ReactNode {
  const { t } = useTranslation();
  const { stopShortcut, mac } = useShell();
  const who = t(`prompts.who.${task.client.kind}`);
  const onDesktop = app === undefined ? 'prompts.operate.title' : 'prompts.operate.behind';
  const hands = background ? 'leavesAlone' : surface === 'desktop' ? 'yields' : 'borrows';
  return (
    <>
      <Heading
        Icon={app === undefined ? MousePointer2 : AppWindow}
        tone="accent"
        title={t(surface === 'desktop' ? onDesktop : `prompts.on.${surface}.operate`, { who })}
      />
      <Claims task={task} intent={intent} />
      <ul className="facts">
        {app === undefined ? (
          <Scope
            surface={surface}
            task={task}
            everything={t(surface === 'desktop' ? 'prompts.operate.scope' : `prompts.on.${surface}.scope`)}
          />
        ) : (
          <li>
            <AppWindow />
            <Sentence message="prompts.operate.behindScope" value={<InQuotes text={app} />} />
          </li>
        )}
        <li>
          <Hand />
          {t(`prompts.operate.${app === undefined ? hands : 'behindYields'}`)}
        </li>
        {stopShortcut && (
          <li>
            <OctagonX />
            <Sentence message="prompts.operate.shortcut" value={<kbd>{chordLabel(stopShortcut, mac)}</kbd>} />
          </li>
        )}
      </ul>
    </>
  );
}

export function HandsOff({ task, reason, obstacle, culprit }: Extract<Prompt, { kind: 'hands-off' }>): ReactNode {
  const { t } = useTranslation();
  const [handsOff, note] = [t('prompts.handsOff.title'), t('prompts.handsOff.blocked')];
  if (reason === 'user-active' || reason === 'taken-over') {
    return (
      <>
        <Heading Icon={Hand} tone="warning" title={handsOff} note={note} />
        <BlockNotice reason={reason} />
        <Claims task={task} />
      </>
    );
  }
  return (
    <>
      <Heading Icon={TriangleAlert} tone="warning" title={t(`blocks.${obstacle ?? reason}`)} note={note} />
      {culprit && (
        <Notice>
          <Sentence message="blocks.culprit" value={<InQuotes text={culprit} />} />
        </Notice>
      )}
      <Claims task={task} />
      <ul className="facts">
        <li>
          <Hand />
          {handsOff}
        </li>
      </ul>
    </>
  );
}

function Scope({ task, surface, everything }: Pick<Prompt, 'task' | 'surface'> & { everything: string }): ReactNode {
  const { t } = useTranslation();
  const keepsSignIns = useShell(({ settings }) => settings.keepBrowserProfile);
  const { apps, displays } = task;
  // Only in our own browser can a task be held to its sites.
  const sites = surface === 'browser' ? task.sites : undefined;
  const onDisplays = displays && t('prompts.onlyDisplays', { count: displays.length });
  return (
    <>
      {sites && <Names title={t('prompts.onlySites', { number: sites.length })} names={sites} />}
      {apps && <Names title={t('prompts.onlyApps', { number: apps.length })} names={apps} more={onDisplays} />}
      {!apps && !sites && (
        <li>
          <Monitor />
          {onDisplays ?? everything}
        </li>
      )}
      {surface === 'browser' && keepsSignIns && (
        <li>
          <KeyRound />
          {t('prompts.keptSignIns')}
        </li>
      )}
    </>
  );
}

/** Every name in a narrowed grant is listed: one that was cut off would be granted unseen. */
function Names({ title, names, more }: { title: string; names: string[]; more?: string }): ReactNode {
  return (
    <li>
      <AppWindow />
      <div className="apps" tabIndex={0}>
        {title}
        {names.map((name, index) => (
          <span className="sentence" key={index}>
            <InQuotes text={name} />
          </span>
        ))}
        {more}
      </div>
    </li>
  );
}
