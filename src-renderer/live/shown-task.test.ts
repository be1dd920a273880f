import { expect, test } from 'vitest';
import { shownTask } from './shown-task.ts';

const did = (state) => [{ steps: [{ state }] }];
const timeline = (id, takenAt, more = {}) => ({ task: { id }, frame: { takenAt }, calls: did('sent'), ...more });

test.each([
  ['stays with a task while another works too', {}, 2_000, undefined, 'a'],
  ['stays through a long call', { calls: did('running') }, 60_000, undefined, 'a'],
  ['leaves a task that has gone quiet', {}, 60_000, undefined, 'b'],
  ['leaves a task that has ended', { ending: 'ended' }, 2_000, undefined, 'b'],
  ['leaves a task that only looks for one that acts', { calls: [] }, 2_000, undefined, 'b'],
  ['goes to the task that has the mouse and keyboard', { calls: did('running') }, 2_000, { id: 'b' }, 'b'],
])('the view %s', (_, more, later, holder, expected) => {
  expect(shownTask([timeline('a', 0, more), timeline('b', later)], holder, { taskId: 'a' }).task.id).toBe(expected);
});

test('the task that the person picked stays, whatever the others do', () => {
  const timelines = [timeline('a', 0), timeline('b', 60_000)];
  expect(shownTask(timelines, { id: 'b' }, { taskId: 'a', isPicked: true }).task.id).toBe('a');
});
