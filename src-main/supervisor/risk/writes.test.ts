import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeWrite } from './writes.ts';

const text = (body) => (typeof body === 'string' ? body : JSON.stringify(body));
const post = (path, body = '', more = {}) => ({
  kind: 'request',
  method: 'POST',
  url: new URL(path, 'https://shop.example').href,
  body: text(body),
  isNavigation: false,
  ...more,
});
const fieldsOf = (query) => Array.from(new URLSearchParams(query), ([name, value]) => ({ name, value }));
const form = (path, query) => post(path, '', { fields: fieldsOf(query), isNavigation: true });
const beacon = (path, body) => post(path, body, { kind: 'beacon' });
const message = (body, path = '/live') =>
  post(`wss://shop.example${path}`, body, { kind: 'message', method: undefined });
const socketIo = (body) => message(body, '/socket.io/?EIO=4&transport=websocket');
const graphql = (query, more) => post('/graphql', { query, ...more });
const TOKEN = 'q8Zr3LmT0vXc5NbK7wYd2HsF9gJp4AeU6iOa';
const STORED = { operationName: 'GetCart', extensions: { persistedQuery: { version: 1, sha256Hash: 'ab12' } } };

/** These are model-labelled. */
const CASES = {
  destructive: [
    post('/items/5', '', { method: 'DELETE' }),
    post('/search', '', { method: 'DELETE' }),
    post('/items/5', '', { overrides: ['GET', 'DELETE'] }),
    form('/items/5', '_method=put&_method=delete'),
    post('/items/5?_method=DELETE'),
    post('/items/5', { _method: 'DELETE' }),
  ],
  changing: [
    post('/ping', '', { method: 'PUT' }),
    post('/me', { name: 'Kim' }, { method: 'PATCH' }),
    form('/me', '_method=patch'),
    graphql('mutation { star(id: 1) { id } }'),
    graphql('# query\nfragment F on Repo { id } mutation Star($in: In = {a: "}"}) { star(in: $in) { ...F } }'),
    graphql('query A { me { id } } mutation B { star }', { operationName: 'A' }),
    post('/graphql', [{ query: '{ me { id } }' }, { query: 'mutation { star }' }]),
    post('/graphql', 'mutation { star }', { contentType: 'application/graphql' }),
    post('/graphql?query=mutation{star}', { query: '{ me }' }),
    form('/graphql', 'operations={"query":"mutation { attach }"}&map={}'),
    form('/graphql', 'query=mutation{star}&query={me}'),
    post('/graphql', '{"query":"mutation Big { star(text: \\"aaa', { isPartial: true }),
    message({ id: '1', type: 'subscribe', payload: { query: 'mutation { star }' } }),
  ],
  harmless: [
    graphql('query Posts($n: Int) { posts(first: $n, orderBy: NEW) { deletedAt updatedAt } }', { variables: { n: 3 } }),
    graphql('{ me { name } }', STORED),
    post('/graphql', [{ query: '{ a }' }, { query: 'query { b }' }]),
    post('/api/v2/search', { q: 'trainers', csrf: `${TOKEN}-pay` }),
    form('/search.php', 'q=운동화&action=search'),
    post('https://abc-dsn.algolia.net/1/indexes/*/queries', { requests: [{ query: 'coat' }] }),
    post('/api/book/search', { q: 'how to delete an account' }),
    graphql('query Book($q: String) { book(title: $q) { shareCount } }', { variables: { q: 'Buy now' } }),
    post('https://api.segment.io/v1/t', { event: 'Checkout Started' }),
    post('/analytics', { event: 'delete_clicked' }),
    post('/api/heartbeat', { at: 5 }),
    post('https://region1.google-analytics.com/g/collect?v=2&en=page_view'),
    post('https://o1.ingest.sentry.io/api/42/envelope/', '', { isPartial: true }),
    post('/analytics/events', [{ event: 'view' }]),
    beacon('/collect', { page: '/home' }),
    post('/out', 'PING', { kind: 'beacon', contentType: 'text/ping' }),
    post('/socket.io/?EIO=4&transport=polling', '40'),
    ...['2probe', '3', '40/chat,{"token":"x"}', '42["subscribe",{"room":"a"}]'].map(socketIo),
    ...['ping', '{"type":6}\u001e', '{"protocol":"json","version":1}\u001e'].map((body) => message(body)),
    message({ type: 'ping', id: 4 }),
    message({ type: 'connection_init', payload: {} }),
    message({ id: '1', type: 'subscribe', payload: { query: 'subscription { news { id } }' } }),
    message({ command: 'subscribe', identifier: '{"channel":"Chat"}' }),
    message([null, '7', 'phoenix', 'heartbeat', {}]),
  ],
  unclassified: [
    post('/api/items', { name: 'Coat' }),
    post('/search', '', { method: 'MOVE' }),
    post('/items', '', { overrides: ['GET'] }),
    post('/graphql', STORED),
    post('/graphql', [{ query: '{ a }' }, STORED]),
    post('/graphql', [{ query: '{ a }' }, { star: 5 }]),
    form('/api/graphql', 'doc_id=123&variables={}'),
    graphql('{ me }', { doc_id: '9' }),
    graphql('{ deleteAccount }'),
    graphql('{ me { id }'),
    post('/sql', { query: 'query the users' }),
    post('/notes', { query: '{ me }', title: 'Mine' }),
    post('/search/delete'),
    post('/%64elete/search'),
    post('/search', { deleteall: {} }),
    post('/search', '{"then":"\\u0064elete"}'),
    form('/search', 'q=x&action=star'),
    form('/search', 'button=삭제'),
    post('/saved/search', { q: 'coat' }),
    post('/search', '{"q":"aaa', { isPartial: true }),
    post('/users/5/ping'),
    post('/settings/analytics', { on: false }),
    form('/analytics', 'on=0'),
    post('/events', { title: 'Party' }),
    beacon('/drafts', { text: 'Hello' }),
    beacon('/collect', { next: 'sendMessage' }),
    post('https://sentry.io/api/0/projects/a/b/keys/'),
    post('https://google-analytics.com.shop.example/x'),
    message('3'),
    { ...message(''), isPartial: true },
    message({ type: 'chat', text: 'ping' }),
    message({ type: 'ping', action: 'star' }),
    message({ action: 'subscribe', plan: 'pro' }),
    message('{"type":6}\u001e{"type":1,"target":"Star"}\u001e'),
    socketIo('42["chat","hello"]'),
    post('/socket.io/?EIO=4', '3\u001e42["chat","hello"]'),
  ],
};

const rows = Object.entries(CASES).flatMap(([kind, writes]) =>
  writes.map((write) => [kind, JSON.stringify(write), write]),
);
test.each(rows)('is %s: %s', (kind, _, write) => {
  expect(judgeWrite(write).kind).toBe(kind);
});

test('says why', () => {
  expect(judgeWrite(post('/search', { next: 'removeAll' }))).toMatchObject({
    reason: 'it says "remove"',
    riskyWord: 'remove',
  });
});

test.each([
  ['delete', graphql('mutation { sendAndDeleteMail }')],
  ['delete', form('/mail', 'button=삭제')],
  ['pay', post('/orders/5/pay')],
  ['send', post('/mail/send', { text: 'Please delete that file' })],
  ['overwrite', post('/me', { name: 'Kim' }, { method: 'PUT' })],
  ['other', post('/notes', { text: 'Please delete that file' })],
  ['unknown', post('/notes', { text: 'Hello' })],
])('names the harm %s: %#', (risk, write) => {
  expect(judgeWrite(write).risk).toBe(risk);
});

const keyOf = (write) => judgeWrite(write).key;

test.each([
  [post('/v1/items/5/star?at=1', { n: 1 }), post('/v1/items/77/star?at=2', { n: 2 })],
  [post('/u/3f2b8c1e-0a4d-4e6f-9b7a-1c2d3e4f5a6b/PROJ-12'), post('/u/9a1b8c1e-0a4d-4e6f-9b7a-1c2d3e4f5a00/PROJ-7')],
  [graphql('mutation Star { star(id: 1) { id } }'), graphql('mutation Star { star(id: 2) { id name } }')],
  [socketIo('421["chat","a"]'), socketIo('422["chat","b"]')],
])('gives the same write the same key: %#', (one, other) => {
  expect(keyOf(one)).toBe(keyOf(other));
});

test('gives different writes different keys', () => {
  const writes = [
    ...['/v1/items/5', '/v2/items/5', '/v1/items/5/star', 'https://other.example/v1/items/5'].map((path) => post(path)),
    form('/v1/items/5', '_method=put'),
    ...['action=star', 'action=follow', 'a=1', 'a=1&delete=1'].map((query) => form('/api', query)),
    post('/api?action=mute'),
    ...['mutation M { star }', 'mutation M { follow }', 'mutation N { star }'].map((query) => graphql(query)),
    post('/graphql', STORED),
    post('/graphql', { ...STORED, extensions: { persistedQuery: { sha256Hash: 'cd34' } } }),
    ...['42["chat"]', '42["star"]'].map(socketIo),
    ...['speak', 'star'].map((action) => message({ command: 'message', data: JSON.stringify({ action }) })),
  ];
  expect(new Set(writes.map(keyOf)).size).toBe(writes.length);
});

test('lets no yes cover a deletion, a repeat, or what cannot be told from other writes', () => {
  const never = [
    form('/a', '_method=delete'),
    post('/a', '', { isRepeat: true }),
    post('/a', '', { isPartial: true }),
    message('hello'),
  ];
  expect(never.map((write) => judgeWrite(write).canRemember)).toEqual([false, false, false, false]);
  expect([post('/a'), message({ type: 'chat' })].map((write) => judgeWrite(write).canRemember)).toEqual([true, true]);
});

test('shows what goes where', () => {
  const fields = [
    ...fieldsOf('_method=put&mail={"to":["kim@shop.example"]}&author=Lee&csrf=x'),
    { name: 'file', value: 'plan.txt', isFile: true },
  ];
  expect(judgeWrite(post('/mail/초안?folder=out', '', { fields })).shown).toEqual({
    host: 'shop.example',
    method: 'PUT',
    path: '/mail/초안',
    fields: [
      ...fieldsOf('_method=put&mail.to.0=kim@shop.example&author=Lee'),
      fields.at(-1),
      ...fieldsOf('folder=out'),
    ],
    omitted: 1,
  });
});

test.each([
  form('/login', 'user[password]=s3cret&j_pwd=s3cret&비밀번호=s3cret&card[cvc]=s3cret'),
  post('/login?access_token=s3cret', { user: { newPassword: 's3cret' }, apiKey: 's3cret' }),
  post('/login', [{ name: 'password', value: 's3cret' }]),
  graphql('mutation { login(input: { name: "kim", password: "a \\" s3cret" }) }'),
  post('/graphql', '{"query":"mutation { login(password: \\"s3cret\\") }","vari', { isPartial: true }),
  post('/soap', '<login><password>s3cret</password></login>'),
  post('/login', 'name=kim&password=s3cret'),
  post('/login', '{"user":{"password":"s3cret","more', { isPartial: true }),
  message('CONNECT\nAuthorization:Bearer s3cret\n\n'),
  post(`/join/${TOKEN}`, { state: TOKEN, number: '4242 4242 4242 4242' }),
])('shows no secret: %#', (write) => {
  expect(JSON.stringify(judgeWrite(write).shown)).not.toMatch(new RegExp(`s3cret|4242|${TOKEN}`));
});

test('judges any body, however deep', () => {
  const bodies = fc.oneof(
    fc.json(),
    fc.string({ unit: 'binary' }),
    fc.jsonValue().map((extensions) => ({ extensions, variables: 1 })),
  );
  fc.assert(fc.property(bodies, (body) => judgeWrite(post('/a%', body)).kind === 'unclassified'));
  expect(judgeWrite(post('/search', `${'['.repeat(999)}"delete"${']'.repeat(999)}`)).kind).toBe('unclassified');
});

test('a POST that names a harm is never remembered, nor covered by an edit at its address', () => {
  const harmful = [post('/api/items/5/delete'), post('/api/transfer', { amount: 5 })];
  expect(harmful.map((write) => judgeWrite(write).canRemember)).toEqual([false, false]);
  const [edit, removal] = [{ title: 'x' }, { trash: true }].map((body) => judgeWrite(post('/api/update', body)));
  expect(edit.key).not.toBe(removal.key);
});

test('"complete" is a handshake only in the form that ends a subscription', () => {
  const messages = [message({ type: 'complete', id: '1' }), message({ action: 'complete', order: 7 })];
  expect(messages.map((write) => judgeWrite(write).kind)).toEqual(['harmless', 'unclassified']);
});

test.each(['passwort', 'kennwort', 'contrasena', 'mot_de_passe', 'newpass', 'userpw'])('%s is not shown', (name) => {
  expect(judgeWrite(post('/login', { [name]: 's3cret' })).shown.fields).toEqual([]);
});
