// Judges what a page is about to send, by its method, its address and its body.
import type { Concern } from '../../../src-shared/events.ts';
import { CONCEALED, redact } from '../../../src-shared/redact.ts';
import type { Write, WriteField } from '../../surfaces/writes.ts';
import { namesSecret } from '../redaction/secret-names.ts';

export interface WriteVerdict {
  kind: 'destructive' | 'changing' | 'harmless' | 'unclassified';
  /** A few words, such as "a GraphQL mutation". */
  reason: string;
  /** A word in the path or the body that names a risky act. */
  riskyWord?: string;
  /** The harm that it names. `unknown` if it names none. */
  risk: Concern;
  /** Equal for writes that do the same thing to different records. */
  key: string;
  /** What the person knows all writes with this key by. */
  name: string;
  /** False where a yes must not cover the next such write: a DELETE, a POST that names a harm, a repeat, an unread one. */
  canRemember: boolean;
  shown: ShownWrite;
}

/** What a prompt shows. It holds no password, token or card number that can be told by its name or its form. */
export interface ShownWrite {
  host: string;
  /** Absent for a message on a socket. */
  method?: string;
  path: string;
  operation?: string;
  /** From the body and the address. A body that has no fields is one field with no name. */
  fields: WriteField[];
  /** How many fields were left out, as secrets or for lack of room. */
  omitted: number;
  /** Part of what is sent could not be read. */
  isPartial?: true;
}

interface Operation {
  /** `unknown`: it is stored on the server, and only named here. */
  kind: 'query' | 'subscription' | 'mutation' | 'unknown';
  name: string;
}

/** A write, taken apart. */
interface Parsed {
  write: Write;
  url: URL;
  segments: string[];
  /** The values that the body holds: one, or several for a batch. Empty if it is neither JSON nor a form. */
  items: unknown[];
  /** Every value in the body and the address, under its whole path, such as `input.to.0`. */
  fields: WriteField[];
  operations: Operation[];
}

const MOST = { depth: 20, shownFields: 40, shownChars: 500, heartbeatChars: 500 };
/** Stands for what is nested too deeply to be looked at. */
const TOO_DEEP = '{…}';
const list = (words: string): Set<string> => new Set(words.split(/\s+/));

const RISKY_WORDS = list(`drop trash wipe truncate clear discard reset revoke ban kick block terminate kill shutdown
  reboot restart cancel disable deactivate archive pay charge purchase buy sell checkout refund transfer withdraw donate
  book reserve send reply forward invite share publish submit approve reject confirm merge deploy install upload create
  insert update upsert save overwrite replace rename move grant execute mutation`);
/** These count also inside a longer word, as in "deleteall", but not as "deleted" or "deletedAt". */
const RISKY_STEMS =
  /(?:delete|remove|purge|erase)(?!d(?![a-z]))|destroy(?!ed)|삭제|제거|탈퇴|결제|구매|송금|이체|전송|보내기|취소|초기화/;

const HARMS: [Concern, RegExp][] = [
  ['delete', /delete|remove|purge|erase|destroy|drop|trash|wipe|truncate|terminate|삭제|제거|탈퇴|초기화/],
  ['pay', /pay|charge|purchase|buy|checkout|transfer|withdraw|donate|결제|구매|송금|이체/],
  ['send', /send|reply|forward|invite|share|publish|submit|전송|보내기/],
];
/** What is searched for is the person's own words, and says nothing of what the write does. */
const SEARCH_TERM = /(?:^|\.)(?:q|s|query|search|terms?|keywords?|text|params)(?:\.|$)/i;

/** Beside passwords, these hold secrets in a request, though not on a form. */
const SECRET_WORDS = list(
  'pass jwt xsrf nonce auth authorization credential credentials session sid cookie signature sig',
);
const SECRET_NAMES = /csrf|sessionid|viewstate/i;

/** The fields in which an endpoint or a socket that does many things is told which one. */
const VERB_FIELD = /^(?:action|op|operation|cmd|command|method|do|task|intent|type|event)$/i;
/** Those of them that a report does not use for what it reports. */
const COMMAND_FIELD = /^(?:action|op|operation|cmd|command|method|do|task|intent)$/i;

const QUERY = 'a GraphQL query';
const SEARCH = 'a search';
const REPORT = 'an analytics or error report';
const COLLECTED = 'a report to an analytics service';

/** A path with one of these is about managing searches or analytics, not about using them. */
const MANAGING = list('admin settings preferences config saved history alerts');
const SEARCHES = list('search _search _msearch multi_search autocomplete typeahead suggest');
const HEARTBEATS = list('ping pong heartbeat keepalive keep-alive');
const REPORTS = list('analytics telemetry rum beacon vitals pageview csp-report');
/** These name a report only where the page does not wait for an answer, or under one of the above. */
const VAGUE_REPORTS = list('collect track event events metrics log logs errors batch');
/** Where well-known services take reports. Their other addresses can change things, so a host alone is not enough. */
const COLLECTORS = [
  /^[^/]+\/(?:[gj]|ccm)\/collect$/,
  /^[^/]+\/api\/\d+\/envelope\/$/,
  /^[^/]+\/(?:(?:matomo|piwik)\.php|cdn-cgi\/rum|_vercel\/(?:speed-)?insights\/\w+)$/,
  /^(?:[\w-]+\.)*(?:google-analytics\.com|nr-data\.net|clarity\.ms|browser-intake-(?:\w+-)?datadoghq\.(?:com|eu))\//,
  /^(?:api\.segment\.io\/v1\/[tpb]|api2?\.amplitude\.com\/2\/httpapi|api(?:-js)?\.mixpanel\.com\/track\/?)$/,
  /^(?:plausible\.io\/api\/event|(?:us|eu)\.i\.posthog\.com\/(?:i\/v0\/)?e\/|(?:notify|sessions)\.bugsnag\.com\/)$/,
];
const HOSTED_SEARCH = /^[\w-]+\.algolia(?:\.net|net\.com)\/1\/indexes\/[^/]+\/quer(?:y|ies)$/;

/** Of graphql-ws, Phoenix and Pusher. */
const HANDSHAKES = list('connection_init connection_terminate phx_join phx_leave pusher:ping pusher:pong');
const SUBSCRIPTIONS = list('subscribe unsubscribe pusher:subscribe pusher:unsubscribe');
const CHANNEL_FIELD = /(?:^|\.)(?:channels?|topics?|streams?|rooms?|identifier)(?:\.|$)/i;

export function judgeWrite(given: Write): WriteVerdict {
  const parsed = parse(given);
  const { write, url, segments, operations } = parsed;
  const method = methodOf(parsed);
  const riskyWord = riskyWordOf(parsed);
  const [kind, reason] = classify(parsed, method, riskyWord);
  const operation = [...operations.map(({ name }) => name), ...verbsOf(parsed)].filter(Boolean).join(', ');
  const isTold = !write.isPartial && (write.kind !== 'message' || operation !== '');
  const risk = riskOf(parsed, method, kind, riskyWord);
  const isHarmful = kind === 'destructive' || (kind === 'unclassified' && HARMS.some(([harm]) => harm === risk));
  return {
    kind,
    reason,
    riskyWord,
    risk,
    name: [
      method ?? 'WebSocket',
      redact(`/${segments.map((segment) => (isToken(segment) ? '*' : withoutId(segment))).join('/')}`),
      redact(operation),
    ]
      .join(' ')
      .trim(),
    key: JSON.stringify([
      method ?? 'message',
      url.host,
      segments.map(withoutId).join('/'),
      operation,
      riskyWord ?? '',
      risk,
    ]),
    canRemember: !isHarmful && !write.isRepeat && isTold,
    shown: show(parsed, method, operation),
  };
}

function classify(
  parsed: Parsed,
  method: string | undefined,
  riskyWord: string | undefined,
): [WriteVerdict['kind'], string] {
  const kinds = parsed.operations.map(({ kind }) => kind);
  if (method === 'DELETE') return ['destructive', 'a DELETE request'];
  if (method === 'PUT' || method === 'PATCH') return ['changing', `a ${method} request`];
  if (kinds.includes('mutation')) return ['changing', 'a GraphQL mutation'];
  if (riskyWord) return ['unclassified', `it says "${riskyWord}"`];
  if (kinds.includes('unknown')) return ['unclassified', 'a stored GraphQL operation of unknown kind'];
  const evidence = method === undefined || method === 'POST' ? harmlessAs(parsed) : undefined;
  if (evidence) return ['harmless', evidence];
  return ['unclassified', parsed.write.isPartial ? 'not all of it can be read' : 'nothing tells what it does'];
}

/** The method that the server will take it for. Of several claims, the most harmful counts. */
function methodOf({ write, fields }: Parsed): string | undefined {
  const inFields = fields.filter(({ name }) => /^(?:_method|x-http-method-override)$/i.test(name));
  const claims = [write.method, ...(write.overrides ?? []), ...inFields.map(({ value }) => value.trim().toUpperCase())];
  return ['DELETE', 'PUT', 'PATCH'].find((method) => claims.includes(method)) ?? write.method;
}

const wordsOf = (text: string): string[] =>
  text
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}]+/u);

/** With `onlyStems`, words that are as often the name of a thing, such as "book", do not count. */
function riskyWordsIn(texts: string[], onlyStems = false): string[] {
  const words = wordsOf(texts.join(' '));
  const stems = words.join(' ').match(new RegExp(RISKY_STEMS, 'g')) ?? [];
  return onlyStems ? stems : [...stems, ...words.filter((word) => RISKY_WORDS.has(word))];
}

/** A query, a search and a report speak of acts without doing them, so there only what names the write itself counts. */
function riskyWordOf(parsed: Parsed): string | undefined {
  const { write, segments, fields, items, operations } = parsed;
  const evidence = harmlessAs(parsed);
  if (evidence === COLLECTED) return undefined;
  if (evidence === QUERY || (evidence === REPORT && segments.some((segment) => REPORTS.has(segment)))) {
    return riskyWordsIn(
      [...segments, ...operations.map(({ name }) => name), ...verbsOf(parsed, COMMAND_FIELD)],
      true,
    )[0];
  }
  const isSearch = evidence === SEARCH;
  // A long token is random letters, among which a short word turns up by chance.
  const values = fields.flatMap(({ name, value }) =>
    isOpaque(value) || (isSearch && SEARCH_TERM.test(name)) ? name : [name, value],
  );
  return riskyWordsIn([...segments, ...values, items.length > 0 ? '' : write.body], isSearch)[0];
}

/** A word in a sentence that is being sent does not tell which harm the sending is. */
function riskOf(parsed: Parsed, method: string | undefined, kind: WriteVerdict['kind'], riskyWord?: string): Concern {
  if (kind === 'destructive') return 'delete';
  const { segments, fields, operations } = parsed;
  const names = fields.flatMap(({ name, value }) => (isOpaque(value) || /\s/.test(value) ? name : [name, value]));
  const words = riskyWordsIn([...segments, ...operations.map(({ name }) => name), ...verbsOf(parsed), ...names]);
  const harm = riskyWord && HARMS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
  if (harm) return harm;
  if (method === 'PUT' || method === 'PATCH') return 'overwrite';
  return kind === 'changing' || riskyWord ? 'other' : 'unknown';
}

function harmlessAs(parsed: Parsed): string | undefined {
  const { write, url, segments, items, operations } = parsed;
  const address = url.hostname + url.pathname;
  // Collectors are often sent compressed bodies, and nothing else is done at their addresses.
  if (!write.isNavigation && COLLECTORS.some((pattern) => pattern.test(address))) return COLLECTED;
  if (write.isPartial) return undefined;
  if (items.length > 0 && items.every((item) => isOnlyQuery(item)) && operations.length > 0) return QUERY;
  if (write.kind === 'message' || url.searchParams.has('EIO')) return harmlessMessage(parsed);

  const path = segments.map((segment) => segment.toLowerCase().replace(/\.(?:php|json|aspx?|do)$/, ''));
  const [last = '', before = ''] = path.toReversed();
  const verbs = verbsOf(parsed, COMMAND_FIELD);
  if (path.some((segment) => MANAGING.has(segment))) return undefined;
  if ((SEARCHES.has(last) || HOSTED_SEARCH.test(address)) && verbs.every((verb) => SEARCHES.has(verb.toLowerCase()))) {
    return SEARCH;
  }
  if (write.isNavigation) return undefined;
  if (/^(?:text\/ping|application\/csp-report)/.test(write.contentType ?? '') && write.kind === 'beacon') {
    return "a report of the browser's own";
  }
  // A ping to one record, such as /users/5/ping, may well notify someone.
  if (segments.some((segment) => withoutId(segment) !== segment)) return undefined;
  const size = write.body.length + JSON.stringify(write.fields ?? '').length;
  if (HEARTBEATS.has(last) && verbs.length === 0 && size <= MOST.heartbeatChars) return 'a heartbeat';
  const isReport = REPORTS.has(last) || (VAGUE_REPORTS.has(last) && (write.kind === 'beacon' || REPORTS.has(before)));
  return isReport ? REPORT : undefined;
}

function harmlessMessage(parsed: Parsed): string | undefined {
  const { write, url, items, fields } = parsed;
  const text = write.body.trim();
  if (write.fields) return undefined;
  if (text === '' || HEARTBEATS.has(text.toLowerCase())) return 'a heartbeat';
  // Engine.IO's ping, pong and upgrade, and Socket.IO's connect and disconnect.
  if (url.searchParams.has('EIO') && /^(?:[23](?:probe)?|5|4[01](?:\/[\w/-]*,?)?(?:\{[^\p{Cc}]*\})?)$/u.test(text)) {
    return 'a handshake or heartbeat of Socket.IO';
  }
  // SignalR ends each message with a record separator.
  if (/^\{"(?:type":6|protocol":"\w+","version":\d)\}\p{Cc}$/u.test(text)) return 'a handshake or heartbeat of SignalR';

  const verbs = verbsOf(parsed).map((verb) => verb.toLowerCase());
  if (items.length !== 1 || verbs.length === 0) return undefined;
  if (verbs.every((verb) => HEARTBEATS.has(verb)) && text.length <= MOST.heartbeatChars) return 'a heartbeat';
  if (verbs.every((verb) => HANDSHAKES.has(verb))) return 'a handshake';
  // It ends a subscription in graphql-ws. With any other field, it may complete an order.
  if (verbs.join() === 'complete' && fields.every(({ name }) => name === 'type' || name === 'id')) return 'a handshake';
  // Without a channel, "subscribe" may be to a paid plan.
  const hasChannel = fields.some(({ name }) => CHANNEL_FIELD.test(name));
  return hasChannel && verbs.every((verb) => SUBSCRIPTIONS.has(verb)) ? 'a subscription to a channel' : undefined;
}

/** What the write calls itself, where one address serves many purposes. */
function verbsOf({ write, url, items, fields }: Parsed, names = VERB_FIELD): string[] {
  // Action Cable puts the action of a message in its data, and a batch numbers its items.
  const isVerb = (name: string) => names.test(name.replace(/^(?:\d+|data)\./, ''));
  const named = fields.flatMap(({ name, value }) => (isVerb(name) ? value : []));
  const isStream = write.kind === 'message' || url.searchParams.has('EIO');
  // Socket.IO sends [event, …], and Phoenix [join, ref, topic, event, payload].
  const placed = items.flatMap((item): unknown[] => {
    if (!isStream || !Array.isArray(item)) return [];
    return [item.length === 5 && /^(?:null|\d+)$/.test(String(item[0])) ? item[3] : item[0]];
  });
  const verbs = [...placed, ...named].filter((verb) => typeof verb === 'string');
  return [...new Set(verbs.map((verb) => withoutId(verb).slice(0, 80)))];
}

const isOpaque = (text: string): boolean => /^[\w+/=.~-]{32,}$/.test(text) && /\d\D+\d\D+\d/.test(text);

/** A version, such as v2, is not an id. */
function withoutId(segment: string): string {
  const isId =
    /^\d+$|^(?=.*\d)[\da-f-]{7,}$|@/i.test(segment) || (/^[\w-]{16,}$/.test(segment) && /\d[a-z]+\d/i.test(segment));
  return isId ? '*' : segment.replaceAll(/\d{3,}|(?<=[-_:])\d+$/g, '*');
}

function parse(write: Write): Parsed {
  const url = new URL(write.url);
  const segments = url.pathname.split('/').filter(Boolean).map(decoded);
  const inAddress = Array.from(url.searchParams, ([name, value]): WriteField => ({ name, value }));
  const items = itemsOf(write);
  const inBody = write.fields
    ? write.fields.flatMap((field) => (field.isFile ? field : flatten(field.value, field.name)))
    : items.flatMap((item, index) => flatten(item, items.length > 1 ? String(index) : ''));
  const fields = [...inBody, ...inAddress.flatMap(({ name, value }) => flatten(value, name))];

  const operations = [...items, objectOf(inAddress)].flatMap((item) => operationsIn(item, 0));
  // JSON that was cut short cannot be parsed, but may still show what it is.
  const cutShort = items.length === 0 && /"query"\s*:\s*"(?:\s|\\n)*mutation\b\s*(\w*)/.exec(write.body);
  if (cutShort) operations.push({ kind: 'mutation', name: cutShort[1]! });
  const isPartial = fields.some(({ value }) => value === TOO_DEEP) || write.isPartial;
  return { write: { ...write, isPartial }, url, segments, items, fields, operations };
}

const decoded = (segment: string): string =>
  new URLSearchParams(`_=${segment.replaceAll(/[&+]/g, encodeURIComponent)}`).get('_')!;

const objectOf = (fields: WriteField[]): object => Object.fromEntries(fields.map(({ name, value }) => [name, value]));

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The object or array that a text holds, or else the value itself. */
function unpacked(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value) as unknown;
  } catch {
    return value;
  }
}

function itemsOf({ body, fields, contentType = '' }: Write): unknown[] {
  // Each field is looked at, since a server may take either of two that have one name.
  if (fields)
    return new Set(fields.map(({ name }) => name)).size < fields.length
      ? fields.map((field) => objectOf([field]))
      : [objectOf(fields)];
  if (/^application\/graphql\s*(?:;|$)/.test(contentType)) return [{ query: body }];
  const whole = unpacked(body);
  if (isObject(whole)) return Array.isArray(whole) && whole.length > 0 && whole.every(isObject) ? whole : [whole];
  // Several values may follow each other, and Socket.IO puts numbers and a namespace before each.
  const lines = body.split(/\p{Cc}/u).filter(Boolean);
  const items = lines.map((line) => unpacked(line.replace(/^\d+(?:\/[\w/-]*,\d*)?/, '')));
  return items.every(isObject) ? items : [];
}

function flatten(given: unknown, name: string, depth = 0): WriteField[] {
  const value = unpacked(given);
  if (!isObject(value)) return [{ name, value: String(value) }];
  if (depth > MOST.depth) return [{ name, value: TOO_DEEP }];
  const entries = Object.entries(value);
  // A key counts even if it holds nothing, as in {"delete": {}}.
  if (entries.length === 0) return name ? [{ name, value: '' }] : [];
  // Many forms are sent as a list of names and values.
  const label = typeof value.name === 'string' && isSecretName(value.name) ? value.name : undefined;
  return entries.flatMap(([key, inner]) =>
    flatten(inner, [name, key === 'value' ? (label ?? key) : key].filter(Boolean).join('.'), depth + 1),
  );
}

const STORED_IDS = ['doc_id', 'documentId', 'queryId', 'query_hash'];

function operationsIn(given: unknown, depth: number): Operation[] {
  const value = unpacked(given);
  if (!isObject(value) || depth > MOST.depth) return [];
  const { query, operationName, extensions, variables } = value;
  const own = typeof query === 'string' ? operationsOfDocument(query) : [];
  const persisted = (unpacked(extensions) as { persistedQuery?: { sha256Hash?: unknown } } | null)?.persistedQuery;
  const ids = [persisted && (persisted.sha256Hash ?? 'stored'), ...STORED_IDS.map((key) => value[key])];
  if (own.length === 0 && variables !== undefined) ids.push(value.id, operationName);
  const id = ids.find((each) => typeof each === 'string' || typeof each === 'number');
  // A server that is given both a document and its hash runs the document.
  if (id !== undefined && (own.length === 0 || !persisted)) {
    own.push({
      kind: 'unknown',
      name: [operationName, id]
        .filter((part) => typeof part !== 'object' && part)
        .join(' ')
        .slice(0, 160),
    });
  }
  return [...own, ...Object.values(value).flatMap((inner) => operationsIn(inner, depth + 1))];
}

/** Whether an item is a GraphQL request and nothing else. Its kind is checked apart from this. */
function isOnlyQuery(given: unknown): boolean {
  const item = unpacked(given);
  if (!isObject(item)) return false;
  if (item.type === 'subscribe' || item.type === 'start') return isOnlyQuery(item.payload);
  const hasOnlyKnownKeys = Object.keys(item).every((key) =>
    /^(?:query|variables|operationName|extensions|id)$/.test(key),
  );
  return hasOnlyKnownKeys && typeof item.query === 'string' && operationsOfDocument(item.query).length > 0;
}

/** Strings, comments, names and brackets, as section 2 of the GraphQL specification has them. */
const GRAPHQL_TOKEN = /"""(?:\\"""|[^])*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|#[^\n\r]*|[@$]?\w+:?|[{}()]/g;

/** Empty if the text is no GraphQL. An operation is named with the fields that it calls, since its own name is free. */
function operationsOfDocument(document: string): Operation[] {
  const definitions: string[][] = [];
  let [braces, parentheses, isOpen] = [0, 0, false];
  for (const [token] of document.matchAll(GRAPHQL_TOKEN)) {
    if (/^["#]/.test(token)) continue;
    if (!isOpen) definitions.push(token === '{' ? ['query'] : []);
    isOpen = true;
    if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1;
    else if (parentheses > 0) continue;
    else if (token === '{') braces++;
    else if (token === '}') isOpen = --braces > 0;
    else if (braces <= 1 && /^\w+$/.test(token)) definitions.at(-1)!.push(token);
  }
  const operations = definitions.filter(([kind]) => kind !== 'fragment');
  const isKnown = ([kind, name]: string[]) =>
    ['query', 'mutation', 'subscription'].includes(kind!) && name !== undefined;
  const found = operations.filter(isKnown).map(([kind, ...names]) => ({ kind, name: names.join(' ') }) as Operation);
  const isSound = !isOpen && found.length === operations.length;
  return isSound ? found : found.filter(({ kind }) => kind === 'mutation' && document.includes('{'));
}

const isSecretName = (name: string): boolean =>
  namesSecret(name) || SECRET_NAMES.test(name) || wordsOf(name).some((word) => SECRET_WORDS.has(word));

/** Conceals the value after a secret's name in free text, such as a GraphQL document or XML. */
function withoutSecrets(text: string): string {
  const labelled =
    /([\p{L}\w-]{2,60})(\\?["']?\s{0,9}[:=>]\s{0,9})(\\?"(?:\\.|[^"\\])*"?|'[^']*'?|(?:Bearer |Basic )?[^\s&<,;(){}[\]]+)/gu;
  const concealed = (part: string): string =>
    part.replaceAll(
      labelled,
      (_, name: string, sign: string, value: string) =>
        name + sign + (isSecretName(name) ? CONCEALED : concealed(value)),
    );
  return redact(concealed(text.slice(0, MOST.shownChars * 4)));
}

function show(
  { write, url, segments, items, fields }: Parsed,
  method: string | undefined,
  operation: string,
): ShownWrite {
  const all = items.length === 0 && write.body ? [{ name: '', value: write.body }, ...fields] : fields;
  const open = all.filter(({ name, value, isFile }) => isFile ?? !(isSecretName(name) || isToken(value)));
  const cut = (text: string) =>
    text.length > MOST.shownChars ? `${text.slice(0, MOST.shownChars).toWellFormed()}…` : text;
  const shown = open
    .slice(0, MOST.shownFields)
    .map((field) => ({ ...field, name: cut(field.name), value: cut(withoutSecrets(field.value)) }));
  return {
    host: url.host,
    method,
    path: cut(`/${segments.map((segment) => (isToken(segment) ? CONCEALED : redact(segment))).join('/')}`),
    operation: cut(redact(operation)) || undefined,
    fields: shown,
    omitted: all.length - shown.length,
    isPartial: write.isPartial,
  };
}

/** A token has a long unbroken run, which a UUID, a path or a file name lacks. */
const isToken = (text: string): boolean => isOpaque(text) && /[A-Za-z\d]{20}/.test(text);
