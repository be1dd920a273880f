import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { clickOn, inChromium, rowsIn, serveWidget } from './sites.ts';

const FILES = [
  'jquery/jquery.min.js',
  'sifter.js/sifter.js',
  'microplugin.js/microplugin.js',
  'selectize.js/selectize.js',
  'selectize.js/css/selectize.default.css',
];

chore('Selectize: a document is filed under a project with two tags @round3', {
  values: {
    project: ['Warehouse move', 'Brand refresh'],
    first: ['contract', 'invoice'],
    second: ['urgent', 'signed'],
  },
  async open(desktop, take) {
    const projects = rowsIn(take, ['Annual audit', 'Brand refresh', 'Warehouse move', 'Web shop'], ['Trade fair']);
    const body = `<form method="post" action="/save" style="width: 400px">
      <label for="project">Project</label><select id="project" name="project" placeholder="Select a project...">
        <option value="">Select a project...</option>${projects.map((name) => `<option value="${name}">${name}</option>`).join('')}</select>
      <label for="tags">Tags</label><input id="tags" name="tags"><p><button>File document</button></form>
      <script>
        $('#project').selectize();
        $('#tags').selectize({ delimiter: ',', persist: false, create: true });
      </script>`;
    return inChromium(desktop, await serveWidget(desktop, 'Scanned document', FILES, body));
  },
  async show(teacher, { project, first, second }, { page }) {
    await clickOn(teacher, page.locator('.single .selectize-input'));
    await clickOn(teacher, page.locator('.option', { hasText: project }));
    await clickOn(teacher, page.locator('.multi .selectize-input'));
    await teacher.type(`${first}\n${second}\n`);
    await clickOn(teacher, page.getByText('File document'));
  },
  check: ({ project, first, second }, { posted }) =>
    expect(posted()).toEqual([Object.entries({ project, tags: `${first},${second}` })]),
});
