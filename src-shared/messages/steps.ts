import { textsOfActions } from '../protocol/requests.ts';

const en = {
  ...textsOfActions('en'),
  doubleClick: 'Double-click <value/>',
  tripleClick: 'Triple-click <value/>',
  rightClick: 'Right-click <value/>',
  middleClick: 'Middle-click <value/>',
  scrollBy: { up: 'Scroll up', down: 'Scroll down', left: 'Scroll left', right: 'Scroll right' },
  state: {
    waiting: 'Waiting',
    running: 'Now',
    sent: 'Sent',
    verified: 'Verified',
    unknown: 'Unsure',
    'not-run': 'Not run',
  },
};

const ko: typeof en = {
  ...textsOfActions('ko'),
  doubleClick: '<value/> 두 번 클릭',
  tripleClick: '<value/> 세 번 클릭',
  rightClick: '<value/> 오른쪽 클릭',
  middleClick: '<value/> 가운데 클릭',
  scrollBy: { up: '위로 스크롤', down: '아래로 스크롤', left: '왼쪽으로 스크롤', right: '오른쪽으로 스크롤' },
  state: {
    waiting: '대기',
    running: '진행 중',
    sent: '전달됨',
    verified: '확인됨',
    unknown: '불확실',
    'not-run': '실행 안 됨',
  },
};

export const steps = { en, ko };
