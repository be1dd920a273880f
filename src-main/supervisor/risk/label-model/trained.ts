import { load, type Model } from './model.ts';
import stored from './weights.json' with { type: 'json' };

export const MODEL: Model = load(stored);
