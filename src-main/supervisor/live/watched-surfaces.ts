import { EventEmitter } from 'node:events';
import type { SurfaceKind } from '../../../src-shared/protocol/requests.ts';
import type { Surface } from '../../surfaces/surface.ts';
import type { Clock } from '../clock.ts';
import { Surfaces, type Reached } from '../surfaces.ts';
import { SharedCamera } from './shared-camera.ts';

/** A surface as a family's latest call reached it. */
export interface Visited extends Pick<Reached, 'frames' | 'own'> {
  camera: SharedCamera;
}

/** Keeps what each call has reached, for live frames. They cannot reach a surface themselves, since that begins a call. */
export class WatchedSurfaces extends Surfaces {
  readonly calls = new EventEmitter<{ begun: [] }>();
  readonly #clock: Clock;
  readonly #cameras = new WeakMap<Surface, SharedCamera>();
  readonly #visits = new Map<string, Partial<Record<SurfaceKind, Visited>>>();

  constructor(clock: Clock, ...given: ConstructorParameters<typeof Surfaces>) {
    super(...given);
    this.#clock = clock;
  }

  override async reach(...asked: Parameters<Surfaces['reach']>): Promise<Reached> {
    const [kind, visitor] = asked;
    const visits = this.#visits.get(visitor) ?? {};
    this.#visits.set(visitor, visits);
    const reached = await super.reach(...asked);
    const camera = this.#cameras.get(reached.surface) ?? new SharedCamera(reached.surface, this.#clock);
    this.#cameras.set(reached.surface, camera);
    visits[kind] = { camera, frames: reached.frames, own: reached.own };
    this.calls.emit('begun');
    return { ...reached, surface: camera.forTasks };
  }

  override taskEnded(taskId: string): void {
    super.taskEnded(taskId);
    this.#visits.delete(taskId);
  }

  visited(kind: SurfaceKind, visitor: string): Visited | undefined {
    return this.#visits.get(visitor)?.[kind];
  }
}
