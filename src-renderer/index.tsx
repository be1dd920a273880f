import './base.css';
import type { ComponentType } from 'react';
import { createRoot } from 'react-dom/client';
import { I18nextProvider } from 'react-i18next';
import type { WindowKind } from '../src-shared/ipc.ts';
import { createMessages } from '../src-shared/messages/index.ts';
import { ErrorBoundary } from './components/ErrorBoundary.tsx';
import { ComposeView } from './compose/ComposeView.tsx';
import { LiveView } from './live/LiveView.tsx';
import { MainView } from './main/MainView.tsx';
import { PromptView } from './prompts/PromptView.tsx';
import { RecordingSign } from './recording/RecordingSign.tsx';
import { connect } from './store.ts';

const VIEWS: Record<WindowKind, ComponentType> = {
  prompt: PromptView,
  live: LiveView,
  main: MainView,
  compose: ComposeView,
  recording: RecordingSign,
};
const View = VIEWS[location.hash.slice(1) as WindowKind];
const messages = createMessages();

await connect(({ language }) => {
  document.documentElement.lang = language;
  if (language !== messages.language) void messages.changeLanguage(language);
});

createRoot(document.getElementById('root')!).render(
  <I18nextProvider i18n={messages}>
    <ErrorBoundary>
      <View />
    </ErrorBoundary>
  </I18nextProvider>,
);
