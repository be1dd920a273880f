import koffi from 'koffi';
import type { System } from '../system.ts';
import { bind, type Ref } from './library.ts';
import { marked } from './marked.ts';
import { TAP, TAP_CALLBACK } from './quartz.ts';

const RUN_LOOP = [
  'Ref CFRunLoopGetCurrent()',
  'Ref CFMachPortCreateRunLoopSource(Ref allocator, Ref port, long order)',
  'void CFMachPortInvalidate(Ref port)',
  'void CFRunLoopAddSource(Ref loop, Ref source, Ref mode)',
  'void CFRunLoopRemoveSource(Ref loop, Ref source, Ref mode)',
  'int32_t CFRunLoopRunInMode(Ref mode, double seconds, Boolean returnAfterOne)',
] as const;

const HEAD_INSERT = 0;
const LISTEN_ONLY = 1;
const HANDLED_SOURCE = 4;

/** The types of the notices that macOS has disabled a tap. */
export const TAP_DISABLED = [0xffff_fffe, 0xffff_ffff];

export interface EventTap {
  port: Ref;
  /** Takes in the events that are waiting. */
  pump(): void;
  close(): void;
}

/**
 * Opens a listen-only tap, unless macOS refuses. Its source sits in a run loop mode of its own, so it is heard only inside
 * `pump`, and running that mode runs nothing of Electron's.
 */
export function openTap(
  { libraries, cf, quartz, mark }: System,
  modeName: string,
  types: number[],
  hear: (type: number, event: Ref) => void,
): EventTap | undefined {
  const loop = marked(bind(libraries.coreFoundation, RUN_LOOP), mark);
  const mask = types.reduce((bits, type) => bits + 2 ** type, 0);
  const callback = koffi.register((_: unknown, type: number, event: Ref) => {
    hear(type, event);
    return event;
  }, TAP_CALLBACK);
  const port: Ref | null = quartz.CGEventTapCreate(TAP.session, HEAD_INSERT, LISTEN_ONLY, mask, callback, null);
  if (port === null) return void koffi.unregister(callback);
  const source: Ref = loop.CFMachPortCreateRunLoopSource(null, port, 0);
  const mode = cf.createString(modeName);
  loop.CFRunLoopAddSource(loop.CFRunLoopGetCurrent(), source, mode);
  return {
    port,
    pump() {
      while (loop.CFRunLoopRunInMode(mode, 0, 1) === HANDLED_SOURCE);
    },
    close() {
      loop.CFRunLoopRemoveSource(loop.CFRunLoopGetCurrent(), source, mode);
      loop.CFMachPortInvalidate(port);
      for (const object of [source, port, mode]) cf.native.CFRelease(object);
      koffi.unregister(callback);
    },
  };
}
