// The words that Chaperone writes into a recipe that it makes.

const en = {
  name: 'Recipe',
  names: { row: 'row', text: 'text', choice: 'choice', file: 'file', secret: 'secret' },
  notes: {
    position: 'No label was known here. This is a position in the window, so check it if the layout changes.',
    lost: 'A step is left out here: it went to no window, and its target had no label.',
    across: 'A drag or a held key is left out here: it went from one window to another, which a recipe cannot do.',
    wait: 'The run waited here for words that depend on an input. Add an expect that holds for any.',
    blocked: 'A step is left out here: it was blocked, though its input may have had an effect.',
    ending: 'From here on, the steps only check that a play has ended as the recording did.',
    copied:
      'The model took this from the screen, so it has no default. Enter it at each play, or add a read step for it.',
  },
};

export type MadeWords = typeof en;

const ko: MadeWords = {
  name: '레시피',
  names: { row: '행', text: '내용', choice: '선택', file: '파일', secret: '비밀값' },
  notes: {
    position: '이름을 알 수 없어 창 안의 위치로 적었습니다. 화면 배치가 바뀌면 확인하세요.',
    lost: '어느 창에도 속하지 않고 대상의 이름도 없는 단계 하나를 뺐습니다.',
    across: '창을 넘나드는 끌기나 키 누르고 있기는 레시피로 할 수 없어 뺐습니다.',
    wait: '입력값에 따라 달라지는 글자를 기다린 곳입니다. 어떤 값에도 맞는 expect를 넣으세요.',
    blocked: '막힌 단계 하나를 뺐습니다. 그 입력은 이미 반영되었을 수 있습니다.',
    ending: '여기부터는 실행이 녹화 때와 같은 상태로 끝났는지만 확인합니다.',
    copied: '모델이 화면에서 옮겨 적은 값이어서 기본값이 없습니다. 실행할 때마다 입력하거나 read 단계를 넣으세요.',
  },
};

export const madeRecipes = { en, ko };
