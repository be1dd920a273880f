// Finds the GraphQL operations in a write.
import { isObject, MOST_DEPTH, unpacked } from './write-json.ts';

export interface Operation {
  /** `unknown`: it is stored on the server, and only named here. */
  kind: 'query' | 'subscription' | 'mutation' | 'unknown';
  name: string;
}

const STORED_IDS = ['doc_id', 'documentId', 'queryId', 'query_hash'];

export function operationsIn(given: unknown, depth: number): Operation[] {
  const value = unpacked(given);
  if (!isObject(value) || depth > MOST_DEPTH) return [];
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
export function isOnlyQuery(given: unknown): boolean {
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
