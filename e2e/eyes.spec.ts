import { intersect } from '../src-shared/geometry.ts';
import { frontWindowOf, openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { infoPage, SHOP, storePage } from '../test-support/app/shop.ts';

const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });
const noBlock = (result) => expect(result.block).toBeUndefined();

const BUTTONS = `<button onclick="presses.dead++">Nothing</button>
  <button onclick="presses.slow++; setTimeout(() => (out.textContent = 'Finished'), 2000)">Slowly</button>
  <p id=out></p><p>Already here</p><script>presses = { dead: 0, slow: 0 }</script>`;

for (const accessibility of [true, false]) {
  for (const dark of [false, true]) {
    const source = accessibility ? 'tree' : 'ocr';

    test(
      `the memo and shop tasks, and a dead and a slow button, by ${source} in ${dark ? 'dark' : 'light'}`,
      { tag: dark ? '@long' : [] },
      async ({ desktop, operator }) => {
        test.slow();
        const editor = await openMousepad(desktop, { env: dark ? { GTK_THEME: 'Adwaita:dark' } : {} });
        const { page } = await openChromium(desktop, infoPage({ dark }), { accessibility });
        const agent = await operator({ mode: 'visual' });
        const costOf = async (task) => {
          Object.assign(agent.used, { calls: 0, pictures: 0 });
          await task();
          return agent.used;
        };

        const memo = await costOf(async () => {
          const first = await agent.look({ mode: 'text' });
          expect(first).toMatchObject({ source, text: expect.not.stringContaining('11:00') });
          const opened = await agent.do([click('영업시간', { expect: { text: '매일' } })]);
          noBlock(opened);
          expect(opened.changes.join()).toContain('11:00');
          expect(opened.text).not.toContain(SHOP.address);
          // Like a model, the test writes what it has read.
          const text = ['상호', '주소', '전화', '시간']
            .map((name) => new RegExp(`^${name}: ?(.*)`, 'm').exec(`${first.text}\n${opened.text}`)[1])
            .join('\n');
          const saved = await agent.do([
            { action: 'focus', window: 'Mousepad' },
            { action: 'type', text },
            { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
          ]);
          expect(saved).toMatchObject({
            steps: Array.from({ length: 3 }, () => ({ state: 'verified' })),
            text: expect.stringContaining(text),
          });
        });
        expect(editor.saved()).toBe(Object.values(SHOP).join('\n'));
        expect(memo).toEqual({ calls: 3, pictures: 0 });

        await page.setContent(storePage({ dark }));
        const shop = await costOf(async () => {
          const found = await agent.do([
            { action: 'focus', window: 'Chromium' },
            click('상품 검색'),
            { action: 'type', text: '운동화\n', expect: { text: '검색 결과' } },
          ]);
          noBlock(found);
          const [first] = /\S+ 운동화/.exec(found.text.slice(found.text.indexOf('검색 결과')));
          const applied = await agent.do([
            click(first),
            click('필터'),
            click('색상'),
            click('블랙'),
            click('적용하기', { expect: { text: '선택한 조건' } }),
          ]);
          noBlock(applied);
          expect(applied.steps.at(-1)).toEqual({
            state: 'verified',
            hit: accessibility ? 'button 적용하기' : '적용하기',
          });
        });
        const state = await page.evaluate('state');
        expect(state).toMatchObject({ product: '가벼운 운동화', filter: '블랙' });
        expect(state.offCentre).toBeLessThanOrEqual(3);
        expect(shop.calls).toBe(2);

        await page.setContent(`<html style="color-scheme:${dark ? 'dark' : 'light'}">${BUTTONS}`);
        noBlock(await agent.look({ until: { text: 'Slowly' }, mode: 'text', timeoutMs: 30_000 }));
        const dead = await agent.do([click('Nothing', { expect: { text: 'Already here' }, timeoutMs: 700 })]);
        expect(dead).toMatchObject({
          steps: [{ state: 'sent' }],
          block: { reason: 'no-effect', next: expect.stringContaining('proves nothing') },
        });
        expect(
          (await agent.do([click('Slowly', { expect: { text: 'Finished' }, timeoutMs: 30_000 })])).steps[0].state,
        ).toBe('verified');
        expect(await page.evaluate('presses')).toEqual({ dead: 1, slow: 1 });
      },
    );
  }
}

test('a click that changed nothing at all is sent again if the caller allows it, and a toggle is not', async ({
  desktop,
  operator,
}) => {
  const { page } = await openChromium(
    desktop,
    `<style>button { background: #eee; border: 1px solid }</style>
     <button onclick="if (++presses.deaf > 1) out.textContent = 'Heard'">Show more</button>
     <button onclick="presses.toggle++; this.style.color = 'red'">Bold</button><p id=out></p><script>presses = { deaf: 0, toggle: 0 }</script>`,
    { accessibility: true },
  );
  const agent = await operator();
  const again = await agent.do([click('Show more', { expect: { text: 'Heard' }, retry: true })]);
  expect(again.steps).toMatchObject([{ state: 'verified', attempts: 2 }]);
  expect((await agent.do([click('Bold', { expect: { text: 'Never' } })])).block.reason).toBe('no-effect');
  expect(await page.evaluate('presses')).toEqual({ deaf: 2, toggle: 1 });
});

for (const [source, env] of [
  ['tree', {}],
  ['ocr', { NO_AT_BRIDGE: '1', GTK_THEME: 'Adwaita:dark' }],
]) {
  test(`galculator computes 12 × 34 by its labels in one call, by ${source}`, async ({ desktop, operator }) => {
    await frontWindowOf(desktop, desktop.spawn('galculator', [], env).pid);
    const steps = ['1', '2', '*', '3', '4'].map((label) => click(label));
    const result = await (await operator({ mode: 'text' })).do([...steps, click('=', { expect: { text: '408' } })]);
    noBlock(result);
    expect([result.source, result.steps.at(-1).state]).toEqual([source, 'verified']);
  });
}

test('find, marks, ambiguity, select, scrolling to a target, and read-back', async ({ desktop, operator }) => {
  const { page } = await openChromium(
    desktop,
    `<p>Ann <button id=ann>Edit</button><p>Bo <button id=bo>Edit</button>
     <p><select id=size aria-label=Size><option>Small<option>Large</select>
     <form onsubmit="clicks.push('submit'); return false" role=search><input type=search maxlength=3 aria-label=Code></form>
     <div style="height:200px;width:200px;overflow:auto">${Array.from({ length: 40 }, (_, i) => `<p><button id=row${i}>Row ${i}</button>`).join('')}</div>
     <div style="height:5px;overflow:hidden"><button id=sliver style="display:block">Details</button></div>
     <script>clicks = []; onclick = ({ target }) => target.tagName === 'BUTTON' && clicks.push(target.id)</script>`,
    { accessibility: true },
  );
  const agent = await operator();

  const { block } = await agent.do([click('edit')]);
  expect([block.reason, block.candidates.length]).toEqual(['ambiguous', 2]);
  noBlock(
    await agent.do([
      { action: 'click', at: block.candidates[0].at },
      { action: 'click', at: { text: 'Edit', near: 'Bo' } },
      click('Details'),
    ]),
  );

  const { matches } = await agent.look({ find: 'row 33' });
  expect(matches).toEqual([{ text: 'Row 33', role: 'button', outOfView: true }]);
  noBlock(await agent.do([click('Row 33'), { action: 'select', at: { text: 'Size' }, option: 'Large' }]));
  await expect(page.locator('#size')).toHaveValue('Large');

  const [, mark] = /#(\d+) button Edit/.exec((await agent.look({ marks: true })).text);
  expect((await agent.do([{ action: 'click', at: { mark: Number(mark) } }])).steps).toEqual([
    { state: 'sent', hit: 'button Edit' },
  ]);

  const cut = await agent.do([click('Code'), { action: 'type', text: 'abcdef\n' }]);
  expect(cut.block).toMatchObject({ reason: 'no-effect', step: 1, next: expect.stringContaining('"abc"') });
  expect(await page.evaluate('clicks')).toEqual(['ann', 'bo', 'sliver', 'row33', 'ann']);
});

test('a covered window is read, by tree and by OCR, and long text can be read on', async ({ desktop, viewer }) => {
  const lines = Array.from({ length: 1500 }, (_, i) => `line ${i}`).join('\n');
  await openMousepad(desktop, { text: lines, name: 'long.txt' });
  await openMousepad(desktop, { text: '가려진 창의 메모', name: 'plain.txt', env: { NO_AT_BRIDGE: '1' } });
  await openChromium(desktop, 'In front', { bounds: { x: 0, y: 0, width: 1280, height: 800 } });
  const agent = await viewer();
  expect(await agent.look({ window: 'plain.txt', mode: 'text' })).toMatchObject({
    source: 'ocr',
    text: expect.stringContaining('가려진 창의 메모'),
  });

  const first = await agent.look({ window: 'long.txt', mode: 'text' });
  const [, offset] = /offset (\d+)/.exec(first.limits.join());
  const rest = await agent.look({ window: 'long.txt', mode: 'text', offset: Number(offset) });
  expect(first.text + rest.text).toContain(lines);
});

test('the live view moves off the front window, and where it cannot, pictures and OCR have what is under it', async ({
  desktop,
  app,
  viewer,
}) => {
  const corner = '<p style="position:fixed;right:60px;bottom:60px">구석의 글</p>';
  const bounds = { x: 700, y: 300, width: 580, height: 500 };
  const browser = await openChromium(desktop, corner, { bounds });
  const agent = await viewer({ mode: 'visual' });
  await app.window('live');
  await agent.look({ mode: 'visual' });
  expect(intersect(await app.bounds('live'), bounds)).toBeUndefined();

  await browser.close();
  await openChromium(desktop, corner.replace('right', 'left') + corner, {
    bounds: { x: 0, y: 0, width: 1280, height: 800 },
  });
  const found = await agent.look({ mode: 'text', find: '구석의 글', until: { text: '구석의 글' }, timeoutMs: 30_000 });
  expect(found.matches).toHaveLength(2);
  // A region's text is read from its picture.
  const { x, y, width, height } = await app.bounds('live');
  const under = await agent.look({ frameId: found.frameId, region: [x, y, width, height], source: 'ocr' });
  expect([under.text, under.limits]).toEqual(['구석의 글', undefined]);
});

test.describe('with DevTools switched on', () => {
  test.use({ settings: { readBrowserTabs: true } });

  test("the tab's own text answers, and OCR takes over when it fails", async ({ desktop, operator }) => {
    const { page } = await openChromium(desktop, infoPage());
    const agent = await operator();
    const opened = await agent.do([click('영업시간', { expect: { text: SHOP.hours } })]);
    expect(opened).toMatchObject({ status: 'ok', source: 'page', text: expect.stringContaining(SHOP.hours) });

    // A JavaScript dialog stops the page from answering.
    const dialog = page.waitForEvent('dialog');
    void page.evaluate('alert("Wait a moment")').catch(() => {});
    await dialog;
    const result = await agent.look({ mode: 'text', until: { text: 'Wait a moment' }, timeoutMs: 30_000 });
    expect(result).toMatchObject({
      status: 'ok',
      source: 'ocr',
      limits: expect.arrayContaining([expect.stringContaining("page's text could not be read")]),
    });
  });
});
