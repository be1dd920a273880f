import { expect, test } from 'vitest';
import { matchingRecipe } from './recipe-match.ts';

const RECIPES = [
  ['Find the price of black shoes', 'black shoes'],
  ['File an expense report'],
  ['Send the weekly report'],
  ['주간 보고서 보내기'],
  ['가게 정보 메모'],
].map(([name, ...defaults]) => ({ file: `${name}.yaml`, name, defaults }));

test.each([
  ['file an expense report', 'File an expense report'],
  ['Please send my weekly reports to Kim', 'Send the weekly report'],
  ['find the price of red boots', 'Find the price of black shoes'],
  ['주간 보고서를 보내 줘', '주간 보고서 보내기'],
  ['가게 정보를 메모해줘'.normalize('NFD'), '가게 정보 메모'],
  ['delete the weekly report', undefined],
  ['주간 보고서 삭제해 줘', undefined],
  ['find out why the printer in room four does not print, and tell me', undefined],
  ['find the opening hours', undefined],
  ['', undefined],
])('%s', (goal, name) => expect(matchingRecipe(goal, RECIPES)?.name).toBe(name));
