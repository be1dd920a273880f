// What the tour shows on the screens whose content would take a mail program, a file manager or a shop to bring about.
const click = (label: string, app: string, title: string, more = {}) => ({
  step: { action: 'click', at: { text: label } },
  evidence: { label, window: { app, title }, ...more },
});

export const CONFIRMS = {
  'confirm-unknown': {
    risk: 'unknown',
    ...click('Reconcile', 'Ledger', 'March'),
    allowance: { place: 'Ledger', control: 'Reconcile', mayPassForTask: true },
  },
  'confirm-mail': {
    risk: 'send',
    ...click('Send', 'Mail', 'Write: March invoice', {
      text: 'Dear Mina,\nthe invoice for <b>March</b> is attached.',
      outcome: {
        fields: [
          { label: 'To', value: 'mina@moonlight.example, accounts-payable@moonlight.example' },
          { label: 'Subject', value: 'March invoice' },
          { label: 'Attachments', value: '3월 청구서.pdf' },
        ],
      },
    }),
  },
  'confirm-files': {
    risk: 'delete',
    ...click('Delete', 'Files', 'Scans', {
      outcome: {
        items: Array.from({ length: 10 }, (_, at) => `${'scan-'.repeat(at === 1 ? 14 : 1)}${at}.png`),
        itemCount: 1200,
      },
    }),
  },
  'confirm-folder': {
    risk: 'send',
    ...click('Open', 'Browser', 'Open File', { file: { path: 'report.pdf', why: 'unknown-folder' } }),
  },
  'confirm-write': {
    risk: 'overwrite',
    isWrite: true,
    ...click('Save', 'Browser', 'Your account', {
      outcome: {
        destination: 'PUT shop.example/account/address',
        fields: [
          { label: 'delivery_instructions_for_the_driver', value: 'Ring twice. '.repeat(30) },
          { label: 'password' },
          { label: '', value: '' },
        ],
        isPartial: true,
      },
    }),
    allowance: { place: 'shop.example', control: 'PUT shop.example/account/address', key: 'PUT /account/address' },
  },
  'confirm-rows': {
    risk: 'send',
    ...click('Send', 'Browser', 'Invite a guest', {
      outcome: {
        fields: [
          { label: 'Name', value: 'Guest 1' },
          { label: 'Email', value: 'guest1@moonlight.example' },
        ],
      },
    }),
    rows: {
      id: 'sample',
      columns: ['name', 'email'],
      rows: Array.from({ length: 240 }, (_, at) => ({
        number: at + 1,
        values: [`Guest ${at + 1}`, `guest${at + 1}@moonlight.example`],
      })),
    },
  },
  'unsure-row': {
    kind: 'row',
    table: { columns: ['name', 'email'], rows: [{ number: 12, values: ['김민아', 'mina@moonlight.example'] }] },
  },
  'confirm-unread': { risk: 'send', ...click('Send', 'Chat', 'General', { isUnread: true }) },
};

export const REMEMBERED = {
  entries: [
    { place: 'Ledger', control: 'Reconcile' },
    { place: 'shop.example', control: 'PUT shop.example/account/address', key: 'PUT /account/address' },
  ],
  lasts: false,
  wasAltered: true,
};

function sampleRecipe([
  name,
  app,
  shop,
  amount,
  kind,
  meals,
  total,
  receipt,
  attach,
  submit,
  renamed,
  saved,
  note,
]: string[]) {
  const click = (text: string) => ({ action: 'click', at: { text, role: 'button' } });
  const [shopInput, amountInput, totalInput] = [shop, amount, total].map((label) => label.toLowerCase());
  const line = (change: string, step: object) => ({ change, step, depth: 0, notes: [] });
  const fillAmount = { action: 'fill', at: { text: amount, role: 'field' }, text: `{{${amountInput}}}` };
  const save = { action: 'key', key: 'mod+s' };
  const source = `name: ${name}
inputs: { ${shopInput}: Moonlight Books, ${amountInput}: "12,400" }
steps:
  - { action: focus, window: ${app} }
  - { action: fill, at: { text: ${shop}, role: field }, text: "{{${shopInput}}}" }
  - { action: select, at: { text: ${kind} }, option: ${meals} }
  - ${JSON.stringify(fillAmount)}
  - if: { text: ${receipt} }
    then: [${JSON.stringify(click(attach))}]
    else: [{ action: key, key: escape }]
  # ${note}
  - { action: click, at: [412, 96] }
  - { action: click, at: { text: ${submit}, in: dialog }, expect: { text: ${saved} } }
  - { action: read, at: { text: ${total} }, into: ${totalInput} }
`;
  const lines = [
    line('same', fillAmount),
    line('removed', click(submit)),
    line('added', click(renamed)),
    line('same', save),
  ];
  return { name, source, mend: { name, lines, file: 'expenses.yaml', isScheduled: true } };
}

export const RECIPES = {
  en: sampleRecipe(
    'File an expense|Chromium|Shop|Amount|Kind|Meals|Total|Receipt needed|Attach|Submit|Send claim|Claim saved|This goes by its position in the window.'.split(
      '|',
    ),
  ),
  ko: sampleRecipe(
    '경비 올리기|Chromium|가게|금액|종류|식비|합계|영수증 필요|첨부|제출|결재 요청|저장됨|창 안의 위치로 기록했습니다.'.split(
      '|',
    ),
  ),
};

export const WORDS = {
  en: { goal: 'Find this shop’s hours', question: 'Which shop?', reply: 'Moonlight Books', answer: 'From 11 to 20.' },
  ko: {
    goal: '이 가게 영업시간 찾아 줘',
    question: '어느 가게인가요?',
    reply: '달빛 서점',
    answer: '11시부터 20시까지입니다.',
  },
};
