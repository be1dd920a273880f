const en = {
  title: 'Setup',
  lead: 'Let Chaperone see and operate this computer, then connect an agent.',
  menu: 'Setup…',
  failed: 'That did not work: {{why}}',
  copy: 'Copy',
  copied: 'Copied',
  permissions: 'Permissions',
  desktop: 'This desktop',
  granted: { met: 'Allowed', unmet: 'Not allowed', unknown: 'No open browser answers' },
  listedAs:
    'This copy was not started with npm start or from the packaged app, so System Settings lists it as “{{name}}”.',
  present: { met: 'Works', unmet: 'Missing', unknown: 'Unknown' },
  allow: 'Allow…',
  openSettings: 'System Settings…',
  stale: {
    title: 'On in System Settings, but not allowed here?',
    text: 'macOS may remember an earlier copy of Chaperone. Reset the permission and allow it again. Screen Recording takes effect once Chaperone is reopened.',
    reset: 'Reset {{name}}',
    reopen: 'Reopen Chaperone',
  },
  needs: {
    screen: {
      title: 'Screen Recording',
      why: 'To take pictures of the screen, once you have allowed a task to view. macOS then asks once more, about bypassing its window picker. Allow that too.',
      mend: 'Turn Chaperone on in System Settings > Privacy & Security > Screen Recording, then reopen it.',
    },
    accessibility: {
      title: 'Accessibility',
      why: 'To click and type, to read windows as text, and to notice your own hands.',
      mend: 'Turn Chaperone on in System Settings > Privacy & Security > Accessibility.',
    },
    automation: {
      title: 'Automation',
      why: 'Optional. To read a browser’s page quickly and exactly.',
      mend: 'Open your browser, then allow it in Chaperone’s Setup.',
    },
    x11: {
      title: 'X11 session',
      why: 'To take pictures of the screen, once you have allowed a task to view.',
      mend: 'Wayland hides other apps. Log out, and choose an X11 (Xorg) session with 24-bit colour.',
    },
    input: {
      title: 'Pointer and keyboard',
      why: 'To click and type, and to notice your own hands.',
      mend: 'Use an X11 session whose server has the XTEST, XKEYBOARD and XInput 2.2 extensions.',
    },
    tree: {
      title: 'Accessibility tree',
      why: 'Optional. To read windows as text, faster and more exactly than from pictures. A browser or a mail app that is already running may have its tree off. Quit it, and let the task open it.',
      mend: 'Install at-spi2-core, and log in again.',
    },
  },
  connect: {
    title: 'Connect an agent',
    mustMove:
      'Move Chaperone to Applications first, and open it from there. It now runs from a temporary place, where an agent, the command line tool or a login item would not find it again.',
    command: 'Run this in a terminal.',
    file: 'Add this to {{file}}, beside any servers that are there, and restart {{client}}.',
    openedBy: 'In {{client}}, run “{{openedBy}}”, and add this to {{file}} beside any servers that are there.',
  },
  more: 'Everyday use',
  commandLine: {
    title: 'Command line tool',
    install: 'Install command line tool',
    absent: 'Adds the chaperone command, as {{path}}.',
    installed: 'Installed as {{path}}.',
    taken: 'Another file is at {{path}}, and was left alone. Move it to install the tool.',
    notOnPath: 'If your terminal cannot find chaperone, add this to ~/.zshrc or ~/.bashrc.',
  },
  skill: {
    title: 'Skill for agents with only a shell',
    install: 'Install skill',
    absent: 'Teaches them to use the screen through Chaperone. Adds a file to {{paths}}.',
    installed: 'Installed in {{paths}}.',
    taken: 'Another skill is in {{paths}}, and was left alone. Move it to install this one there.',
  },
  login: {
    title: 'Open at login',
    text: 'Chaperone waits in the menu bar or tray, with no window.',
    'needs-approval': 'Allow Chaperone in System Settings > General > Login Items.',
    unavailable: 'On a Mac, this needs the packaged app or npm start.',
  },
  selfCheck: {
    title: 'Self-check',
    run: 'Run self-check',
    text: 'Types, clicks, drags and scrolls in a practice window, and on a Mac in TextEdit and the Finder. Allow viewing and operating, then keep your hands off.',
    running: 'Running. Keep your hands off the keyboard and mouse.',
    passed: 'Every check passed.',
    failed: 'Not every check passed.',
    report: 'This report holds nothing private, so you can put it in a bug report.',
  },
};

const ko: typeof en = {
  title: '시작하기',
  lead: 'Chaperone이 이 컴퓨터를 보고 조작할 수 있게 한 뒤 에이전트를 연결하세요.',
  menu: '시작하기…',
  failed: '실패했습니다: {{why}}',
  copy: '복사',
  copied: '복사됨',
  permissions: '권한',
  desktop: '데스크톱 환경',
  granted: { met: '허용됨', unmet: '허용 안 됨', unknown: '응답하는 브라우저 없음' },
  listedAs: 'npm start나 패키지로 실행한 앱이 아니므로 시스템 설정에는 “{{name}}” 이름으로 표시됩니다.',
  present: { met: '정상', unmet: '사용 불가', unknown: '알 수 없음' },
  allow: '허용…',
  openSettings: '시스템 설정…',
  stale: {
    title: '시스템 설정에서는 켜져 있는데 허용되지 않나요?',
    text: 'macOS가 이전에 설치한 Chaperone을 기억하고 있을 수 있습니다. 권한을 재설정하고 다시 허용하세요. 화면 기록은 Chaperone을 다시 열어야 적용됩니다.',
    reset: '{{name}} 재설정',
    reopen: 'Chaperone 다시 열기',
  },
  needs: {
    screen: {
      title: '화면 기록',
      why: '보기를 허용했을 때 화면을 캡처하는 데 필요합니다. 이어서 macOS가 윈도우 선택기 우회를 한 번 더 물으면 그것도 허용하세요.',
      mend: '시스템 설정 > 개인정보 보호 및 보안 > 화면 기록에서 Chaperone을 켠 뒤 다시 여세요.',
    },
    accessibility: {
      title: '손쉬운 사용',
      why: '클릭과 입력, 창의 텍스트 읽기, 사용자 조작 감지에 필요합니다.',
      mend: '시스템 설정 > 개인정보 보호 및 보안 > 손쉬운 사용에서 Chaperone을 켜세요.',
    },
    automation: {
      title: '자동화',
      why: '선택 사항입니다. 브라우저의 페이지를 빠르고 정확하게 읽습니다.',
      mend: '브라우저를 연 뒤 Chaperone의 “시작하기”에서 허용하세요.',
    },
    x11: {
      title: 'X11 세션',
      why: '보기를 허용했을 때 화면을 캡처하는 데 필요합니다.',
      mend: 'Wayland에서는 다른 앱을 볼 수 없습니다. 로그아웃한 뒤 24비트 색상의 X11(Xorg) 세션을 선택하세요.',
    },
    input: {
      title: '마우스와 키보드',
      why: '클릭과 입력, 사용자 조작 감지에 필요합니다.',
      mend: 'XTEST, XKEYBOARD, XInput 2.2 확장이 있는 X11 세션을 사용하세요.',
    },
    tree: {
      title: '접근성 트리',
      why: '선택 사항입니다. 창의 텍스트를 화면 인식보다 빠르고 정확하게 읽습니다. 이미 실행 중인 브라우저나 메일 앱은 트리가 꺼져 있을 수 있습니다. 앱을 종료하고 작업이 직접 열게 하세요.',
      mend: 'at-spi2-core를 설치하고 다시 로그인하세요.',
    },
  },
  connect: {
    title: '에이전트 연결',
    mustMove:
      '먼저 Chaperone을 응용 프로그램 폴더로 옮긴 뒤 그곳에서 여세요. 지금은 임시 위치에서 실행 중이어서 에이전트, 명령줄 도구, 로그인 항목이 나중에 앱을 찾지 못합니다.',
    command: '터미널에서 실행하세요.',
    file: '{{file}} 파일에 추가한 뒤 {{client}} 앱을 다시 시작하세요. 기존 서버 항목은 그대로 두세요.',
    openedBy:
      '{{client}}에서 “{{openedBy}}” 명령을 실행하고 {{file}} 파일에 추가하세요. 기존 서버 항목은 그대로 두세요.',
  },
  more: '편의 기능',
  commandLine: {
    title: '명령줄 도구',
    install: '명령줄 도구 설치',
    absent: 'chaperone 명령을 {{path}}에 설치합니다.',
    installed: '{{path}}에 설치되어 있습니다.',
    taken: '{{path}}에 다른 파일이 있어 그대로 두었습니다. 설치하려면 그 파일을 옮기세요.',
    notOnPath: '터미널이 chaperone을 찾지 못하면 ~/.zshrc나 ~/.bashrc에 추가하세요.',
  },
  skill: {
    title: '셸만 쓰는 에이전트용 스킬',
    install: '스킬 설치',
    absent: 'Chaperone으로 화면을 다루는 법을 알려 줍니다. {{paths}}에 파일을 추가합니다.',
    installed: '{{paths}}에 설치되어 있습니다.',
    taken: '{{paths}}에 다른 스킬이 있어 그대로 두었습니다. 그곳에도 설치하려면 그 스킬을 옮기세요.',
  },
  login: {
    title: '로그인할 때 열기',
    text: '창을 띄우지 않고 메뉴 막대나 트레이에서 기다립니다.',
    'needs-approval': '시스템 설정 > 일반 > 로그인 항목에서 Chaperone을 허용하세요.',
    unavailable: 'Mac에서는 패키지나 npm start로 실행한 앱에서만 쓸 수 있습니다.',
  },
  selfCheck: {
    title: '자가 점검',
    run: '자가 점검 실행',
    text: '연습 창에서, Mac이라면 텍스트 편집기와 Finder에서도 입력, 클릭, 드래그, 스크롤을 해 봅니다. 보기와 조작을 허용한 뒤에는 손을 떼 주세요.',
    running: '점검 중입니다. 키보드와 마우스에서 손을 떼 주세요.',
    passed: '모든 항목을 통과했습니다.',
    failed: '통과하지 못한 항목이 있습니다.',
    report: '개인 정보가 없으므로 버그 신고에 그대로 붙여도 됩니다.',
  },
};

export const setup = { en, ko };
