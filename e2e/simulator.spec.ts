// These run the built app against stand-ins for the Mac's tools and for the device. No real Simulator is involved.
import { delimiter } from 'node:path';
import { PHONE, StandInMac } from '../test-support/simulator/stand-in-mac.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { test as base, expect } from '../test-support/app/fixtures.ts';
import { storePage } from '../test-support/app/shop.ts';
import { StandInPhone } from '../test-support/app/stand-in-phone.ts';

const test = base.extend<{ mac: StandInMac }, { phone: StandInPhone }>({
  phone: [
    async ({ playwright: _playwright }, use) => {
      const phone = await StandInPhone.start();
      await use(phone);
      await phone.close();
    },
    { scope: 'worker' },
  ],
  async mac({ phone }, use) {
    const mac = await StandInMac.start(phone);
    await phone.reset();
    await phone.show(storePage());
    await use(mac);
    mac.close();
  },
  async desktop({ desktop, mac }, use) {
    desktop.env.PATH = mac.bin + delimiter + desktop.env.PATH;
    await use(desktop);
  },
});

// Each is some dozens of screenshots, most of them read by OCR.
test.describe.configure({ timeout: 180_000 });

const tap = (text, more = {}) => ({ action: 'click', at: { text }, ...more });

/** Shows one word, away from the middle, in a list that scrolls. It notes how far from that word a tap lands. */
const TARGET = `<p>Rotation</p><p style="margin-left: 70%"><span id="word">Harbour</span></p>
  ${Array.from({ length: 12 }, (_, row) => `<p style="margin: 50px ${row * 60}px">Row ${row}</p>`).join('')}
  <script>
    onclick = ({ clientX, clientY }) => {
      const { x, y, width, height } = word.getBoundingClientRect();
      miss = Math.hypot(clientX - x - width / 2, clientY - y - height / 2);
    };
  </script>`;

test(
  'through AXe, the shop task takes one look and two calls while the person goes on working',
  { tag: '@long' },
  async ({ app, connect, mac, person, phone }) => {
    mac.pasteboard = '내가 복사한 글';
    const agent = await connect();
    const look = agent.look({ task: 'Filter the walking shoes by colour', on: 'simulator' });
    await app.answer('Allow viewing');
    expect(await look).toMatchObject({ size: [736, 1600], front: { title: PHONE.name } });
    expect((await look).notes[0]).toContain('through AXe');

    const searching = agent.do([
      { action: 'fill', at: { text: '상품 검색' }, text: '운동화' },
      { action: 'type', text: '\n', expect: { text: '검색 결과' } },
      tap('산책용 운동화', { expect: { text: '필터' } }),
    ]);
    await app.answer('Allow operating');
    person.keyDown('Shift_L');
    const pointer = person.pointer();
    expect(await searching).toMatchObject({ status: 'ok' });
    const filtering = [tap('필터'), tap('색상'), tap('블랙'), tap('적용하기', { expect: { text: '선택한 조건' } })];
    expect(await agent.do(filtering)).toMatchObject({ status: 'ok' });
    expect(await phone.page.evaluate('state')).toMatchObject({ product: '산책용 운동화', filter: '블랙' });
    expect(agent.used.calls).toBe(3);
    expect(mac.pasteboard).toBe('내가 복사한 글');
    expect(person.pointer()).toEqual(pointer);
    person.keyUp('Shift_L');

    await phone.rotate('Landscape Left', 90);
    expect((await agent.do([{ action: 'click', at: [5, 5] }])).block.reason).toBe('stale-frame');
    expect(await agent.look()).toMatchObject({ status: 'ok', size: [1600, 736] });

    const linking = agent.do([{ action: 'open', url: 'shop://item/7?q=$(id);a' }]);
    await app.answer('Confirm');
    expect(await linking).toMatchObject({ status: 'ok' });
    expect(phone.links.at(-1)).toBe('shop://item/7?q=$(id);a');
  },
);

test(
  "without AXe, input goes through the device's window under the desktop's guards",
  { tag: '@long' },
  async ({ app, desktop, mac, operator, person, phone, viewer }) => {
    mac.uninstall('axe');
    await phone.openWindow(desktop, mac);
    const editor = await openMousepad(desktop);
    const agent = await operator({ on: 'simulator' });

    const searched = await agent.do([
      tap('상품 검색'),
      { action: 'type', text: '운동화' },
      { action: 'key', key: 'home' },
    ]);
    expect(searched).toMatchObject({ status: 'ok' });
    expect(searched.notes[0]).toContain("the Simulator's window");
    await expect.poll(() => phone.page.inputValue('#query')).toBe('운동화');
    await expect.poll(() => phone.buttons).toEqual(['home']);
    expect((await agent.do([{ action: 'key', key: 'cmd+q' }])).block.next).toContain('could act on the Mac');

    await phone.rotate('Landscape Right', 270);
    await phone.show(TARGET);
    const seen = await agent.look({ find: 'Harbour' });
    expect(seen.size).toEqual([1600, 736]);
    const steps = [
      { action: 'click', at: seen.matches[0].at },
      { action: 'scroll', direction: 'down', amount: 1 },
    ];
    expect(await agent.do(steps)).toMatchObject({ status: 'ok' });
    await expect.poll(() => phone.page.evaluate('scrollY')).toBeGreaterThan(50);
    expect(await phone.page.evaluate('miss')).toBeLessThan(4);

    const waiting = agent.do([
      { action: 'move', at: [800, 400] },
      { action: 'wait', ms: 20_000 },
    ]);
    const before = person.pointer();
    expect(await Promise.race([waiting, until('the move', () => person.pointer().y !== before.y)])).toBe(true);
    person.nudge(30, 0);
    expect((await waiting).block.reason).toBe('user-active');

    await desktop.run('wmctrl', '-i', '-r', editor.id, '-e', '0,0,0,800,780');
    await desktop.run('wmctrl', '-i', '-r', editor.id, '-b', 'add,above');
    await expect.poll(() => desktop.run('xprop', '-id', editor.id, '_NET_WM_STATE')).toContain('ABOVE');
    expect(await agent.do([{ action: 'click', at: [800, 400] }])).toMatchObject({
      steps: [{ state: 'not-run' }],
      block: { reason: 'target-moved', next: expect.stringContaining('is covered there') },
    });

    const other = await viewer({}, 'Other agent');
    expect((await other.do([{ action: 'type', text: 'x' }])).block.reason).toBe('busy');
    expect(await desktop.run('xdotool', 'getwindowname', editor.id)).not.toContain('*');
    expect(await app.bounds('prompt')).toBeUndefined();
  },
);

test('the self-check covers a booted Simulator', { tag: '@long' }, async ({ app, cli, phone }) => {
  const checking = cli('doctor', '--self-check');
  await app.answer('Allow viewing');
  await app.answer('Allow operating');
  // The desktop's part comes next, and has a test of its own.
  await until("the desktop's turn", () => app.button('prompt', 'Allow viewing'), 150_000);
  await app.answer('Deny');
  const lines = (await checking).stdout.split('\n').filter((line) => line.includes('Simulator: '));
  expect(lines.filter((line) => !line.startsWith('ok'))).toEqual([]);
  expect(lines).toHaveLength(7);
  expect(lines[0]).toContain('Input goes through AXe');
  await expect(fetch(phone.links.at(-1))).rejects.toThrow();
});
