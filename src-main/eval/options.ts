// The options of `chaperone eval`, which are checked before anything starts.
import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { EYES } from '../../src-shared/protocol/requests.ts';
import { MAX_SEED } from '../../src-shared/random.ts';
import { BRAINS, DEFAULT_CAPS, runRequestSchema } from '../../src-shared/runs.ts';
import { armSchema, MAX_ARMS, seedSchema } from './trial.ts';

export const DEFAULTS = { rounds: 3, runUsd: 2, ...DEFAULT_CAPS };

const { maxSteps, maxUsd } = runRequestSchema.required().shape;

const ARM = `write BRAIN[,MODEL][,EYES], with a brain of ${BRAINS.join(', ')}, and eyes of ${EYES.join(', ')}`;
const WORDS = new RegExp(`^(${BRAINS.join('|')})(?:,([^,]+))??(?:,(${EYES.join('|')}))?$`);

/** A slip in the eyes would otherwise be taken for a model, and found only when its runs break. */
const LIKE_EYES = /^(texts?|pictures?|both|visual|hybrid|images?)$/i;

const arm = z
  .string()
  .transform((given) => WORDS.exec(given.replaceAll(' ', '')))
  .refine((words) => words && !LIKE_EYES.test(words[2] ?? ''), ARM)
  .transform((words): unknown => ({ brain: words![1], model: words![2], eyes: words![3] ?? 'both' }))
  .pipe(armSchema);

export const optionsSchema = z.object({
  arm: z
    .array(arm)
    .max(MAX_ARMS)
    .default(EYES.map((eyes) => ({ eyes }))),
  task: z.array(z.string().normalize()).optional(),
  rounds: z.int().min(1).max(100).default(DEFAULTS.rounds),
  seed: seedSchema.default(() => randomInt(MAX_SEED)),
  maxUsd: maxUsd.default(DEFAULTS.maxUsd),
  runUsd: maxUsd.default(DEFAULTS.runUsd),
  maxSteps: maxSteps.default(DEFAULTS.maxSteps),
  out: z.string().min(1).optional(),
  language: z.enum(['en', 'ko']).optional(),
  json: z.boolean().optional(),
  dryRun: z.boolean().optional(),
});

export type Options = z.infer<typeof optionsSchema>;
