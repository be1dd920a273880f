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
