import { expect, test } from 'vitest';
import { likenessOfWrite } from './likeness.ts';
import { differsOnlyByValues } from './same-values.ts';

/** The prompt shows the same of each, as it does where an address holds a token. */
const write = (value: string, [path, page = '/']: string[]) => ({
  values: [value],
  ...likenessOfWrite(
    'send',
    new URL(path, 'https://shop.example'),
    { destination: 'PUT shop.example/•••' },
    { window: { url: `https://shop.example${page}` } },
  ),
});

test.each([
  ['Kim', ['/teams/9f2c41d7e8/add'], 'Lee', ['/teams/9f2c41d7e8/add'], true],
  ['Kim Ann', ['/add?who=Kim+Ann'], 'Lee & Co', ['/add?who=Lee%20%26%20Co'], true],
  ['Kim', ['/teams/9f2c41d7e8/add'], 'Lee', ['/teams/77aa01b3c5/add'], false],
  ['Kim', ['/add?key=aB3'], 'Lee', ['/add?key=Ab3'], false],
  ['Kim', ['/add', '/#team-a'], 'Lee', ['/add', '/#team-b'], false],
  ['Kim', ['/add?who=Kim'], 'Lee&admin=1', ['/add?who=Lee&admin=1'], false],
])('a write for %s to %j, and then for %s to %j, goes to the same place: %s', (one, first, other, later, isSame) => {
  expect(differsOnlyByValues(write(one, first), write(other, later))).toBe(isSame);
});
