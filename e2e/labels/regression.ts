// Logistic regression for `score`, in which only the highest weight of each group of features counts.
import { seeded } from './written.ts';

const [EPOCHS, RATE] = [8, 0.5];
/** Weights are stored as multiples of this. */
const STEP = 0.5;

/**
 * Each example has `groups`, `isPositive` and a `weight`. `paceOf` says how fast a feature learns, and at 0 it gets no
 * weight. Features of one family share a part of their weight, so a word that was sampled rarely learns from its list.
 */
export function fit(examples, { paceOf = () => 1, familyOf = () => undefined, decay = 0.005 } = {}) {
  const [cells, families] = [new Map(), new Map()];
  const part = (pace) => ({ value: 0, squares: 0.1, rate: RATE * pace });
  function cellOf(feature) {
    if (!cells.has(feature)) {
      const [pace, family] = [paceOf(feature), familyOf(feature)];
      if (!families.has(family)) families.set(family, part(family ? 1 : 0));
      cells.set(feature, { own: part(pace), shared: pace > 0 ? families.get(family) : part(0) });
    }
    return cells.get(feature);
  }
  const valueOf = ({ own, shared }) => own.value + shared.value;
  function descend(one, slope) {
    one.squares += slope * slope;
    one.value -= (one.rate * slope) / Math.sqrt(one.squares);
  }

  const random = seeded(2);
  const shuffled = examples
    .map(({ groups, isPositive, weight }) => ({
      groups: groups.map((group) => group.map(cellOf)),
      isPositive,
      weight,
      order: random(),
    }))
    .sort((a, b) => a.order - b.order);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { groups, isPositive, weight } of shuffled) {
      const highest = groups.map((group) => group.reduce((a, b) => (valueOf(b) > valueOf(a) ? b : a)));
      const sum = highest.reduce((total, cell) => total + valueOf(cell), 0);
      const error = (1 / (1 + Math.exp(-sum)) - Number(isPositive)) * weight;
      for (const { own, shared } of highest) {
        descend(own, error + decay * own.value);
        descend(shared, error);
      }
    }
  }
  return [...cells]
    .filter(([, { own }]) => own.rate > 0)
    .map(([feature, cell]) => [feature, Math.round(valueOf(cell) / STEP) * STEP]);
}
