// Each page of docs/walks, done step by step in both languages. The model is a scripted stand-in.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test as base } from '../test-support/app/fixtures.ts';
import { Teacher } from '../test-support/app/teacher.ts';
import { Walk, WANTS_PICTURES } from '../test-support/app/walk.ts';
import { setUpBrain } from '../test-support/brains/installed.ts';
import { messagesStandIn } from '../test-support/brains/messages-stand-in.ts';
import { report } from '../test-support/brains/stand-in.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { dress } from '../test-support/desktop/dress.ts';
import { startHangul } from '../test-support/desktop/hangul.ts';
import { openFeatherPad, openOds } from '../test-support/desktop/office.ts';

const WORDS = {
  en: {
    list: 'list.txt',
    first: { goal: 'Add milk and eggs to list.txt and save it', adds: 'milk\neggs\n', answer: 'Both are on the list.' },
    behind: { goal: 'In the background, add bread to list.txt and save it', adds: 'bread\n', answer: 'It is added.' },
    letter: { name: 'letter.txt', text: 'Thank you for the lovely evening.' },
    inFront: 'Bring list.txt to the front and add twenty kinds of fruit, one at a time',
    fruit: ['apple', 'banana', 'lemon', 'cherry'],
    own: 'tea',
    note: 'Only red fruit from now on',
    sheet: { name: 'orders.ods', headings: ['Item', 'Qty', 'Price', 'Total'], first: 'pen', shown: 'ink' },
    orders: { name: 'new-orders.csv', items: ['notebook', 'pencil', 'eraser'] },
  },
  ko: {
    list: '장보기.txt',
    first: {
      goal: '장보기.txt에 우유와 달걀을 적고 저장해 줘',
      adds: '우유\n달걀\n',
      answer: '둘 다 적고 저장했습니다.',
    },
    behind: { goal: '백그라운드에서 장보기.txt에 빵을 추가하고 저장해 줘', adds: '빵\n', answer: '빵을 추가했습니다.' },
    letter: { name: '편지.txt', text: '어제 저녁은 즐거웠습니다.' },
    inFront: '장보기.txt를 앞으로 가져와서 과일 스무 가지를 하나씩 적어 줘',
    fruit: ['사과', '바나나', '레몬', '체리'],
    own: '녹차',
    note: '이제부터 빨간 과일만 적어 줘',
    sheet: { name: '주문.ods', headings: ['품목', '수량', '단가', '합계'], first: '볼펜', shown: '잉크' },
    orders: { name: '새주문.csv', items: ['공책', '연필', '지우개'] },
  },
};

const LOOK_BEHIND = { calls: [['look', { window: 'Mousepad', background: true }]] };
const doing = (...steps: object[]) => ({ calls: [['do', { steps }]] });
const SAVE = { action: 'key', key: 'mod+s' };
const append = (text: string) => [{ action: 'key', key: 'mod+end' }, { action: 'type', text }, SAVE];
/** Keeps a call going until the person steps in. */
const LINGER = { action: 'wait', ms: 20_000 };

/** The walk asks for a calm pace, since the recorder learns each value by reading its cell. */
const UNHURRIED_MS = 2_000;

const place = (desktop, id: string, where: string) => desktop.run('wmctrl', '-ir', id, '-e', `0,${where}`);

const test = base.extend<{
  /** It answers each request with the next turn that it has been told, and waits while there is none. */
  model: { url: string; tell(...turns: object[]): void; lastHeard(): string };
}>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async model({}, use) {
    const told = new PassThrough({ objectMode: true });
    const turns = told[Symbol.asyncIterator]();
    const server = await messagesStandIn([async () => (await turns.next()).value]);
    await use({
      url: server.url,
      tell: (...more) => more.forEach((turn) => told.write(turn)),
      lastHeard: () => JSON.stringify(server.requests.at(-1).body.messages.at(-1)),
    });
    server.close();
    expect(server.refused).toEqual([]);
  },
  async desktop({ desktop, model }, use) {
    if (WANTS_PICTURES) await dress(desktop);
    desktop.spawn('trayer', '--edge top --align left --widthtype pixel --width 40 --height 32'.split(' '));
    await until('the tray', async () => (await desktop.run('wmctrl', '-l')).includes('panel'));
    await startHangul(desktop, 'latin');
    Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, model.url), { LANG: 'C.UTF-8' });
    await use(desktop);
  },
});

const INPUT_METHOD = { GTK_IM_MODULE: 'ibus', QT_IM_MODULE: 'ibus' };

for (const language of ['en', 'ko'] as const) {
  const words = WORDS[language];

  test.describe(language, { tag: '@long' }, () => {
    test.use({ settings: { language } });

    test('a first task', async ({ desktop, person, app, model }) => {
      const walk = new Walk(desktop, person, app, 'first-task', language);
      const main = await app.openMain();
      await expect(main.getByRole('heading', { name: walk.written(walk.t('setup.title')) })).toBeVisible();
      await expect(main.getByText(walk.written(walk.t('setup.present.met')), { exact: true })).toHaveCount(3);

      await walk.press('main', 'home.title');
      await walk.press('main', 'common.tryIt');
      await app.button('prompt', walk.t('prompts.view.yes'));
      await walk.picture('walk-view', 'prompt');
      await walk.answer('prompts.view.yes');
      await walk.answer('prompts.operate.yes');
      await walk.answer('prompts.confirm.yes');
      await walk.sees('main', 'home.tryIt.done');

      await walk.press('main', 'settings.title');
      await app.click(main.getByRole('radio', { name: 'Anthropic' }));
      await walk.sees('main', 'runs.brain.states.ready');
      const list = await openMousepad(desktop, { name: walk.written(words.list) });
      await place(desktop, list.id, '40,70,420,300');
      await app.openMain();
      await walk.press('main', 'home.title');
      await walk.press('main', 'runs.newTask');
      await expect((await walk.compose(words.first.goal)).locator('footer')).toContainText('127.0.0.1');
      model.tell(LOOK_BEHIND, doing(...append(words.first.adds)), report('done', words.first.answer));
      const notified = await app.catchNotifications();
      await walk.press('compose', 'runs.compose.start');
      await walk.answer('prompts.operate.yes');
      await walk.sees('live', 'history.outcomes.done');
      await expect.poll(notified).toEqual([expect.stringContaining(words.first.answer)]);
      expect(list.saved()).toBe(words.first.adds);

      await walk.chooseInMenu('history.title');
      await app.click(main.getByRole('option', { name: words.first.goal }));
      await walk.sees('main', 'steps.state.sent');
      await walk.sees('main', 'steps.state.verified');
    });

    test.describe(() => {
      test.use({ settings: { language, brain: 'anthropic' } });

      test('working beside it', async ({ desktop, person, app, model }) => {
        const walk = new Walk(desktop, person, app, 'beside-you', language);
        const [apple, banana, lemon, cherry] = words.fruit.map((name) => `${name}\n`);
        Object.assign(desktop.env, INPUT_METHOD);
        const list = await openMousepad(desktop, { name: walk.written(words.list), text: words.first.adds });
        // The first walk leaves the caret there.
        await walk.hands.press('Control_L', 'End');
        await place(desktop, list.id, '480,300,420,300');
        const letter = await openFeatherPad(desktop, { name: words.letter.name });
        await place(desktop, letter.id, '360,400,560,320');
        async function start(goal: string, asks: string) {
          await walk.chooseInMenu('runs.newTask');
          await walk.compose(goal);
          await walk.press('compose', 'runs.compose.start');
          const prompt = await app.window('prompt');
          await expect(prompt.locator('body')).toContainText(walk.t(asks, { who: walk.t('prompts.who.app') }));
          await app.button('prompt', walk.t('prompts.operate.yes'));
          return prompt;
        }

        await test.step('in the background', async () => {
          model.tell(
            LOOK_BEHIND,
            doing({ action: 'wait', ms: 1_500 }, { action: 'type', text: words.behind.adds }, SAVE),
          );
          await expect((await start(words.behind.goal, 'prompts.operate.behind')).getByText('Mousepad')).toBeVisible();
          await walk.picture('walk-behind-prompt', 'prompt');
          await walk.answer('prompts.operate.yes');
          await walk.hands.type(words.letter.text);
          await walk.hands.switchToLatin();
          await walk.hands.press('Control_L', 's');
          await expect.poll(list.saved).toBe(words.first.adds + words.behind.adds);
          await expect.poll(() => letter.saved().trim()).toBe(words.letter.text);
          await walk.sees('live', 'common.noHolder');
          await walk.picture('walk-behind', 'live', { x: 0, y: 280, width: 1280, height: 520 });
          model.tell(report('done', words.behind.answer));
          await expect.poll(() => app.bounds('live')).toBeUndefined();
        });

        await test.step('turns', async () => {
          model.tell({ calls: [['look']] }, doing({ action: 'focus', window: 'Mousepad' }, ...append(apple), LINGER));
          await start(words.inFront, 'prompts.operate.title');
          await walk.answer('prompts.operate.yes');
          await expect.poll(list.saved).toContain(apple);
          await person.fidget(300);
          await walk.sees('live', 'blocks.user-active');
          model.tell(doing(...append(banana), LINGER));
          await expect.poll(list.saved).toContain(banana);
        });

        await test.step('Pause', async () => {
          await walk.press('live', 'common.pause');
          await walk.sees('live', 'common.activity.paused');
          await walk.picture('walk-paused', 'live');
          model.tell(doing(...append(lemon)));
          await walk.hands.click({ x: 760, y: 590 });
          await walk.hands.type(`${walk.written(words.own)}\n`);
          await walk.press('live', 'live.withNote');
          await walk.compose(words.note);
          await walk.press('compose', 'common.resume');
          await expect.poll(model.lastHeard).toContain(words.note);
          expect.soft(model.lastHeard()).toContain(words.own);
          model.tell(doing(...append(cherry), LINGER));
          await expect.poll(list.saved).toContain(cherry);
        });

        await walk.press('live', 'common.stop');
        await walk.sees('live', 'live.ending.stopped');
        expect(list.saved()).toBe(`${words.first.adds}${words.behind.adds}${apple}${banana}${words.own}\n${cherry}`);
      });
    });

    test('a spreadsheet chore', async ({ desktop, person, app, connect }) => {
      const walk = new Walk(desktop, person, app, 'spreadsheet', language);
      const { name, headings, first, shown } = words.sheet;
      const before = `${headings.map((heading) => walk.written(heading))}\n${walk.written(first)},2,500,1000\n`;
      Object.assign(desktop.env, INPUT_METHOD);
      const sheet = await openOds(desktop, { name: walk.written(name), text: before });
      const [a, b, c] = words.orders.items;
      const orders = join(desktop.folder, walk.written(words.orders.name));
      writeFileSync(orders, walk.written(`${headings.slice(0, 3)}\n${a},7,900\n${b},10,300\n${c},4,250\n`));

      // This client stands for the person's eyes, and is gone before the walk goes on.
      const eyes = await connect();
      const looking = eyes.look({ task: 'Find A3' });
      await app.answer(walk.t('prompts.view.yes'));
      await looking;
      const finder = new Teacher(person, eyes);
      const [a1, a2] = [await finder.find(headings[0], 'cell'), await finder.find(first, 'cell')];
      await eyes.close();
      await expect.poll(() => app.bounds('live')).toBeUndefined();

      const main = await app.openMain();
      await walk.press('main', 'recipes.title');
      await walk.press('main', 'recording.open');
      await walk.answer('recording.start');
      await walk.sees('recording', 'recording.sign.title');
      await sleep(UNHURRIED_MS);
      await walk.hands.click({ x: a2.x, y: 2 * a2.y - a1.y });
      for (const keys of [walk.written(shown), '\t', '3', '\t', '1200', '\t', walk.written('=b3*c3'), '\n']) {
        await sleep(UNHURRIED_MS / 2);
        await walk.hands.type(keys);
      }
      await walk.hands.press('Control_L', 's');
      await walk.picture('walk-recording', 'recording');
      await walk.press('recording', 'recording.stop');
      await app.window('main');
      for (const [index, value] of [shown, '3', '1200'].entries()) {
        const input = walk.written(headings[index].toLowerCase());
        await expect(main.getByRole('textbox', { name: input })).toHaveValue(value);
      }
      await expect(main.getByRole('listitem').nth(1)).toContainText('A1:D1');
      await walk.picture('walk-recipe', 'main');

      const choosing = main.waitForEvent('filechooser');
      await walk.press('main', 'rows.choose');
      await (await choosing).setFiles(orders);
      await expect(main.locator('tbody tr')).toHaveCount(3);
      await walk.press('main', 'rows.play');
      await walk.answer('prompts.operate.yes');
      const done = walk.written(walk.t('rows.outcomes.done'));
      await expect(main.locator('output tbody td:first-of-type')).toHaveText([done, done, done], { timeout: 60_000 });
      const added = `${shown},3,1200,3600\n${a},7,900,6300\n${b},10,300,3000\n${c},4,250,1000\n`;
      await expect.poll(sheet.saved).toBe(before + added);
      await expect.poll(() => app.bounds('live')).toBeUndefined();
      // The page feels the pointer only where the sheet does not cover it.
      await app.click(main.getByRole('heading', { level: 1 }).last());
      await walk.picture('walk-rows', 'main');
    });
  });
}
