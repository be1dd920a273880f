import { LONG_ROWS, type Stage } from './tree-contract.ts';

const SCENE = `<title>Scene</title>
  <div role="toolbar" aria-label="Tools"><button id="bold">Bold</button><button aria-haspopup="menu">More</button></div>
  <form aria-label="Sign up" onsubmit="return false">
    <input aria-label="Name" value="Kim"><input type="range" aria-label="Volume">
    <button>Send</button><button disabled>Locked</button>
  </form>
  <table aria-label="Bills">
    <tr><td>Rent<td><button>Pay rent</button>
    <tr><td>Gas<td><button>Pay gas</button>
  </table>
  <ul style="list-style: none"><li><div>Milk</div><a href="https://a.test/milk">Recipe</a></ul>
  <select size="2" aria-label="Colour"><option selected>Red<option>Blue</select>
  <p>See the <b>terms</b> now</p>
  <article><section><div><p>Lamp</p><div><button id="buy">Buy</button></div></div></section></article>
  <div id="scroller" style="height: 30px; overflow: auto">
    <button style="display: block; height: 100px">Half</button><button>Far</button>
  </div>
  <dialog aria-label="Sure?"><button>Yes</button><button>No</button></dialog>
  <script>{
    window.arrived = [];
    const nameOf = (node) => node.ariaLabel ?? node.textContent;
    addEventListener('click', ({ target }) => target.matches('button') && arrived.push('press ' + nameOf(target)));
    addEventListener('change', ({ target }) => {
      if (target.matches('select')) arrived.push('select ' + target.value);
      else arrived.push([target.type === 'range' ? 'setValue' : 'setText', nameOf(target), target.value].join(' '));
    });
    scroller.addEventListener('scroll', () => arrived.push('scrollTo Far'), { once: true });
  }</script>`;

const CHANGES = {
  rename: `bold.textContent = 'Heavy'`,
  remove: `buy.remove()`,
  ask: `document.querySelector('dialog').showModal()`,
  draw: `document.body.insertAdjacentHTML('beforeend', '<canvas id="chart" width="200" height="100"></canvas>')`,
  grow: `{
    const rows = Array.from({ length: ${LONG_ROWS} }, (_, row) => '<tr><td>Row ' + row + '<td><td>' + row + ' won');
    document.body.insertAdjacentHTML('beforeend', '<table><tr><th>Name<th>Note<th>Sum' + rows.join('') + '</table>');
  }`,
};

/** The tree contract's scene in a real Chromium, which `webContract` has opened. */
export async function pageStage(rig, web): Promise<Stage> {
  await web.show(SCENE);
  const { page } = web.browser;
  await page.getByLabel('Name').focus();
  return {
    reader: rig.reader,
    window: await rig.surface.front(),
    change: (what) => page.evaluate(CHANGES[what]),
    arrived: () => page.evaluate('arrived'),
  };
}
