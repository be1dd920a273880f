import koffi from 'koffi';
import { bind, type Bound, type Libraries } from './library.ts';

export const TAP_CALLBACK = koffi.pointer(
  koffi.proto('Ref CGEventTapCallBack(void *proxy, uint32_t type, Ref event, void *info)'),
);

const PROTOTYPES = [
  'Ref CGEventSourceCreate(int32_t state)',
  'void CGEventSourceSetUserData(Ref source, int64_t data)',
  'void CGEventSourceSetLocalEventsSuppressionInterval(Ref source, double seconds)',
  'double CGEventSourceSecondsSinceLastEventType(int32_t state, uint32_t type)',
  'uint32_t CGEventSourceCounterForEventType(int32_t state, uint32_t type)',
  'bool CGEventSourceKeyState(int32_t state, uint16_t key)',
  'bool CGEventSourceButtonState(int32_t state, uint32_t button)',
  'Ref CGEventCreate(Ref source)',
  'Ref CGEventCreateMouseEvent(Ref source, uint32_t type, CGPoint at, uint32_t button)',
  'Ref CGEventCreateKeyboardEvent(Ref source, uint16_t key, bool down)',
  // The function without the 2 is variadic, and arm64 passes such arguments differently.
  'Ref CGEventCreateScrollWheelEvent2(Ref source, uint32_t unit, uint32_t axes, int32_t y, int32_t x, int32_t z)',
  'void CGEventKeyboardSetUnicodeString(Ref event, ulong count, const uint16_t *units)',
  'CGPoint CGEventGetLocation(Ref event)',
  'int64_t CGEventGetIntegerValueField(Ref event, uint32_t field)',
  'void CGEventSetIntegerValueField(Ref event, uint32_t field, int64_t value)',
  'void CGEventSetDoubleValueField(Ref event, uint32_t field, double value)',
  'uint64_t CGEventGetFlags(Ref event)',
  'void CGEventSetFlags(Ref event, uint64_t flags)',
  'void CGEventPost(uint32_t tap, Ref event)',
  'void CGEventPostToPid(int pid, Ref event)',
  'Ref CGEventTapCreate(uint32_t tap, uint32_t place, uint32_t options, uint64_t mask, CGEventTapCallBack *hear, void *info)',
  'void CGEventTapEnable(Ref tap, bool enable)',
  'bool CGEventTapIsEnabled(Ref tap)',
  'Ref CGWindowListCopyWindowInfo(uint32_t options, uint32_t relativeTo)',
  'bool CGRectMakeWithDictionaryRepresentation(Ref dictionary, _Out_ CGRect *rect)',
  'int32_t CGGetActiveDisplayList(uint32_t room, uint32_t *displays, _Out_ uint32_t *count)',
  'uint32_t CGDisplayMirrorsDisplay(uint32_t display)',
  'CGRect CGDisplayBounds(uint32_t display)',
  'Ref CGSessionCopyCurrentDictionary()',
  'bool CGPreflightScreenCaptureAccess()',
  'bool CGRequestScreenCaptureAccess()',
] as const;

export type Quartz = Bound<typeof PROTOTYPES>;

export const bindQuartz = (libraries: Libraries): Quartz => bind(libraries.coreGraphics, PROTOTYPES);

export const STATE = { session: 0, hardware: 1 };

export const TAP = { hardware: 0, session: 1 };

export const EVENT = { moved: 5, keyDown: 10, keyUp: 11, flagsChanged: 12, wheel: 22, any: 0xffff_ffff };

/** Each button's number and event types. */
export const BUTTONS = {
  left: { number: 0, down: 1, up: 2, dragged: 6 },
  right: { number: 1, down: 3, up: 4, dragged: 7 },
  middle: { number: 2, down: 25, up: 26, dragged: 27 },
};

export const MOVE_EVENTS = [EVENT.moved, ...Object.values(BUTTONS).map(({ dragged }) => dragged)];

/** Secure input hides these from a tap. */
export const KEY_EVENTS = [EVENT.keyDown, EVENT.keyUp];

export const PRESS_EVENTS = [
  ...KEY_EVENTS,
  EVENT.flagsChanged,
  EVENT.wheel,
  ...Object.values(BUTTONS).flatMap(({ down, up }) => [down, up]),
];

export const FIELD = { eventNumber: 0, clickCount: 1, deltaX: 4, deltaY: 5, sourcePid: 41, userData: 42 };
