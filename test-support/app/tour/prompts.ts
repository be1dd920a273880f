import { Agent } from '../agent.ts';
import type { Guide } from './guide.ts';
import { CONFIRMS } from './samples.ts';

export async function confirmsAndHandsOff(guide: Guide) {
  const agent = await Agent.connect(guide.desktop, 'Claude Code');
  const look = agent.look({ task: `${guide.words.goal}. `.repeat(30), mode: 'visual' });
  await guide.prompt('view-long', 'prompts.view.yes');
  await look;
  await dressPrompt(guide, { app: 'Ledger', background: true });
  await Promise.all([agent.do([{ action: 'wait', ms: 0 }]), guide.prompt('operate-behind', 'prompts.operate.yes')]);
  await pauseForNote(guide);
  for (const [name, looks] of Object.entries(CONFIRMS)) await confirm(guide, agent, name, looks);
  for (let block = 0; block < 3; block++) await agent.do([{ action: 'focus', window: 'No such window', timeoutMs: 1 }]);
  const live = await guide.app.window('live');
  await live.getByTestId('live-frame').waitFor();
  await guide.at('live-blocked', 'blocks.not-found', live);
  await live.getByRole('button', { name: guide.t('live.saw') }).dispatchEvent('click');
  await live.getByTestId('frame').waitFor();
  await guide.visit('live-seen', live);
  await guide.at('home-at-work', 'home.atWork.states.asking');
  await guide.prompt('hands-off', 'common.stop');
  await agent.close();
}

async function pauseForNote(guide: Guide) {
  await guide.press('live', 'common.pause');
  await guide.at('live-paused', 'live.withNote', await guide.app.window('live'));
  await guide.press('live', 'live.withNote');
  await guide.at('compose-note', 'runs.compose.note', await guide.app.window('compose'));
  await guide.press('compose', 'runs.compose.close');
  await guide.press('live', 'common.resume');
}

/** A real prompt, whose page is told that it is about the sample. */
async function confirm(guide: Guide, agent: Agent, name: string, looks: object) {
  await dressPrompt(guide, looks);
  const call = agent.do([{ action: 'wait', ms: 0, risk: 'other' }]);
  await guide.prompt(name, 'table' in looks ? 'rows.unsure.yes' : 'prompts.confirm.yes');
  await call;
}

function dressPrompt(guide: Guide, looks: object) {
  return guide.app.inMain(({ BrowserWindow }, given) => {
    const { webContents } = BrowserWindow.getAllWindows().find((each) => each.webContents.getURL().endsWith('#prompt'));
    webContents.send = (channel, update) => {
      const dressed = structuredClone(update);
      const { prompt } = dressed.state.status;
      if (prompt?.kind === 'operate') Object.assign(prompt, given);
      if (prompt?.kind === 'confirm')
        Object.assign(prompt, given, { evidence: { ...prompt.evidence, ...given.evidence } });
      Object.getPrototypeOf(webContents).send.call(webContents, channel, dressed);
    };
  }, looks);
}
