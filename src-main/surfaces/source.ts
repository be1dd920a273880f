import type { SurfaceKind } from '../../src-shared/protocol/requests.ts';
import type { Reader } from './reader.ts';
import type { Surface } from './surface.ts';

/** Gives the supervisor one kind of surface. */
export interface SurfaceSource {
  readonly kind: SurfaceKind;
  /**
   * Asked at the start of every call, also before the person has allowed anything, so it must be quick and start nothing.
   * Frames belong to the Surface object: give the same one for as long as they are to hold. What it throws is told to
   * the model. A visitor is a task together with its children.
   */
  open(visitor: string): Promise<Opened>;
  /** A visitor that has called `open` has ended. */
  leave?(visitor: string): void;
}

export interface Opened {
  surface: Surface;
  /** The ways to read the surface's windows without OCR, best first. */
  readers: Reader[];
}
