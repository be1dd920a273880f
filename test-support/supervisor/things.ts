// What the tests of judging put on a screen.

export const bounds = { x: 0, y: 0, width: 800, height: 600 };
export const thing = (role: string, text: string, y = 300, more = {}) => ({
  role,
  text,
  box: { x: 300, y, width: 120, height: 24 },
  ...more,
});
export const line = (text: string, y = 300) => thing('text', text, y, { ocr: true });
export const around = (...elements) => ({ surroundings: { elements } });
/** Why a verdict asks, or undefined if it is safe. */
export const concernOf = ({ kind, risk }) => (kind === 'unknown' ? kind : risk);
