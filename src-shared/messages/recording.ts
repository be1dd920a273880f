const en = {
  goal: 'Record a recipe',
  name: 'Chore in {{apps}}',
  start: 'Start recording',
  stop: 'Stop recording',
  open: 'Record…',
  menu: 'Record a recipe…',
  state: 'Recording what you do',
  prompt: {
    title: { app: 'Show Chaperone a chore', shell: 'A terminal program wants to record what you do' },
    what: 'What you click and what you enter in fields, in any app, until you press Stop recording',
    goesTo: {
      app: 'The recipe stays on this computer, in Recipes',
      shell: 'That program gets the recipe, with all that you enter',
    },
    never: 'Passwords and private apps are left out. No agent can operate meanwhile',
  },
  sign: {
    title: 'Chaperone is recording',
    paused: 'Recording is paused',
    forApp: 'The recipe stays on this computer',
    forShell: 'A terminal program gets the recipe',
  },
  remarks: {
    position: 'No name was found there, so this goes by its position in the window.',
    order: 'Several things there have this name, so this goes by their order. Check it if that changes.',
    late: 'The window was slow to answer here, so this step may not be what you did. Check it.',
    secret: 'This value was not recorded. You are asked for it each time.',
    unread: 'What you typed here could not be read. You are asked for it each time.',
    unsure: 'The end of this value may be missing. Check it.',
    whole: 'This replaces all the text there, also the lines that you did not type. Check it.',
    'left-out': 'What you did here in a private app, or during a pause, was not recorded.',
    outside: 'Something that you did here could not be made a step.',
  },
  empty: 'No step was recorded, so no recipe was made.',
  busy: 'A task is using the computer. Let it end, or stop it, and record then.',
  failed: 'The recording could not be made.',
};

const ko: typeof en = {
  goal: '레시피 녹화',
  name: '{{apps}} 작업',
  start: '녹화 시작',
  stop: '녹화 종료',
  open: '녹화…',
  menu: '레시피 녹화…',
  state: '사용자의 조작을 녹화하는 중',
  prompt: {
    title: { app: 'Chaperone에 작업을 보여 주세요', shell: '터미널 프로그램이 사용자의 조작을 녹화하려고 합니다' },
    what: '“녹화 종료”를 누를 때까지, 모든 앱에서 클릭한 항목과 입력란에 넣은 내용을 기록합니다',
    goesTo: {
      app: '레시피는 이 컴퓨터의 레시피 목록에만 저장됩니다',
      shell: '입력한 내용이 담긴 레시피를 그 프로그램이 받습니다',
    },
    never: '비밀번호와 비공개 앱은 기록하지 않습니다. 그동안 에이전트는 조작할 수 없습니다',
  },
  sign: {
    title: 'Chaperone이 녹화하고 있습니다',
    paused: '녹화를 일시 정지했습니다',
    forApp: '레시피는 이 컴퓨터에만 저장됩니다',
    forShell: '레시피를 터미널 프로그램이 받습니다',
  },
  remarks: {
    position: '이름을 찾지 못해 창 안의 위치로 기록했습니다.',
    order: '이름이 같은 것이 여럿이어서 순서로 기록했습니다. 순서가 바뀌면 확인해 주세요.',
    late: '창의 응답이 늦어 이 단계가 실제 조작과 다를 수 있습니다. 확인해 주세요.',
    secret: '이 값은 기록하지 않았습니다. 실행할 때마다 물어봅니다.',
    unread: '여기에 입력한 내용을 읽지 못했습니다. 실행할 때마다 물어봅니다.',
    unsure: '이 값의 끝부분이 빠졌을 수 있습니다. 확인해 주세요.',
    whole: '직접 입력하지 않은 줄까지 포함해 글 전체를 이 값으로 바꿉니다. 확인해 주세요.',
    'left-out': '여기서 비공개 앱을 쓰거나 일시 정지 중에 한 일은 기록하지 않았습니다.',
    outside: '여기서 한 조작 가운데 단계로 만들지 못한 것이 있습니다.',
  },
  empty: '기록된 단계가 없어 레시피를 만들지 않았습니다.',
  busy: '다른 작업이 컴퓨터를 쓰고 있습니다. 그 작업이 끝나거나 중단한 뒤에 녹화하세요.',
  failed: '녹화하지 못했습니다.',
};

export const recording = { en, ko };
