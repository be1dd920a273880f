import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { choose, clickOn, inChromium, pickFile, rowsIn, serveWidget, writeFiles } from './sites.ts';

const FILES = ['libjs-dropzone/dropzone.js', 'libjs-dropzone/dropzone.css'];

chore('Dropzone: a receipt is uploaded under a category @round2', {
  values: { category: ['Lodging', 'Transport'], file: ['hotel-march.pdf', 'taxi-april.pdf'] },
  async open(desktop, take) {
    const names = rowsIn(take, ['dinner.pdf', 'hotel-march.pdf', 'taxi-april.pdf'], ['books.pdf', 'flight.pdf']);
    writeFiles(desktop.env.HOME, Object.fromEntries(names.map((name) => [name, `%PDF-1.4 ${name}`])));
    const categories = rowsIn(take, ['Meals', 'Lodging', 'Transport', 'Other'], ['Training']);
    const body = `<p><label>Category <select id="category">${categories.map((name) => `<option>${name}`).join('')}</select></label>
      <form action="/save" class="dropzone" id="receipts"></form><p><button id="send">Send receipts</button>
      <script>
        Dropzone.options.receipts = {
          autoProcessQueue: false,
          init() {
            this.on('sending', (file, request, data) => data.append('category', category.value));
            send.onclick = () => this.processQueue();
          },
        };
      </script>`;
    return { ...(await inChromium(desktop, await serveWidget(desktop, 'Expense receipts', FILES, body))), desktop };
  },
  async show(teacher, { category, file }, { page, desktop }) {
    await choose(teacher, page.locator('#category'), category);
    await clickOn(teacher, page.locator('.dz-message'));
    await pickFile(teacher, desktop, file);
    await page.locator('.dz-preview').waitFor();
    await clickOn(teacher, page.locator('#send'));
  },
  check({ category, file }, { bodies }) {
    expect(bodies()).toEqual([expect.stringContaining(`%PDF-1.4 ${file}`)]);
    expect(bodies()[0]).toContain(`name="category"\r\n\r\n${category}\r\n`);
  },
});
