import { useRef, type ComponentProps } from 'react';
import type { Point } from '../../src-shared/geometry.ts';

/** No window manager moves a window that never takes the keyboard, so its grip follows the pointer itself. */
export function useGrip(moveTo: (corner: Point) => void): ComponentProps<'div'> {
  const grip = useRef({ x: 0, y: 0 });
  return {
    onPointerDown(event) {
      grip.current = { x: event.clientX, y: event.clientY };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      moveTo({ x: event.screenX - grip.current.x, y: event.screenY - grip.current.y });
    },
  };
}
