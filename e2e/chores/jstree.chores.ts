import { expect } from '../../test-support/app/fixtures.ts';
import { chore } from './chore.ts';
import { RIGHT } from './programs.ts';
import { clickOn, inChromium, reach, rowsIn, serveWidget } from './sites.ts';

const FILES = ['jquery/jquery.min.js', 'jstree/jstree.min.js', 'jstree/themes/default/style.css'];

chore('jsTree: a folder is made below a department @round4', {
  values: { department: ['Finance', 'Legal'], name: ['Receipts', 'Contracts'] },
  async open(desktop, take) {
    const departments = rowsIn(take, ['Facilities', 'Finance', 'Marketing', 'Sales'], ['Legal', 'Support']);
    const data = [{ text: 'Departments', children: departments }, { text: 'Templates' }];
    const body = `<div id="tree"></div>
      <form method="post" action="/save"><input type="hidden" name="paths"><p><button>Save folders</button></form>
      <script>const tree = $('#tree').jstree({
          core: { data: ${JSON.stringify(data)}, check_callback: true }, plugins: ['contextmenu'] }).jstree(true);
        $('form').on('submit', () => {
          $('[name=paths]').val(tree.get_json('#', { flat: true }).map(({ id }) => tree.get_path(id, '/')).sort());
        });</script>`;
    return inChromium(desktop, { ...(await serveWidget(desktop, 'Shared drive', FILES, body)), departments });
  },
  async show(teacher, { department, name }, { page }) {
    await clickOn(teacher, page.locator('.jstree-closed > .jstree-ocl'));
    await teacher.click(await reach(teacher, page.getByText(department)), undefined, RIGHT);
    await clickOn(teacher, page.locator('.vakata-context a', { hasText: 'Create' }));
    await teacher.type(`${name}\n`);
    await clickOn(teacher, page.getByRole('button', { name: 'Save folders' }));
  },
  check({ department, name }, { posted, departments }) {
    const below = [...departments, `${department}/${name}`].map((each) => `Departments/${each}`);
    expect(posted()).toEqual([[['paths', ['Departments', ...below, 'Templates'].toSorted().join()]]]);
  },
});
