// A page full of text, which keeps what arrives in it.
const WORDS = {
  en: 'river garden window yellow market winter letter silver bridge forest candle orange pocket meadow harbour lantern',
  ko: '바다 정원 창문 노랑 시장 겨울 편지 은빛 다리 숲길 촛불 감귤 주머니 들판 항구 등불',
};
const words = [...WORDS.en.split(' '), ...WORDS.ko.split(' ')];

/** A seeded draw of whole numbers below a bound. */
export function dice(seed: number) {
  let state = seed * 7919 + 1;
  return (below: number) => (state = (state * 48_271) % 2_147_483_647) % below;
}

/** A label that is known to be harmless, so that no prompt is timed. */
const shows = (word: string) => (/[a-z]/.test(word) ? `Show ${word}` : `${word} 보기`);

export const BUTTONS = ['#a', '#b', '#c'];

/** About 6,700 characters of it show at 1920×1080. No label or line of one `edition` is in another. */
export function page(edition: number) {
  const roll = dice(edition);
  const word = () => words[roll(words.length)];
  const line = () => `<p>${Array.from({ length: 46 }, word).join(' ')} ${roll(1e6)}</p>`;
  const button = (id: string) => `<button id="${id.slice(1)}">${shows(word())} ${edition}${roll(90) + 10}</button>`;
  return `<title>Benchmark</title>
    <style>
      body { font: 15px/1.5 'Noto Sans CJK KR', sans-serif; margin: 20px; overflow: hidden }
      p { margin: 0 0 4px; white-space: nowrap }
      button { font: inherit; width: 180px; padding: 6px; margin: 12px 60px 12px 0 }
      textarea { font: inherit; display: block; width: 1300px; height: 120px; margin-bottom: 12px }
    </style>
    ${line()}${line()}${BUTTONS.map(button).join('')}<output></output>
    <textarea spellcheck="false"></textarea>${Array.from({ length: 40 }, line).join('')}
    <script>
      for (const button of document.querySelectorAll('button')) {
        button.onclick = () => (document.querySelector('output').value += button.id);
      }
    </script>`;
}

/** Printable characters of all kinds, in words. */
export function ascii(length: number, seed: number) {
  const roll = dice(seed);
  return Array.from({ length }, (_, i) => (i % 8 === 6 ? ' ' : String.fromCharCode(33 + roll(94)))).join('');
}

/** Words of three syllables, from all over the alphabet. */
export function korean(length: number, seed: number) {
  const roll = dice(seed);
  const syllable = () => String.fromCharCode(0xac00 + (roll(19) * 21 + roll(21)) * 28 + [0, 0, 4, 8, 21][roll(5)]);
  return Array.from({ length }, (_, i) => (i % 4 === 3 && i < length - 1 ? ' ' : syllable())).join('');
}
