import { z } from 'zod';
import { fromMain } from '../channel.ts';
import type { Picture, Result } from '../protocol/results.ts';
import { exportSchema, pictureFileSchema, querySchema, runIdSchema, type RunPage, type StoreSize } from './record.ts';
import type { Story } from './story.ts';

export const HISTORY_CHANNELS = {
  'history:list': fromMain(querySchema),
  'history:story': fromMain(runIdSchema),
  'history:picture': fromMain(pictureFileSchema),
  'history:reply': fromMain(z.int()),
  'history:size': fromMain(z.undefined()),
  'history:export': fromMain(exportSchema),
  'history:delete': fromMain(runIdSchema),
  'history:clear': fromMain(z.undefined()),
};

export interface HistoryAnswers {
  'history:list': RunPage;
  'history:story': Story;
  'history:picture': Picture | undefined;
  'history:reply': Result | undefined;
  'history:size': StoreSize;
  /** False if the person chose no file. */
  'history:export': boolean;
}
