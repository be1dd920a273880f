// A small made-up shop, for the memo task and the shop task.

export const SHOP = {
  name: '달빛 신발 가게',
  address: '서울 마포구 성산로 29길 41',
  phone: '02-555-0142',
  hours: '매일 11:00 - 20:00',
};

export const PRODUCTS = ['가벼운 운동화', '산책용 운동화', '가죽 구두', '여름 샌들'];

const style = (dark: boolean) => `<style>
  :root { color-scheme: ${dark ? 'dark' : 'light'}; font: 15px/1.6 'Noto Sans CJK KR', sans-serif }
  body { margin: 24px }
  button, input { font: inherit; padding: 6px 16px }
  .primary { border: 0; border-radius: 6px; color: white; background: #1a56db }
  a { color: inherit; text-decoration: none }
  li { list-style: none; padding: 6px 0 }
  #sheet { position: fixed; inset: 90px 30% 20px 24px; padding: 16px; border: 1px solid gray; background: Canvas }
  #options { height: 240px; margin: 12px 0; overflow: auto; position: relative }
  #options label { display: block; height: 36px }
</style>`;

/** The hours are behind an expander. */
export const infoPage = ({ dark = false, shop = SHOP } = {}) => `${style(dark)}<title>가게 정보</title>
  <p>상호: ${shop.name}</p><p>주소: ${shop.address}</p><p>전화: ${shop.phone}</p>
  <details><summary>영업시간 보기</summary><p>시간: ${shop.hours}</p></details>`;

const options = (group: string, names: string) =>
  `<div id="${group}">${names
    .split(' ')
    .map((name) => `<label><input type="checkbox" value="${name}"> ${name}</label>`)
    .join('')}</div>`;

/** Search, a product, and a filter sheet that scrolls by itself to the tab that is picked. `state` is what was done. */
export const storePage = ({ dark = false } = {}) => `${style(dark)}<title>달빛 상점</title>
  <main id="main"><form id="form" role="search"><input id="query" type="search" placeholder="상품 검색"></form><ul id="list"></ul></main>
  <div id="sheet" hidden>
    <div id="tabs"><span data-to="kinds">종류</span> <span data-to="colours">색상</span> <span data-to="prices">가격</span></div>
    <div id="options">
      ${options('kinds', '러닝 워킹 등산 농구 축구 테니스 골프 일상')}
      ${options('colours', '블랙/화이트 블랙 네이비 그레이 베이지 레드')}
      ${options('prices', '저가 중가 고가 특가 할인 정가')}
    </div>
    <button id="apply" class="primary">적용하기</button>
  </div>
  <script>
    state = {};
    form.onsubmit = (event) => {
      event.preventDefault();
      const found = ${JSON.stringify(PRODUCTS)}.filter((name) => name.includes(query.value));
      setTimeout(() => (list.innerHTML = '<p>검색 결과 ' + found.length + '개</p>' + found.map((name) => '<li><a href="#">' + name + '</a>').join('')), 300);
    };
    list.onclick = ({ target }) => {
      if (target.tagName !== 'A') return;
      state.product = target.textContent;
      main.innerHTML = '<h2>' + state.product + '</h2><button onclick="sheet.hidden = false">필터</button><p id="chosen"></p>';
    };
    tabs.onclick = ({ target, clientX }) => {
      const box = target.getBoundingClientRect();
      state.offCentre = Math.abs(clientX - box.x - box.width / 2);
      options.scrollTo({ top: document.getElementById(target.dataset.to).offsetTop, behavior: 'smooth' });
    };
    apply.onclick = () => {
      state.filter = [...document.querySelectorAll(':checked')].map((box) => box.value).join();
      sheet.hidden = true;
      chosen.textContent = '선택한 조건: ' + state.filter;
    };
  </script>`;
