// A walk through every screen and prompt, for the accessibility test and the screenshots.
import type { Language } from '../../src-shared/messages/index.ts';
import { setUpBrain } from '../brains/installed.ts';
import { messagesStandIn } from '../brains/messages-stand-in.ts';
import { report } from '../brains/stand-in.ts';
import type { TestDesktop } from '../desktop/desktop.ts';
import type { Person } from '../desktop/person.ts';
import { App } from './app.ts';
import { goal } from './tour/compose.ts';
import { firstLaunch, tryIt } from './tour/first-launch.ts';
import { history } from './tour/history.ts';
import { loadingAndFailed } from './tour/loading.ts';
import { ownPages } from './tour/own-pages.ts';
import { confirmsAndHandsOff } from './tour/prompts.ts';
import { oneRecipe, recipes, recording, rows, stoppedPlay } from './tour/recipes.ts';
import { schedules } from './tour/schedules.ts';
import { modelServer, remembered } from './tour/settings.ts';
import { macPermissions } from './tour/setup.ts';
import { Guide, type Visit } from './tour/guide.ts';
import { WORDS } from './tour/samples.ts';

/** It is walked in the first of `languages`, and each stop is visited in all of them. */
export async function tour(desktop: TestDesktop, person: Person, languages: Language[], visit: Visit) {
  const [language] = languages;
  const words = WORDS[language];
  const server = await messagesStandIn([
    { calls: [['screenshot']] },
    report('needs-you', words.question),
    report('done', words.answer, { verified: [words.reply] }),
  ]);
  Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, server.url));
  const app = await App.start(desktop, person, { settings: { language, brain: 'anthropic' } });
  try {
    const guide = new Guide(desktop, app, await app.openMain(), languages, visit);
    await firstLaunch(guide);
    await modelServer(guide);
    await tryIt(guide);
    await history(guide);
    await recipes(guide);
    await rows(guide);
    await stoppedPlay(guide);
    await oneRecipe(guide);
    await recording(guide);
    await schedules(guide);
    await goal(guide);
    await confirmsAndHandsOff(guide);
    await ownPages(guide);
    await remembered(guide);
    await macPermissions(guide);
    await loadingAndFailed(guide);
  } finally {
    await app.close();
    server.close();
  }
}
