import { createInstance, type i18n } from 'i18next';
import { blocks } from './blocks.ts';
import { common } from './common.ts';
import { evals } from './evals.ts';
import { history } from './history.ts';
import { home } from './home.ts';
import { live } from './live.ts';
import { mistakes } from './mistakes.ts';
import { prompts } from './prompts.ts';
import { recipes } from './recipes.ts';
import { rows } from './rows.ts';
import { recording } from './recording.ts';
import { runs } from './runs.ts';
import { schedules } from './schedules.ts';
import { settings } from './settings.ts';
import { setup } from './setup.ts';
import { steps } from './steps.ts';
import { tray } from './tray.ts';

export type Language = 'en' | 'ko';

const inLanguage = <L extends Language>(language: L) => ({
  blocks: blocks[language],
  common: common[language],
  evals: evals[language],
  history: history[language],
  home: home[language],
  live: live[language],
  mistakes: mistakes[language],
  prompts: prompts[language],
  recipes: recipes[language],
  rows: rows[language],
  recording: recording[language],
  runs: runs[language],
  schedules: schedules[language],
  settings: settings[language],
  setup: setup[language],
  steps: steps[language],
  tray: tray[language],
});

/** `<value/>` marks where someone else's text goes. It is put in as an element, and never passes through i18next. */
export const MESSAGES = { en: inLanguage('en'), ko: inLanguage('ko') };

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: (typeof MESSAGES)['en'] };
  }
}

export function createMessages(): i18n {
  const messages = createInstance();
  void messages.init({
    lng: 'en',
    resources: { en: { translation: MESSAGES.en }, ko: { translation: MESSAGES.ko } },
    initAsync: false,
    // Messages end up in React or in native menus, and neither reads HTML.
    interpolation: { escapeValue: false },
  });
  return messages;
}

/** The first of the system's preferred languages that Chaperone speaks. */
export function systemLanguage(preferred: string[]): Language {
  const spoken = preferred.map((tag) => tag.split(/[-_]/)[0]).find((code) => code === 'en' || code === 'ko');
  return spoken ?? 'en';
}
