import { expect, test } from 'vitest';
import { differsOnlyByValues } from './same-values.ts';

const row = (values: string[], ...fields: (string | undefined)[]) => ({
  values,
  texts: Object.fromEntries(fields.map((text, nth) => [`field ${nth}`, text])),
});

test.each([
  [row(['Kim Ann'], 'Dear Kim Ann,'), row(['$& (Lee'], 'Dear $& (Lee,'), true],
  [row(['김민수'], '김민수님'), row(['이서연'], '이서연님'), true],
  [row(['busan'], 'Busan'), row(['jeju'], 'Jeju'), true],
  [row(['1'], '1', 'Line 1', '100'), row(['5'], '5', 'Line 1', '100'), true],
  [row(['2', '2'], '2', '2'), row(['3', '1'], '3', '1'), true],
  [row(['Kim', ''], 'Kim', undefined), row(['Lee', 'late'], 'Lee', 'late'), true],
  [row(['Kim', 'late'], 'Kim', 'late'), row(['Lee', ''], 'Lee', undefined), true],
  [row(['2027-01-15'], '01', '15', '2027'), row(['2028-11-03'], '11', '03', '2028'), true],
  [row(['~/a/march.pdf'], 'march.pdf'), row(['~/b/may.pdf'], 'may.pdf'), true],
  [row(['1'], '1', '100'), row(['5'], '5', '500'), false],
  [row(['1'], '1'), row(['5'], '1'), false],
  [row(['김민수'], '김민수', '김민수님께'), row(['이서연'], '김민수', '이서연님께'), false],
  [row(['5000'], '5000', 'Fee 5000'), row(['20'], '5000', 'Fee 20'), false],
  [row(['50'], '50', 'Fee 50'), row(['20'], '50', 'Fee 20'), false],
  [row(['2027-01-15'], '2027', 'Tax 2027'), row(['2028-01-15'], '2028', 'Tax 2027'), true],
  [row(['Kim'], 'Kim'), row(['Lee'], 'Park'), false],
  [row(['Kim', 'Seoul'], 'Kim', 'Seoul'), row(['Lee', 'Busan'], 'Busan', 'Lee'), false],
  [row(['kim@a.test'], 'kim@a.test', 'To kim@a.test'), row(['lee@a.test'], 'kim@a.test', 'To lee@a.test'), false],
  [row(['kim@a.test'], 'kim@a.test'), row(['lee@a.test'], 'lee@a.test, eve@b.test'), false],
  [row(['Kim'], 'Kim', undefined), row(['Lee'], 'Lee', 'Lee'), false],
  [row(['Kim'], 'Kim', 'draft'), row(['Lee'], 'Lee', undefined), false],
])('%j and then %j: %s', (first, later, isSame) => {
  expect(differsOnlyByValues(first, later)).toBe(isSame);
});
