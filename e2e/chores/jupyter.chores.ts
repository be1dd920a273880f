import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, inFirefox, pickFile, rowsIn, writeFiles } from './sites.ts';
import { startJupyter } from './notebook-server.ts';

chore('Jupyter: two files are ticked and moved to a folder @round3', {
  values: { first: ['budget.txt', 'leave.txt'], second: ['minutes.txt', 'roster.txt'], folder: ['archive', 'shared'] },
  open: async (desktop, take) => inChromium(desktop, await startJupyter(desktop, take), '/tree'),
  async show(teacher, { first, second, folder }, { page }) {
    for (const name of [first, second])
      await clickOn(teacher, page.locator('.list_item', { hasText: name }).locator('[type=checkbox]'));
    await clickOn(teacher, page.locator('.move-button'));
    await expect(page.locator('.modal input')).toBeFocused();
    await teacher.type(folder);
    await clickOn(teacher, page.locator('.modal .btn-primary'));
  },
  check: ({ first, second, folder }, { files, stored }) =>
    expect(stored()).toEqual(
      Object.fromEntries(
        Object.entries(files).map(([name, text]) => [
          [first, second].includes(name) ? `${folder}/${name}` : name,
          text,
        ]),
      ),
    ),
});

chore('Jupyter: a file is uploaded into a folder @round3', {
  values: { folder: ['shared', 'archive'], file: ['sales-june.csv', 'stock-july.csv'] },
  async open(desktop, take) {
    const names = rowsIn(take, ['hours.csv', 'sales-june.csv', 'stock-july.csv'], ['costs.csv', 'returns.csv']);
    writeFiles(desktop.env.HOME, Object.fromEntries(names.map((name) => [name, `source\n${name}\n`])));
    return { ...(await inChromium(desktop, await startJupyter(desktop, take), '/tree')), desktop };
  },
  async show(teacher, { folder, file }, { page, desktop }) {
    await clickOn(teacher, page.locator('.item_name', { hasText: folder }));
    await page.waitForURL(`**/${folder}`);
    await clickOn(teacher, page.locator('.btn-upload'));
    await pickFile(teacher, desktop, file);
    await clickOn(teacher, page.locator('.upload_button'));
  },
  check: ({ folder, file }, { files, stored }) =>
    expect(stored()).toEqual({ ...files, [`${folder}/${file}`]: `source\n${file}\n` }),
});

chore('Jupyter in Firefox: a line is added to a text file @round3', {
  values: { file: ['minutes.txt', 'contacts.txt'], line: ['다음 회의는 목요일입니다.', '총무팀 내선은 204번입니다.'] },
  open: async (desktop, take) => inFirefox(desktop, await startJupyter(desktop, take), '/tree', 'Home Page'),
  async show(teacher, { file, line }) {
    await teacher.click(file);
    const menu = await teacher.find('Language');
    await teacher.find('Plain Text');
    await teacher.click({ x: menu.x + 200, y: menu.y + 200 });
    await teacher.press('Control_L', 'End');
    await teacher.type(line);
    await teacher.press('Control_L', 's');
  },
  check: ({ file, line }, { files, stored }) => expect(stored()).toEqual({ ...files, [file]: files[file] + line }),
});
