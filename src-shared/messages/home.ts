const en = {
  title: 'Home',
  headline: 'Your computer, your say',
  lead: 'Chaperone lets an AI agent use this computer while you stay in charge.',
  asks: { title: 'It asks first', text: 'Once to see your screen, and again to use the mouse and keyboard.' },
  shows: { title: 'You see every step', text: 'The live view shows the agent’s window and where it will click.' },
  yields: { title: 'You always come first', text: 'Touch the keyboard or mouse and the agent gives way at once.' },
  connect: 'Claude Code, Codex, Cursor or any other MCP client.',
  connectButton: 'Connect…',
  atWork: {
    title: 'At work',
    watch: 'Show the live view',
    states: { asking: 'Waiting for you', paused: 'Paused', holding: 'Has the mouse and keyboard', working: 'Working' },
  },
  latest: { title: 'Latest runs', all: 'Show all' },
  tryIt: {
    title: 'See how it works',
    text: 'A short task on a practice window. No model or key needed.',
    running: 'The practice task is running',
    runningText: 'Answer the prompts at the top right of your screen.',
    done: 'The practice task is done',
    doneText: 'A real agent goes through the same prompts.',
    notDone: 'The practice task did not finish',
    failed: 'Something went wrong along the way. You can try again.',
  },
};

const ko: typeof en = {
  title: '홈',
  headline: '내 컴퓨터는 내 허락대로',
  lead: 'Chaperone은 AI 에이전트가 허락받은 만큼만 이 컴퓨터를 쓰게 합니다.',
  asks: { title: '먼저 물어봅니다', text: '화면을 보기 전에 한 번, 마우스와 키보드를 쓰기 전에 또 한 번 묻습니다.' },
  shows: { title: '모든 단계가 보입니다', text: '에이전트가 작업하는 창과 클릭할 위치를 실시간으로 보여 줍니다.' },
  yields: { title: '언제나 사용자가 먼저입니다', text: '키보드나 마우스를 건드리면 에이전트가 바로 멈춥니다.' },
  connect: 'Claude Code, Codex, Cursor 등 MCP 클라이언트를 연결합니다.',
  connectButton: '연결…',
  atWork: {
    title: '진행 중인 작업',
    watch: '실시간 보기 열기',
    states: { asking: '응답 대기 중', paused: '일시 정지됨', holding: '마우스와 키보드 사용 중', working: '작업 중' },
  },
  latest: { title: '최근 실행', all: '모두 보기' },
  tryIt: {
    title: '직접 확인해 보세요',
    text: '연습 창에서 짧은 작업을 실행합니다. 모델이나 API 키는 필요 없습니다.',
    running: '연습 작업을 실행하고 있습니다',
    runningText: '화면 오른쪽 위에 나타나는 요청에 응답해 주세요.',
    done: '연습 작업을 마쳤습니다',
    doneText: '실제 에이전트도 똑같은 절차를 거칩니다.',
    notDone: '연습 작업을 마치지 못했습니다',
    failed: '실행 중에 문제가 생겼습니다. 다시 시도해 보세요.',
  },
};

export const home = { en, ko };
