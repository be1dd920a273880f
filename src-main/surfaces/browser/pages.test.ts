import { existsSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { click, createRig, shows, type } from '../../../test-support/browser/rig.ts';
import { serve } from '../../../test-support/browser/site.ts';

const OUT = '<p id=out></p>';
let rig, site, other, neighbour, agent;
let count = 0;

beforeAll(async () => {
  rig = createRig();
  [site, neighbour, other] = await Promise.all([serve({}), serve({}), serve({}, 'localhost')]);
  agent = await rig.agent();
});
beforeEach(() => void Object.assign(rig.person, { confirms: [], saysYes: true }));
afterAll(async () => {
  await rig.close();
  for (const server of [site, other, neighbour]) server.close();
});

/** Opens a page, and runs steps in it. */
function inPage(html, ...steps) {
  const path = `/${++count}`;
  site.pages[path] = `<title>Page ${count}</title>${html}${OUT}`;
  return agent.open(site.url + path, ...steps);
}

function passes(result) {
  expect(result.block).toBeUndefined();
  return result;
}

test('a console that clears its field at each key is not said to have lost them', async () => {
  const html = `<input autofocus onkeydown="this.value = ''; out.textContent += event.key">`;
  await inPage(html);
  expect(passes(await agent.do(type('ls -a'))).text).toContain('ls -a');
});

test('text is the readable page and its controls, through shadow roots and frames of any origin', async () => {
  const inner = (name) =>
    `<input aria-label="${name} field"><button onclick="out.textContent = '${name} got ' + this.previousSibling.value">${name} button</button>${OUT}`;
  other.pages['/inner'] = inner('Far');
  neighbour.pages['/inner'] = inner('Near');
  await inPage(`<h1>Title</h1><script>var hidden</script><div id=host></div>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = '<button>Shadowed</button>'</script>
    <iframe src="${other.url}/inner" style="border: 9px solid; padding: 20px"></iframe><iframe src="${neighbour.url}/inner"></iframe>`);
  await agent.do(...['Far', 'Near'].map((name) => ({ action: 'wait', ...shows(`${name} button`) })));
  const { text, source } = await agent.look({ mode: 'text' });
  expect(source).toBe('page');
  for (const part of ['[heading Title]', '[button Shadowed]', '[field Far field]', '[button Near button]'])
    expect(text).toContain(part);
  expect(text).not.toContain('hidden');

  for (const name of ['Far', 'Near']) {
    const { steps } = passes(
      await agent.do(click(`${name} field`), type('값'), click(`${name} button`, shows(`${name} got 값`))),
    );
    expect(steps).toMatchObject([{ hit: `field ${name} field` }, { state: 'verified' }, { state: 'verified' }]);
  }
});

test('targets are found by selector, role, mark and coordinate, and scrolled to', async () => {
  await inPage(`<body onclick="out.textContent += event.target.id + ';'"><a id=link href=#>Same</a> <button id=one>Same</button>
    <div id=bare style="width: 50px; height: 50px; background: navy"></div><p>Middle</p><div style="height: 900px"></div><button id=far>Far</button>`);
  expect((await agent.do(click({ selector: 'button' }))).block).toMatchObject({
    reason: 'ambiguous',
    candidates: [{ text: 'Same' }, { text: 'Far' }],
  });
  expect((await agent.do(click({ selector: '#none[' }))).block.reason).toBe('not-found');
  const { matches } = await agent.look({ mode: 'text', marks: true, find: 'Same' });
  const steps = [click({ mark: 2 }), click(matches[0].at), click({ text: 'Same', role: 'button' })];
  const { text } = passes(
    await agent.do(...steps, click({ selector: '#bare' }), click({ selector: 'button', nth: 2 })),
  );
  expect(text).toContain('one;link;one;bare;far;');
});

test('select, hover and a native drag reach the page', async () => {
  const { text } = passes(
    await inPage(
      `<select aria-label=Size onchange="out.textContent += value + ';'"><option>Small<option>Large</select>
     <p onmouseenter="out.textContent += 'hovered;'" style="width: 80px; margin-left: 600px">Hover</p>
     <p draggable=true>Parcel</p><p ondragover="return false" ondrop="out.textContent += 'dropped;'">Basket</p>`,
      { action: 'select', at: { text: 'Size' }, option: 'Large' },
      { action: 'move', at: { text: 'Hover' } },
      { action: 'drag', at: { text: 'Parcel' }, to: { text: 'Basket' } },
    ),
  );
  expect(text).toContain('Large;hovered;dropped;');
});

test('a field with a picker takes its value whole, and says in which form', async () => {
  const html = `<input type=date aria-label=Day onchange="out.textContent = 'On ' + value">`;
  const { steps, block, text } = await inPage(html, click('Day'), type('2031-02-03'), type('3 February'));
  expect([steps[2].state, block.step, block.next]).toEqual([
    'verified',
    3,
    expect.stringContaining('such as 2030-01-31'),
  ]);
  expect(text).toContain('On 2031-02-03');
});

test('a target that is on its way is pressed where it comes to rest', async () => {
  // It moves with every frame and by the clock, so that it never seems to rest on a slow machine.
  const html = `<button onclick="setInterval(step, 20); frame()">Slide</button>
    <button id=runner onclick="out.textContent = 'At ' + y">Catch</button>
    <script>
      y = 0;
      step = () => (runner.style.translate = '0 ' + (y = Math.min(300, y + 3)) + 'px');
      frame = () => y < 300 && step() && requestAnimationFrame(frame);
    </script>`;
  passes(await inPage(html, click('Slide'), { action: 'wait', ms: 0 }, click('Catch', shows('At 300'))));
});

test('an address is never typed into the page, and one that fails is no missing permission', async () => {
  const typed = await inPage('<input autofocus>', { action: 'key', key: 'mod+l' }, type('example.com'));
  expect(typed).toMatchObject({
    steps: [{}, {}, { state: 'not-run' }],
    block: { next: expect.stringContaining('Use open') },
  });
  site.pages['/broken'] = (response) => response.destroy();
  const { block } = await agent.open(`${site.url}/broken`);
  expect(block).toMatchObject({ reason: 'no-effect', next: expect.stringContaining('ERR_EMPTY_RESPONSE') });
});

test('tabs are windows', async () => {
  site.pages['/second'] = '<title>Second</title><p>Two</p>';
  const opened = await inPage('<a href=/second target=_blank>More</a>', click('More', { expect: { title: 'Second' } }));
  expect(passes(opened).windows).toMatchObject([{ title: `Page ${count}` }]);
  expect((await agent.do({ action: 'focus', window: `Page ${count}` })).text).toContain('More');
  const closed = await agent.do(
    { action: 'focus', window: 'Second' },
    { action: 'key', key: 'mod+w', expect: { title: 'Page' } },
  );
  expect(passes(closed).windows).toBeUndefined();
});

test("a page's dialog is a window, whose words are text and are judged", async () => {
  const asked = await inPage(
    `<button onclick="out.textContent = prompt('<b>Name</b>') + ' ' + confirm('Delete all notes?')">Begin</button>`,
    click('Begin', { expect: { title: 'says' } }),
  );
  expect(passes(asked).text).toMatch(/^<b>Name<\/b>/);
  passes(await agent.do(type('달빛'), click('OK', shows('Delete all notes?'))));
  passes(await agent.do(click('OK', shows('달빛 true'))));
  expect(rig.person.confirms.at(-1)).toMatchObject({ risk: 'delete', label: 'OK' });
});

const [TOWN, NEXT] = ['<input aria-label=Town>', '<button>Next</button>'];
const BOX = '<input type=checkbox aria-label=Town>';
const enter = [click('Town'), { action: 'key', key: 'return' }];

test.each([
  ['its button', [click('Next')], TOWN + NEXT, 'send'],
  ['Return', [click('Town'), type('\n')], TOWN + NEXT, 'send'],
  ['its button, with a card', [click('Next')], `<input autocomplete=cc-number>${NEXT}`, 'pay'],
  ['a button that is dressed as a tab', [click('Next')], '<button role=tab>Next</button>', 'send'],
  ['Return on a box, with its button out of view', enter, `${BOX}<p style="height: 200vh"></p>${NEXT}`, 'send'],
  ['Return on a box, with its button hidden', enter, `${BOX}<button hidden></button>`, 'send'],
])('a form that is posted by %s needs a Confirm, whatever it says', async (_how, steps, parts, risk) => {
  rig.person.saysYes = false;
  const asker = await freshAgent();
  site.pages['/form'] = `<form method=post action=/posted>${parts}</form>`;
  expect((await asker.open(`${site.url}/form`, ...steps)).block?.reason).toBe('denied');
  expect(rig.person.confirms).toMatchObject([{ risk }]);
  expect(site.requests.map(({ path }) => path)).not.toContain('/posted');
});

test('a reload never posts a form again', async () => {
  const reload = { action: 'key', key: 'mod+r' };
  const answers = () => site.requests.filter(({ path }) => path === '/answer').length;
  site.pages['/answer'] = (response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(`Answer ${answers()}`);
  await freshAgent();
  passes(await inPage(`<form method=post action=/answer#top>${NEXT}</form>`, click('Next', shows('Answer 1'))));
  expect((await agent.do(reload)).block).toMatchObject({ reason: 'off-limits', next: expect.stringContaining('form') });
  expect(answers()).toBe(1);
  passes(await agent.open(`${site.url}/answer`, { ...reload, ...shows('Answer 3') }));
});

/** A denial holds for a tab, so each case takes a new one. */
async function freshAgent() {
  await agent.look({ mode: 'text' });
  passes(await agent.do({ action: 'key', key: 'mod+t' }));
  return agent;
}

test('an upload reads only the file that its Confirm names, and no key can give that yes', async () => {
  const [real, link] = ['private.txt', 'harmless.txt'].map((name) => join(realpathSync(rig.folder), name));
  writeFileSync(real, 'the contents');
  symlinkSync(real, link);
  await freshAgent();
  const html = `<input type=file aria-label=Photo onchange="files[0].text().then((text) => out.textContent = text)">`;
  passes(
    await inPage(
      html,
      click('Photo', { expect: { title: 'Choose a file' } }),
      type(link),
      click('Next', { expect: { title: 'Upload' } }),
    ),
  );
  const keyed = await agent.do(...['tab', 'tab', 'space', 'return'].map((key) => ({ action: 'key', key })));
  expect(keyed.front.title).toBe('Upload a file');
  expect(JSON.stringify(keyed)).not.toContain('private.txt');

  rig.person.confirms = [];
  passes(await agent.do(click({ text: 'Upload', role: 'button' }, shows('the contents'))));
  expect(rig.person.confirms).toMatchObject([{ risk: 'send', text: `${real} → ${site.host}` }]);
});

test('a download is saved only after its Confirm, and overwrites nothing', async () => {
  site.pages['/file'] = (response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename=report.txt' }).end('figures');
  const ask = click('Report', { expect: { title: 'Download' } });
  const agree = click({ text: 'Download', role: 'button' });
  passes(await inPage('<a href=/file>Report</a>', ask));
  expect(existsSync(rig.downloads)).toBe(false);
  const back = { expect: { title: 'Page' } };
  passes(await agent.do({ ...agree, ...back }));
  await vi.waitFor(() => expect(readFileSync(join(rig.downloads, 'report.txt'), 'utf8')).toBe('figures'), 10_000);

  rig.person.saysYes = false;
  expect((await agent.do(ask, agree)).block.reason).toBe('denied');
  expect(rig.person.confirms.at(-1).text).toBe(`${site.host} → ${join(rig.downloads, 'report (1).txt')}`);
  passes(await agent.do(click('Cancel', back)));
  expect(readdirSync(rig.downloads)).toEqual(['report.txt']);
});

test.each([
  ['navigator.geolocation.getCurrentPosition(() => {}, refused)', 'the location'],
  ['navigator.mediaDevices.getUserMedia({ video: true }).catch(refused)', 'the camera or microphone'],
  ['Notification.requestPermission().then(refused)', 'notifications'],
  ['navigator.clipboard.readText().catch(refused)', 'the clipboard'],
])('the task is told that %s was refused', async (request, name) => {
  const html = `<script>refused = () => (out.textContent = 'Refused')</script><button onclick="${request}">Show more</button>`;
  const { limits } = passes(await inPage(html, { ...click('Show more'), ...shows('Refused') }));
  expect(limits.join()).toContain(`asked to use ${name}`);
});
