import { redact } from '../../../src-shared/redact.ts';

const ANYWHERE =
  /passw(?:or)?[dt]|pass(?:code|phrase)|kennwort|contrase[nñ]a|mot[\W_]?de[\W_]?passe|token|secret|(?:api|access|private)[\W_]?key|(?:verification|security)[\W_]?code|비밀 ?번호|암호|인증 ?번호|パスワード|密码|密碼/i;
const AS_A_WORD = /(?<![a-z])(?:(?:new|old|user|login)(?:pass|pwd?)|pwd?|t?otp|pin|cv[cv]|csc)(?![a-z])/i;

/** Whether the label of a field, or its name in a request, says that it holds a password, a code or a key. */
export const namesSecret = (name: string): boolean =>
  ANYWHERE.test(name) || AS_A_WORD.test(name.replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' '));

/** Whether a line of text may have one in it. */
export const mayHoldSecret = (line: string): boolean => namesSecret(line) || redact(line) !== line;
