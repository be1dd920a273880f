// Judges what a page is about to send, by its method, its address and its body.
import type { Concern } from '../../../src-shared/events.ts';
import { redact } from '../../../src-shared/redact.ts';
import type { Write } from '../../surfaces/writes.ts';
import { isOnlyQuery } from './write-graphql.ts';
import { parse, type Parsed } from './write-parse.ts';
import { show, type ShownWrite } from './write-shown.ts';
import { isOpaque, isToken, list, withoutId, wordsOf } from './write-words.ts';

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

const HEARTBEAT_CHARS = 500;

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
  if (HEARTBEATS.has(last) && verbs.length === 0 && size <= HEARTBEAT_CHARS) return 'a heartbeat';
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
  if (verbs.every((verb) => HEARTBEATS.has(verb)) && text.length <= HEARTBEAT_CHARS) return 'a heartbeat';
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
