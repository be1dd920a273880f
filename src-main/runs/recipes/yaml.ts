// Reads a recipe's YAML as the person meant it, or says where it would have been read otherwise.
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document, type ErrorCode } from 'yaml';
import { Mistake, type MistakeKind } from './mistake.ts';

const TEXT_FIELDS = new Set(
  'name default text near in gone title option window app url file key selector into column'.split(' '),
);
const FAULTS: Partial<Record<ErrorCode, MistakeKind>> = {
  TAB_AS_INDENT: 'tab',
  DUPLICATE_KEY: 'twice',
  MULTIPLE_DOCS: 'documents',
};
/** What a line may hold that the parser rejects in words which do not name it. */
const CAUSES: [RegExp, MistakeKind][] = [
  [/^```/, 'fence'],
  [/(^|\s)\/[/*]/, 'slashes'],
  [/\u00A0/, 'hardSpace'],
];
export const JSON_START = /^(\s*\/\/.*\n)*\s*\{/;

/** TextEdit curls quotes as they are typed, and YAML takes those for part of the text. */
export const isInCurlyQuotes = (text: string): boolean => /^[“”‘’].*[“”‘’]$/s.test(text);

export function readYaml(saved: string): {
  document: Document;
  data: unknown;
  lineOf(this: void, path: PropertyKey[]): number;
} {
  // The parser knows no line that ends in a lone CR, and a name must be the same however its Hangul was composed.
  const text = saved.replaceAll(/\r\n?/g, '\n').normalize();
  const source = JSON_START.test(text) ? text.replaceAll(/^[ \t]*\/\/.*/gm, '') : text;
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const lineOf = (path: PropertyKey[]): number => {
    const node = document.getIn(path, true);
    return isNode(node) ? lineAt(node.range?.[0]) : path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  // This goes first, since it knows the cause of some errors that the parser only stumbles over.
  keepTextAsWritten(document, source, lineAt);
  const [fault] = [...document.errors, ...document.warnings];
  if (!fault) return { document, data: document.toJS(), lineOf };
  throw syntaxMistake(source, fault.code, lineAt(fault.pos[0]));
}

/** The cause, in plain words, of an error that the parser met on this line. */
export function syntaxMistake(source: string, code: ErrorCode, line: number): Mistake {
  const lines = source.split('\n');
  // A stray line passes for text, and the parser fails only further down.
  const stray = lines.findIndex((text, at) => text.startsWith('```') || (at === 0 && /^\/[/*]/.test(text)));
  const at = stray >= 0 ? stray + 1 : line;
  const cause = CAUSES.find(([sign]) => sign.test(lines[at - 1] ?? ''))?.[1];
  return new Mistake((stray < 0 && FAULTS[code]) || cause || 'syntax', { line: at });
}

/** YAML would read the postcode 01234 as the number 1234, {{name}} as a map, and "Order #12" as "Order". */
function keepTextAsWritten(document: Document, source: string, lineAt: (offset?: number) => number): void {
  const inputs = document.get('inputs', true);
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) throw new Mistake('needsQuotes', { start: '*', line: lineAt(alias.range?.[0]) });
    },
    Pair(_, { key, value }, path) {
      if (isMap(key)) throw new Mistake('needsQuotes', { start: '{{', line: lineAt(key.range?.[0]) });
      const isText = path.at(-1) === inputs || (isScalar(key) && TEXT_FIELDS.has(String(key.value)));
      if (!isText || !isScalar(value) || value.type !== 'PLAIN') return;
      const line = lineAt(value.range?.[0]);
      if (isInCurlyQuotes(value.source!)) throw new Mistake('curlyQuotes', { line });
      if (/^ +#[^\s#]/.test(source.slice(value.range?.[1]))) throw new Mistake('hash', { line });
      if (value.value !== null) value.value = value.source;
    },
  });
}
