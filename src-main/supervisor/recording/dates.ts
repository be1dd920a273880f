import type { Element } from '../../surfaces/reader.ts';

const PARTS = {
  year: /year|연도|년/i,
  month: /month|월/i,
  day: /\bday\b|^일|\s일$/i,
  hour: /hour|시간|^시/i,
  minute: /minute|분/i,
};
const AFTERNOON = /^(pm|오후)$/i;
const MORNING = /^(am|오전)$/i;

/** What the parts of a date or time field hold, as `fill` takes it. Undefined while one is empty, or none is known by name. */
export function dateOf(parts: Element[]): string | undefined {
  const valueOf = (name: keyof typeof PARTS): number | undefined => {
    const part = parts.find(({ text }) => PARTS[name].test(text));
    return part && parseInt(part.value ?? '');
  };
  const says = (period: RegExp): boolean => parts.some(({ value = '' }) => period.test(value));
  const [year, month, day, shown, minute] = (Object.keys(PARTS) as (keyof typeof PARTS)[]).map(valueOf);
  const hour =
    shown !== undefined && (says(AFTERNOON) || says(MORNING)) ? (shown % 12) + (says(AFTERNOON) ? 12 : 0) : shown;
  const two = (number: number | undefined): string => String(number).padStart(2, '0');
  const text = [
    year !== undefined && `${year}-${two(month)}-${two(day)}`,
    hour !== undefined && `${two(hour)}:${two(minute)}`,
  ]
    .filter(Boolean)
    .join('T');
  return /^[\d:T-]+$/.test(text) ? text : undefined;
}
