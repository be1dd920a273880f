import { isUtf8 } from 'node:buffer';
import { parseDocument } from 'yaml';
import { SETTINGS_VERSION, settingsFileSchema, type Settings, type SettingsFault } from '../../src-shared/settings.ts';

type Parsed = { changes: Partial<Settings>; fault?: never } | { changes?: never; fault: SettingsFault };

/** Gives all that a settings file says, or else its first fault. */
export function parseSettings(bytes: Buffer): Parsed {
  // Read leniently, a private app's name in another encoding would become a name that matches nothing.
  if (!isUtf8(bytes)) return { fault: { kind: 'encoding' } };
  const text = new TextDecoder().decode(bytes);
  let given: unknown;
  try {
    given = JSON.parse(text);
  } catch (error) {
    const line = /\(line (\d+) column \d+\)$/.exec((error as Error).message)?.[1];
    return { fault: line ? { kind: 'syntaxAt', line: Number(line) } : { kind: 'syntax' } };
  }
  // JSON.parse keeps only the last of two equal keys. JSON is also YAML, whose parser reports them.
  const repeated = parseDocument(text).errors.find(({ code }) => code === 'DUPLICATE_KEY');
  if (repeated) return { fault: { kind: 'repeatedKey', line: repeated.linePos![0].line } };

  const { data, error } = settingsFileSchema.safeParse(given);
  if (data) {
    const { version: _, ...changes } = data;
    return { changes };
  }
  if (Object(given).version > SETTINGS_VERSION) return { fault: { kind: 'newer' } };
  const issue = error.issues[0]!;
  if (issue.code === 'unrecognized_keys') return { fault: { kind: 'unknownKey', key: issue.keys[0]! } };
  const [key] = issue.path;
  if (key === undefined) return { fault: { kind: 'syntax' } };
  return { fault: key === 'version' ? { kind: 'version' } : { kind: 'value', key: String(key) } };
}
