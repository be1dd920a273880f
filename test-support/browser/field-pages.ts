// Pages with one control of each kind, for the background browser and for real ones. The widgets are Debian's builds.
import { readFileSync } from 'node:fs';

const library = (path: string) => readFileSync(`/usr/share/javascript/${path}`, 'utf8');
const script = (path: string) => `<script>${library(path).replaceAll('</script', '<\\/script')}</script>`;
const withJqueryUi = () => script('jquery/jquery.min.js') + script('jquery-ui/jquery-ui.min.js');

/** The title lists the value of each `change`, which is all that a test can ask of Firefox. */
const LOG_CHANGES = `<script>onchange = ({ target }) => (document.title += ' ' + target.value)</script>`;

export const FIELDS = `<p><label>Name <input id=who value=old></label> <label>Born <input type=date id=day value=2020-03-04></label>
  <label>Starts <input type=time id=starts></label>
  <p><label>Volume <input type=range id=volume></label> <label>Notes <textarea id=notes>old</textarea></label>
  <div contenteditable aria-label=Letter id=letter style="border: 1px solid"><p>old</p></div>${LOG_CHANGES}`;

export const LISTS = `<p><label>Country <select id=country><option>Chad<option>Guinea-Bissau<option>Guinea</select></label>
  <label>Seat <select id=seat>${Array.from({ length: 60 }, (_, row) => `<option>Row ${row + 1}`).join('')}</select></label>
  <label>Floor <select size=2 id=floor><option>One<option>Two<option>Three<option>Four<option>Five</select></label>
  <p id=caption>Fruit</p><div id=fruit role=combobox tabindex=0 aria-labelledby=caption aria-expanded=false>Apple</div>
  <div id=fruits role=listbox hidden style="max-height: 60px; overflow: auto">
    ${['Apple', 'Pear', 'Plum', 'Fig', 'Kiwi', 'Peach'].map((name) => `<div role=option>${name}</div>`).join('')}</div>
  <script>
    const show = (isOpen) => ([fruits.hidden, fruit.ariaExpanded] = [!isOpen, isOpen]);
    fruit.onclick = () => show(fruits.hidden);
    fruits.onclick = ({ target }) => ((fruit.textContent = target.textContent), show(false));
    addEventListener('keydown', ({ key }) => key === 'Escape' && show(false));
  </script>${LOG_CHANGES}`;

export const autocompletePage = () => `${withJqueryUi()}<style>${library('jquery-ui/themes/base/jquery-ui.css')}</style>
  <label>Town <input id=town></label>
  <script>$(town).autocomplete({ source: ['Paris', 'Parma'], select: (_, { item }) => (picked = item.value) })</script>`;

export const sortablePage = (rows: string[]) => `${withJqueryUi()}
  <div id=rows>${rows.map((row) => `<div style="height: 31px; line-height: 31px">${row}</div>`).join('')}</div>
  <script>$(rows).sortable()</script>`;

/** CodeMirror takes keys in a hidden `textarea`, or in a `contenteditable` box. */
export const codePage = (inputStyle: string) => `${script('codemirror/lib/codemirror.js')}
  ${script('codemirror/mode/javascript/javascript.js')}<style>${library('codemirror/lib/codemirror.css')}</style>
  <body><script>editor = CodeMirror(document.body, { value: 'draft', inputStyle: '${inputStyle}', autofocus: true })</script>`;

/** The widgets of jQuery UI, which stand in for hidden controls and give their options no role. */
export const orderPage = () => `<!doctype html><title>Order</title>${withJqueryUi()}
  <style>${library('jquery-ui/themes/base/jquery-ui.css')}</style>
  <form method=post action=/done><p><label for=tags>Tags:</label> <input id=tags name=tags>
  <p><label for=speed>Speed</label>
  <select name=speed id=speed><option>Slower<option>Slow<option selected>Medium<option>Fast<option>Faster</select>
  <p><label for=gift>Gift wrap</label><input type=checkbox name=gift id=gift>
  <p>Date: <input id=day name=day><p><button>Submit</button></form>
  <script>
    $('#tags').autocomplete({ source: ['Haskell', 'Java', 'Python', 'Perl'] });
    $('#speed').selectmenu();
    $('#gift').checkboxradio();
    $('#day').datepicker({ defaultDate: '03/01/2027' });
  </script>`;
