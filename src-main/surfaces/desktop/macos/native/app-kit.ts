import koffi from 'koffi';
import type { Point } from '../../../../../src-shared/geometry.ts';
import type { CoreFoundation } from './core-foundation.ts';
import { bind, type Bound, type Libraries, type NativeFunction, type Ref } from './library.ts';

const PROTOTYPES = ['Ref objc_getClass(str name)', 'Ref sel_registerName(str name)'] as const;

/** What only AppKit knows. Main thread only. */
export class AppKit {
  readonly #runtime: Bound<typeof PROTOTYPES>;
  // objc_msgSend has no signature of its own. It must be called with that of the method.
  readonly #send: Record<'object' | 'int' | 'long' | 'withObject' | 'withInt' | 'hitTest', NativeFunction>;

  constructor(libraries: Libraries) {
    koffi.load(libraries.appKit);
    this.#runtime = bind(libraries.objc, PROTOTYPES);
    const objc = koffi.load(libraries.objc);
    this.#send = {
      object: objc.func('Ref objc_msgSend(Ref self, Ref selector)'),
      int: objc.func('int objc_msgSend(Ref self, Ref selector)'),
      long: objc.func('long objc_msgSend(Ref self, Ref selector)'),
      withObject: objc.func('Ref objc_msgSend(Ref self, Ref selector, Ref argument)'),
      withInt: objc.func('Ref objc_msgSend(Ref self, Ref selector, int argument)'),
      hitTest: objc.func('long objc_msgSend(Ref self, Ref selector, CGPoint point, long below)'),
    };
  }

  /** The app that owns the menu bar, or 0. */
  frontmostPid(): number {
    const app = this.#get('object', this.#shared('NSWorkspace', 'sharedWorkspace'), 'frontmostApplication');
    return app === null ? 0 : this.#get('int', app, 'processIdentifier');
  }

  /** Whether Launch Services lists this process among the open apps. */
  isOpenApp(pid: number): boolean {
    const selector = this.#runtime.sel_registerName('runningApplicationWithProcessIdentifier:');
    return this.#send.withInt(this.#runtime.objc_getClass('NSRunningApplication'), selector, pid) !== null;
  }

  /** Our own window that has the keyboard, or 0. A panel can have it while another app is frontmost. */
  ownKeyWindow(): number {
    const window = this.#get('object', this.#shared('NSApplication', 'sharedApplication'), 'keyWindow');
    return window === null ? 0 : this.#get('long', window, 'windowNumber');
  }

  /**
   * The window that the window server would give a press to, looking only under the window `below` unless that is 0.
   * `point` is measured upward from the primary display's bottom left corner.
   */
  hitTest(point: Point, below: number): number {
    const selector = this.#runtime.sel_registerName('windowNumberAtPoint:belowWindowWithWindowNumber:');
    return this.#send.hitTest(this.#runtime.objc_getClass('NSWindow'), selector, point, below);
  }

  /** The path of the app that a double click would open a file with. The objects on the way are autoreleased. */
  defaultApp(cf: CoreFoundation, path: string): string | undefined {
    const send = (receiver: Ref, selector: string, argument: Ref): Ref | null =>
      this.#send.withObject(receiver, this.#runtime.sel_registerName(selector), argument);
    const url = cf.with(cf.createString(path), (text) =>
      send(this.#runtime.objc_getClass('NSURL'), 'fileURLWithPath:', text),
    );
    const app = url && send(this.#shared('NSWorkspace', 'sharedWorkspace'), 'URLForApplicationToOpenURL:', url);
    return app ? String(cf.read(this.#get('object', app, 'path'))) : undefined;
  }

  #shared(className: string, selector: string): Ref {
    return this.#get('object', this.#runtime.objc_getClass(className), selector);
  }

  #get(type: 'object' | 'int' | 'long', receiver: Ref, selector: string): ReturnType<NativeFunction> {
    return this.#send[type](receiver, this.#runtime.sel_registerName(selector));
  }
}
