/** Stands where a secret was. */
export const CONCEALED = '•••';

const KEYS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  // Anthropic, OpenAI and Stripe; GitHub and GitLab; Slack; AWS; Google; npm and Hugging Face; a JSON Web Token.
  /\b(?:sk-|[sr]k_(?:live|test)_)[\w-]{16,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-)[\w-]{20,}/g,
  /\bxox[a-z]-[\w-]{10,}/g,
  /\bA[KS]IA[A-Z\d]{16}\b/g,
  /\b(?:AIza|ya29\.)[\w-]{30,}/g,
  /\b(?:npm|hf)_[A-Za-z\d]{30,}/g,
  // One try ends where the next would begin. Otherwise a page full of such beginnings holds the app up for seconds.
  /\beyJ(?:(?!-eyJ)[\w-]){8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  // Any other long value that is labelled as one.
  /(?<=(?:api[ _-]?key|secret|token|bearer|API ?키|인증키|토큰)["']?[ :=]{1,4}["']?)(?=[\w+/=.-]{0,200}\d)[\w+/=.-]{20,}/gi,
];

/** Digits in groups, as a card number is written, with whatever numbers stand beside it. */
const NUMBERS = /\d+(?:[ \t\u00A0.-]\d+)*/g;

/** Text as it may be stored: without card numbers and API keys. */
export function redact(text: string): string {
  return KEYS.reduce((rest, key) => rest.replaceAll(key, CONCEALED), text).replaceAll(NUMBERS, withoutCards);
}

function withoutCards(numbers: string): string {
  // Groups of digits at the even places, and what parts them at the odd ones.
  const parts = numbers.split(/(\D)/);
  for (let first = 0; first < parts.length; first += 2) {
    let digits = '';
    let end: number | undefined;
    for (let last = first; last < parts.length && digits.length < 19; last += 2) {
      digits += parts[last];
      if (parts[first]!.length >= 4 && isCard(digits)) end ??= last;
    }
    if (end !== undefined) parts.splice(first, end - first + 1, CONCEALED);
  }
  return parts.join('');
}

/** Of a card's length and first digits (9 is Korea's domestic cards), and right by the Luhn check. */
export function isCard(digits: string): boolean {
  if (!/^(2[2-7]|[3-69]\d)\d{12,17}$|^4\d{12}$/.test(digits)) return false;
  const weighed = Array.from(digits, (digit, i) => Number(digit) * ((digits.length - i) % 2 === 0 ? 2 : 1));
  return weighed.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** A text to keep out of the record. One that is too short to be told from parts of other words counts only `alone`. */
export interface Secret {
  text: string;
  alone?: boolean;
}

/** Alone, 123 is in "CVC 123", and is not in "A123", "51234" or "10,123". */
export function conceal(text: string, secret: Secret): string {
  if (!secret.alone) return text.replaceAll(secret.text, CONCEALED);
  return text.replaceAll(
    new RegExp(
      `(?<![A-Za-z\\d]|\\d[.,:])${secret.text.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?![A-Za-z\\d]|[.,:]\\d)`,
      'g',
    ),
    CONCEALED,
  );
}

/** A copy of plain data with every string changed. Pictures are passed over. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as T;
  if (typeof value !== 'object' || value === null || 'mimeType' in value) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    // A run's outcome is a word of ours, and a prompt's is what was read on the screen.
    OUR_WORDS.has(key) && (key !== 'outcome' || typeof item === 'string') ? item : mapStrings(item, change),
  ]);
  return Object.fromEntries(entries) as T;
}

/** Fields that hold Chaperone's own names and ids, which a password that happens to be "type" must not break. */
const OUR_WORDS = new Set(
  [
    'type id taskId parent frameId kind action state status reason risk why surface tool button direction source',
    'on masked outcome problem basis brain reach obstacle',
  ].flatMap((words) => words.split(' ')),
);
