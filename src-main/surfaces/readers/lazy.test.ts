import { expect, test, vi } from 'vitest';
import { lazyReader } from './lazy.ts';

const { signal } = new AbortController();
const window = { id: '1' };

test('passes every argument on', async () => {
  const echo = async (...given) => given;
  const reader = lazyReader('page', async () => ({ read: echo, refresh: echo, act: echo }));
  expect(await reader.read(window, signal, '#pay')).toEqual([window, signal, '#pay']);
  expect(await reader.refresh(window, 'r', signal)).toEqual([window, 'r', signal]);
  expect(await reader.act(window, 'r', { kind: 'press' }, signal)).toEqual([window, 'r', { kind: 'press' }, signal]);
});

test("is not loaded for another reader's ref", async () => {
  const load = vi.fn();
  const reader = lazyReader('page', load);
  expect(await reader.refresh(window, 'r', signal)).toBeUndefined();
  expect(await reader.act(window, 'r', { kind: 'press' }, signal)).toBe(false);
  expect(load).not.toHaveBeenCalled();
});
