// The Notification is a stand-in for Electron's, which on a Mac fails with an event and does not throw.
import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { createNotifier } from './notify.ts';

vi.mock('electron', () => ({
  Notification: class extends EventEmitter {
    show() {
      this.emit('failed', {}, 'UNErrorDomain error 1');
    }
  },
}));

test('a notification that the system refuses is logged and told of', () => {
  const [log, onRefused] = [vi.spyOn(console, 'error').mockReturnValue(), vi.fn()];
  createNotifier(onRefused)('Chaperone', 'Done', () => {});
  expect(log).toHaveBeenCalledWith(expect.stringContaining('UNErrorDomain error 1'));
  expect(onRefused).toHaveBeenCalledOnce();
});
