import { readFileSync } from 'node:fs';
import { centreOf, openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { expect, test, xy } from '../test-support/app/fixtures.ts';

const MIXED = 'a@한글_: É 😀';

const recording = (html = '') => `${html}<script>
  seen = [];
  for (const type of ['click', 'auxclick', 'wheel']) addEventListener(type, (event) => seen.push(event));
  oncontextmenu = () => false;
</script>`;

test('text is exact under any layout and with Caps Lock on, and two lines stay two', async ({
  desktop,
  person,
  operator,
}) => {
  const editor = await openMousepad(desktop);
  const agent = await operator();
  for (const layout of ['de', 'fr', 'us']) {
    await desktop.run('setxkbmap', layout);
    if (layout === 'us') person.press('Caps_Lock');
    const result = await agent.do([
      { action: 'key', key: 'mod+a' },
      { action: 'type', text: `${layout}\r\n${MIXED}` },
      { action: 'key', key: 'mod+s' },
    ]);
    expect(result.status).toBe('ok');
    await expect.poll(editor.saved).toBe(`${layout}\n${MIXED}`);
  }
});

test(
  '800 mixed characters are exact in a slow field, and neither verified nor retyped in a read-only one',
  { tag: '@long' },
  async ({ desktop, operator }) => {
    // A page that is busy with keys tells its tree of a new focus late, so the slow field has it from the start.
    const { page, centre } = await openChromium(
      desktop,
      `<textarea id=slow autofocus cols=80 rows=12 oninput="for (const end = Date.now() + 3; Date.now() < end; );"></textarea>
     <textarea id=fixed readonly cols=80 rows=5 onkeydown="keys += event.key === 'a'"></textarea><script>keys = 0</script>`,
      { accessibility: true },
    );
    const text = Array.from({ length: 200 }, (_, i) => `a${String.fromCodePoint(0xac00 + i * 53)}${i % 10}É`).join('');
    const agent = await operator();
    const into = async (id) =>
      agent.do([
        { action: 'click', at: xy(await centre(id)) },
        { action: 'type', text },
      ]);
    expect((await into('#slow')).steps[1]).toEqual({ state: 'verified', chars: 800 });
    await expect(page.locator('#slow')).toHaveValue(text);
    expect(await into('#fixed')).toMatchObject({ block: { reason: 'no-effect' }, steps: [{}, { state: 'sent' }] });
    await expect.poll(() => page.evaluate('keys')).toBe(200);
  },
);

test('clicks, held keys and the wheel arrive as asked', async ({ desktop, operator }) => {
  const { page } = await openChromium(desktop, recording());
  const result = await (
    await operator()
  ).do([
    { action: 'click', at: [100, 300], count: 3 },
    { action: 'click', at: [200, 300], button: 'right' },
    { action: 'keydown', key: 'shift' },
    { action: 'click', at: [300, 300] },
    { action: 'keyup', key: 'shift' },
    { action: 'move', at: [400, 300] },
    { action: 'mousedown' },
    { action: 'mouseup' },
    { action: 'scroll', direction: 'down', amount: 1 },
  ]);
  expect(result.status).toBe('ok');
  const seen = () =>
    page.evaluate('seen.map((e) => [e.type, e.screenX, e.shiftKey, e.deltaY ? Math.sign(e.deltaY) : e.detail].join())');
  await expect
    .poll(seen)
    .toEqual([
      'click,100,false,1',
      'click,100,false,2',
      'click,100,false,3',
      'auxclick,200,false,1',
      'click,300,true,1',
      'click,400,false,1',
      'wheel,400,false,1',
    ]);
});

test('a bad coordinate after a good step runs nothing, and is an MCP error', async ({ desktop, operator }) => {
  const { page } = await openChromium(desktop, recording());
  const agent = await operator();
  const good = { action: 'click', at: [100, 300] };
  for (const x of [null, '12', 66_000, 1280]) {
    const result = await agent.do([good, { action: 'click', at: [x, 300] }]);
    expect([result.isError, result.block.reason, result.block.step]).toEqual([true, 'invalid', 1]);
    if (typeof x === 'number') expect(result.block.next).toContain('x from 0 to 1279');
  }
  expect(await page.evaluate('seen.length')).toBe(0);
});

test('open starts an app, and keys follow it', async ({ desktop, operator }) => {
  const agent = await operator();
  const result = await agent.do([
    { action: 'open', app: 'Mousepad' },
    { action: 'type', text: 'abc', expect: { title: '*Untitled' } },
  ]);
  expect(result).toMatchObject({
    status: 'ok',
    front: { app: 'Mousepad' },
    steps: [{ state: 'verified' }, { state: 'verified' }],
  });
  const pid = Number(await desktop.run('xdotool', 'getwindowpid', result.front.id));
  expect(readFileSync(`/proc/${pid}/environ`, 'utf8')).not.toContain('GDK_GL');
  process.kill(pid, 'SIGKILL');
  expect((await agent.do([{ action: 'open', app: 'rm -rf' }])).block.reason).toBe('not-found');
});

test("keys follow a dialog that the app opens, with no wait in the model's steps", async ({ desktop, operator }) => {
  const editor = await openMousepad(desktop, { text: 'kept' });
  const result = await (
    await operator()
  ).do([
    { action: 'key', key: 'mod+shift+s' },
    { action: 'key', key: 'mod+a' },
    { action: 'type', text: '사본.txt' },
    { action: 'key', key: 'Return', expect: { title: '사본.txt' } },
  ]);
  expect(result).toMatchObject({ status: 'ok', front: { id: editor.id } });
});

/** Runs in one of the app's pages. */
async function rednessUnder(marker) {
  const image = document.querySelector('[data-testid=frame]');
  await image.decode();
  const [mark, frame] = [marker.getBoundingClientRect(), image.getBoundingClientRect()];
  const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
  context.drawImage(image, 0, 0);
  const scale = image.naturalWidth / frame.width;
  const [x, y] = [mark.x + mark.width / 2 - frame.x, mark.y + mark.height / 2 - frame.y];
  const [red, green] = context.getImageData(x * scale, y * scale, 1, 1).data;
  return red - green;
}

test('in a zoomed region, the marker, the confirmation crop and the click agree', async ({
  desktop,
  app,
  operator,
}) => {
  const dot = '<div id=dot style="position:absolute;left:333px;top:222px;width:6px;height:6px;background:#f00"></div>';
  const { page, centre } = await openChromium(desktop, recording(dot));
  const agent = await operator();
  const { x, y } = await centre('#dot');
  const { size } = await agent.look({ frameId: agent.frameId, region: [x - 50, y - 20, 200, 100] });
  expect(size).toEqual([600, 300]);
  const call = agent.do([{ action: 'click', at: [150, 60], risk: 'other' }]);
  await app.button('prompt', 'Confirm');

  for (const window of ['live', 'prompt']) {
    const marker = (await app.window(window)).getByTestId('marker');
    await expect
      .poll(() => marker.evaluate(rednessUnder), `red under the marker in the ${window} window`)
      .toBeGreaterThan(150);
  }
  await app.answer('Confirm');
  expect((await call).status).toBe('ok');
  await expect.poll(() => page.evaluate('seen.map((event) => event.target.id)')).toEqual(['dot']);
});

test.describe('on a 2560x1440 screen', () => {
  test.use({ screen: { width: 2560, height: 1440 } });

  test('the frame is shrunk by us, and a click at the bottom right hits, past the live view', async ({
    desktop,
    app,
    operator,
  }) => {
    const corner = '<button id=corner style="position:fixed;right:60px;bottom:60px">Corner</button>';
    const { page, centre } = await openChromium(desktop, recording(corner), {
      bounds: { x: 0, y: 0, width: 2560, height: 1440 },
    });
    const agent = await operator({ mode: 'visual' });
    await app.window('live');
    const { size, picture } = await agent.look({ mode: 'visual' });
    const real = await app.inMain(
      ({ nativeImage }, data) => nativeImage.createFromDataURL(data).getSize(),
      `data:image/jpeg;base64,${picture.toString('base64')}`,
    );
    expect([size, real]).toEqual([[1600, 900], { width: 1600, height: 900 }]);

    const { x, y } = await centre('#corner');
    // The window leaves the live view no free corner, so the view lies over the button.
    expect((await agent.do([{ action: 'click', at: [x / 1.6, y / 1.6] }])).status).toBe('ok');
    await expect.poll(() => page.evaluate('seen.map((event) => event.target.id)')).toEqual(['corner']);
  });
});

test("Chaperone's main window can be neither clicked nor typed into", async ({ app, operator }) => {
  const agent = await operator();
  await app.inMain((electron) => electron.app.emit('activate'));
  await app.focused('main');
  const settings = await centreOf(await app.button('main', 'Settings'));
  await agent.look();
  for (const step of [
    { action: 'click', at: xy(settings) },
    { action: 'key', key: 'Tab' },
  ]) {
    expect(await agent.do([step])).toMatchObject({ block: { reason: 'off-limits' }, steps: [{ state: 'not-run' }] });
  }
});
