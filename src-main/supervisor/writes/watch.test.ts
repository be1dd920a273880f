import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { click, createRig, shows } from '../../../test-support/browser/rig.ts';
import { serve } from '../../../test-support/browser/site.ts';
import { PROMPT_MS } from '../access/rules/state.ts';

const rig = createRig();
const { person, controls } = rig;
const until = (check) => vi.waitFor(check, 20_000);
const prompt = () => until(() => controls.status().prompt ?? expect.unreachable('nothing is asked'));
let site, agent;

const send = (method, path, body = {}) =>
  `fetch('${path}', { method: '${method}', body: '${JSON.stringify(body).replaceAll('"', '&quot;')}' })`;
const done = (words) => `out.append('${words}')`;
const control = (label, code, role = 'button') => `<button role=${role} onclick="${code}">${label}</button>`;
/** A tab is safe by its role. */
const tab = (label, code) => control(label, code, 'tab');
const arrived = () => site.requests.flatMap(({ method, path }) => (method === 'GET' ? [] : `${method} ${path}`));
const asked = () =>
  person.confirms.splice(0).map(({ risk, outcome }) => `${risk} ${outcome?.destination?.replace(site.host, '')}`);
/** Runs a script's rest once the test says so, which is between two calls. */
const later = (code) => `fetch('/later').then(() => ${code})`;

async function show(...parts) {
  site.pages['/'] = `<!doctype html><meta charset=utf-8><title>Page</title>${parts.join(' ')}<p id=out></p>`;
  expect((await agent.open(site.url)).block).toBeUndefined();
}

async function release() {
  await until(() => expect(site.waiting).toBeDefined());
  site.waiting.end();
  site.waiting = undefined;
}

beforeEach(async () => {
  Object.assign(person, { confirms: [], saysYes: true, isAway: false });
  site = await serve({ '/later': (response) => (site.waiting = response) });
  agent = await rig.agent({ mode: 'text' });
});
afterEach(() => {
  agent.end();
  site.close();
});
afterAll(rig.close);

test('after a safe step, only a write that names its harm asks, and a no holds against every retry', async () => {
  const quiet = [send('POST', '/graphql', { query: '{ me }' }), send('POST', '/ping'), send('POST', '/api/rows')];
  const retrying = `(async () => { for (const id of [5, 5, 6]) await fetch('/items/' + id, { method: 'DELETE' }).catch(() => {}) })()`;
  await show(
    tab('News', `Promise.all([${quiet.join()}]).then(() => ${done('Loaded')})`),
    tab('Profile', `${send('PUT', '/me', { name: 'Kim', password: 'hunter22' })}.then(() => ${done('Stored')})`),
    tab('Inbox', `${done('Emptied')}; ${retrying}`),
  );
  expect((await agent.do(click('News', shows('Loaded')))).block).toBeUndefined();
  expect([asked(), arrived().length]).toEqual([[], 3]);

  expect((await agent.do(click('Profile', shows('Stored')))).steps).toMatchObject([{ state: 'verified' }]);
  expect(person.confirms.splice(0)).toMatchObject([
    { risk: 'overwrite', outcome: { destination: `PUT ${site.host}/me`, fields: [{ label: 'name', value: 'Kim' }] } },
  ]);

  person.saysYes = false;
  expect(await agent.do(click('Inbox', shows('Emptied')), click('News'))).toMatchObject({
    block: { reason: 'denied', step: 0, next: expect.stringContaining(`DELETE ${site.host}/items/5`) },
    steps: [{ state: 'sent' }, { state: 'not-run' }],
  });
  person.saysYes = true;
  expect([asked(), arrived().slice(3)]).toEqual([['delete DELETE /items/5'], ['PUT /me']]);
  expect((await agent.do(click('Inbox'))).block.reason).toBe('denied');
  expect(arrived()).not.toContain('DELETE /items/5');
});

test('a yes to a write sends nothing while the client has been told to wait', async () => {
  await show(tab('Profile', `${send('PUT', '/me')}.then(() => ${done('Stored')})`));
  person.isAway = true;
  const step = click('Profile', shows('Stored'));
  do expect((await agent.doWithin(200, step)).block.reason).toBe('waiting');
  while (!controls.status().prompt);
  rig.answer(true);
  await sleep(500);
  expect(arrived()).toEqual([]);
  expect((await agent.doWithin(20_000, step)).steps).toMatchObject([{ state: 'verified' }]);
  expect(arrived()).toEqual(['PUT /me']);
});

test('an unknown control asks only if it writes, also after a later step', async () => {
  await show(
    control('Ansicht drehen', done('Turned')),
    control('Besitz übernehmen', later(send('POST', '/api/7'))),
    tab('News', ''),
  );
  const { block } = await agent.do(click('Ansicht drehen', shows('Turned')), click('Besitz übernehmen'), click('News'));
  expect([block, asked()]).toEqual([undefined, []]);
  person.isAway = true;
  await release();
  expect(await prompt()).toMatchObject({
    risk: 'unknown',
    allowance: { control: 'POST /api/*', mayPassForTask: true },
  });
  expect(arrived()).toEqual([]);
  rig.answer(true);
  await until(() => expect(arrived()).toEqual(['POST /api/7']));
});

test('the yes to a step covers one write, and none that is worse or follows another step', async () => {
  const mail = send('POST', '/mail', { text: 'Please delete that file' });
  await show(
    control('Send', `${mail}.then(() => ${send('POST', '/more')}).then(() => ${done('Gone')})`),
    control('Publish', `${send('DELETE', '/drafts')}.then(() => ${done('Public')})`),
    control('Pay now', ''),
    tab('Profile', `${send('PUT', '/me')}.then(() => ${done('Stored')})`),
    '<form method=post action=/orders><input name=item value=Coat><button>Order</button></form>',
  );
  site.pages['/orders'] = 'Thank you';
  const steps = [click('Send', shows('Gone')), click('Publish', shows('Public')), click('Pay now')];
  const { block } = await agent.do(...steps, click('Profile', shows('Stored')), click('Order', shows('Thank you')));
  expect(block).toBeUndefined();
  expect(asked().map((words) => /\/\w+$/.exec(words.replace(/.*orders/, ''))?.[0] ?? 'step')).toEqual([
    'step',
    '/more',
    'step',
    '/drafts',
    'step',
    '/me',
    'step',
  ]);
  expect(arrived()).toEqual(['POST /mail', 'POST /more', 'DELETE /drafts', 'PUT /me', 'POST /orders']);
});

test('a step waits for a slow answer, also where its page stands still, and a remembered write passes', async () => {
  await show(
    tab(
      'Notes',
      `x = new XMLHttpRequest(); x.open('PUT', '/notes/' + out.childNodes.length, false); x.send(); setTimeout(() => ${done('Kept')}, 200)`,
    ),
  );
  person.isAway = true;
  const doing = agent.do(click('Notes', shows('Kept')));
  expect((await prompt()).allowance).toMatchObject({ place: site.host, control: 'PUT /notes/*' });
  // By then the tab has been found to stand still.
  await new Promise((resolve) => setTimeout(resolve, 2_500));
  rig.answer(true, { ms: 120_000, reach: 'always' });
  expect(await doing).toMatchObject({ status: 'ok', steps: [{ state: 'verified' }], limits: undefined });
  expect((await agent.do(click('Notes', shows('KeptKept')))).block).toBeUndefined();
  expect(arrived()).toEqual(['PUT /notes/0', 'PUT /notes/1']);
});

test('a write that comes between calls asks, and the next result tells what became of it', async () => {
  await show(tab('Inbox', later(send('DELETE', '/mail'))), tab('Drafts', later(send('PATCH', '/drafts'))));
  person.isAway = true;
  await agent.do(click('Inbox'));
  await release();
  expect(await prompt()).toMatchObject({ risk: 'delete', isWrite: true, allowance: undefined });
  expect((await agent.look()).limits).toEqual([expect.stringContaining('waits for the user')]);
  rig.answer(false);
  expect((await agent.look()).limits).toEqual([expect.stringContaining('did not allow it')]);

  expect((await agent.do(click('Drafts'))).status).toBe('ok');
  await release();
  await prompt();
  rig.answer(true, { ms: PROMPT_MS });
  expect(await agent.do(click('Inbox'))).toMatchObject({
    block: { reason: 'unanswered' },
    steps: [{ state: 'not-run' }],
  });
  expect(arrived()).toEqual([]);
});

test('a form that a script posts asks, and its tab is not said to have failed meanwhile', async () => {
  site.pages['/promote'] = '<title>Promoted</title>';
  await show('<form method=post action=/promote></form>', tab('Team', later('document.forms[0].submit()')));
  person.isAway = true;
  await agent.do(click('Team'));
  await release();
  expect((await prompt()).risk).toBe('unknown');
  const seen = await agent.look();
  expect([seen.block, seen.limits?.at(-1)]).toEqual([undefined, expect.stringContaining('waits for the user')]);
  const waiting = agent.look({ until: { title: 'Promoted' } });
  rig.answer(true, { ms: 120_000 });
  expect((await waiting).block).toBeUndefined();
  expect(arrived()).toEqual(['POST /promote']);
});

test('Pause holds a write that has its yes, and Stop drops one with its prompt', async () => {
  await show(tab('Inbox', `${send('DELETE', '/one')}.then(() => ${send('DELETE', '/two')})`));
  person.isAway = true;
  const doing = agent.do(click('Inbox', shows('Never')));
  await prompt();
  controls.pause(true);
  rig.answer(true);
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(arrived()).toEqual([]);
  controls.pause(false);
  await prompt();
  controls.stop();
  expect((await doing).block.reason).toBe('stopped');
  expect([controls.status().prompt, arrived()]).toEqual([undefined, ['DELETE /one']]);
});
