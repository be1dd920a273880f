// The window server: events, one tap, windows, displays and the session. Posted events are noted as JSON.
// The scene has `windows`, `offScreenWindows`, `displays`, `session` and `mayRecord`, and these faults: `tapRefused`,
// `tapLacksKeys`, `secureInput`, `timersBroken` and `eventsDropped`.
#include "stand-in.h"
#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { KEY_DOWN = 10, KEY_UP = 11, FLAGS_CHANGED = 12, WHEEL = 22, TYPES = 32 };
enum { BUTTON_NUMBER = 3, KEY_CODE = 9, WHEEL_Y = 11, WHEEL_X = 12, SOURCE_PID = 41, USER_DATA = 42 };

typedef struct {
  uint32_t type;
  bool down;
  CGPoint at;
  int64_t fields[64];
  uint64_t flags;
  double suppression;
  char text[64];
} Event;

typedef Ref (*TapCallback)(void *proxy, uint32_t type, Ref event, void *info);

static CGPoint pointer;
static uint32_t counters[TYPES];
static double times[TYPES];
static bool keys[128], buttons[3];
static struct {
  TapCallback callback;
  uint64_t mask;
  bool enabled;
  Ref mode;
  Event queue[4096];
  int first, last;
} tap;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static Event *eventOf(Ref object) { return use(object, OTHER)->bytes; }

static Ref wrap(Event event) {
  Ref object = create(OTHER);
  object->bytes = memcpy(malloc(sizeof event), &event, sizeof event);
  return object;
}

// A new event starts with Caps Lock on, as it would if the person had left it so.
static Ref createEvent(Ref source, uint32_t type, CGPoint at) {
  Event event = source ? *eventOf(source) : (Event){0};
  event.type = type;
  event.at = at;
  event.flags = 0x10000;
  event.fields[SOURCE_PID] = getpid();
  return wrap(event);
}

static void deliver(Event event) {
  uint32_t type = event.type;
  counters[type]++;
  times[type] = now();
  if (type >= KEY_DOWN && type <= FLAGS_CHANGED) keys[event.fields[KEY_CODE]] = event.down;
  else if (type != WHEEL) pointer = event.at;
  if (type == 1 || type == 3 || type == 25) buttons[event.fields[BUTTON_NUMBER]] = true;
  if (type == 2 || type == 4 || type == 26) buttons[event.fields[BUTTON_NUMBER]] = false;
  bool hidden = (type == KEY_DOWN || type == KEY_UP) && (setting("secureInput") || setting("tapLacksKeys"));
  if (tap.callback && tap.enabled && !hidden && (tap.mask >> type & 1)) tap.queue[tap.last++ % 4096] = event;
}

// An event from a device, with pid 0, or from another program.
void StandInInput(uint32_t type, double x, double y, int code, int pid) {
  Event event = {.type = type, .down = type == KEY_DOWN, .at = {x, y}};
  event.fields[KEY_CODE] = code;
  event.fields[SOURCE_PID] = pid;
  deliver(event);
}

// A device's event with the flags of held modifiers, and one more of its fields.
void StandInFlagged(uint32_t type, double x, double y, uint64_t flags, int field, int value) {
  Event event = {.type = type, .down = type == KEY_DOWN, .at = {x, y}, .flags = flags};
  event.fields[field] = value;
  deliver(event);
}

void StandInWarp(double x, double y) { pointer = (CGPoint){x, y}; }

void StandInDisableTap(bool withNotice) {
  tap.enabled = false;
  if (withNotice) tap.queue[tap.last++ % 4096] = (Event){.type = 0xFFFFFFFE};
}

bool StandInTapRuns(void) { return tap.callback && tap.enabled; }

Ref CGEventSourceCreate(int32_t state) { return wrap((Event){.suppression = 0.25}); }
void CGEventSourceSetUserData(Ref source, int64_t data) { eventOf(source)->fields[USER_DATA] = data; }
void CGEventSourceSetLocalEventsSuppressionInterval(Ref source, double seconds) { eventOf(source)->suppression = seconds; }
bool CGEventSourceKeyState(int32_t state, uint16_t key) { return misbehave(__func__), keys[key]; }
bool CGEventSourceButtonState(int32_t state, uint32_t button) { return buttons[button]; }
uint32_t CGEventSourceCounterForEventType(int32_t state, uint32_t type) { return counters[type]; }

double CGEventSourceSecondsSinceLastEventType(int32_t state, uint32_t type) {
  if (setting("timersBroken")) return NAN;
  double last = now() - 1e6;
  for (uint32_t each = 0; each < TYPES; each++) {
    if ((type == each || type == ~0u) && counters[each] && times[each] > last) last = times[each];
  }
  return now() - last;
}

Ref CGEventCreate(Ref source) { return createEvent(source, 0, pointer); }

Ref CGEventCreateMouseEvent(Ref source, uint32_t type, CGPoint at, uint32_t button) {
  Ref event = createEvent(source, type, at);
  eventOf(event)->fields[BUTTON_NUMBER] = button;
  return event;
}

Ref CGEventCreateKeyboardEvent(Ref source, uint16_t key, bool down) {
  Ref event = createEvent(source, key >= 0x36 && key <= 0x3F ? FLAGS_CHANGED : down ? KEY_DOWN : KEY_UP, pointer);
  eventOf(event)->fields[KEY_CODE] = key;
  eventOf(event)->down = down;
  return event;
}

Ref CGEventCreateScrollWheelEvent2(Ref source, uint32_t unit, uint32_t axes, int32_t y, int32_t x, int32_t z) {
  if (unit != 1 || axes != 2) fault();
  Ref event = createEvent(source, WHEEL, pointer);
  eventOf(event)->fields[WHEEL_Y] = y;
  eventOf(event)->fields[WHEEL_X] = x;
  return event;
}

void CGEventKeyboardSetUnicodeString(Ref event, unsigned long count, const uint16_t *units) {
  for (unsigned long i = 0; i < count; i++) snprintf(eventOf(event)->text + i * 6, 7, "\\u%04x", units[i]);
}

CGPoint CGEventGetLocation(Ref event) { return eventOf(event)->at; }
int64_t CGEventGetIntegerValueField(Ref event, uint32_t field) { return eventOf(event)->fields[field]; }
void CGEventSetIntegerValueField(Ref event, uint32_t field, int64_t value) { eventOf(event)->fields[field] = value; }
void CGEventSetDoubleValueField(Ref event, uint32_t field, double value) { eventOf(event)->fields[field] = value; }
uint64_t CGEventGetFlags(Ref event) { return eventOf(event)->flags; }
void CGEventSetFlags(Ref event, uint64_t flags) { eventOf(event)->flags = flags; }

void CGEventPost(uint32_t location, Ref object) {
  misbehave(__func__);
  Event *event = eventOf(object);
  int64_t *field = event->fields;
  if (location != 0 || event->suppression != 0 || !field[USER_DATA]) fault();
  if (!setting("trusted") || setting("eventsDropped")) return;
  note("{\"type\":%u,\"x\":%g,\"y\":%g,\"flags\":%d,\"number\":%d,\"clicks\":%d,\"button\":%d,\"delta\":[%d,%d],"
       "\"code\":%d,\"wheel\":[%d,%d],\"text\":\"%s\"}",
       event->type, event->at.x, event->at.y, (int)event->flags, (int)field[0], (int)field[1], (int)field[3],
       (int)field[4], (int)field[5], (int)field[KEY_CODE], (int)field[WHEEL_X], (int)field[WHEEL_Y], event->text);
  deliver(*event);
}

// It reaches one process, and neither the tap nor the counters.
void CGEventPostToPid(int pid, Ref object) {
  Event *event = eventOf(object);
  if (!setting("trusted")) return;
  note("{\"pid\":%d,\"type\":%u,\"flags\":%d,\"code\":%d,\"text\":\"%s\"}", pid, event->type, (int)event->flags,
       (int)event->fields[KEY_CODE], event->text);
}

Ref CGEventTapCreate(uint32_t location, uint32_t place, uint32_t options, uint64_t mask, TapCallback callback, void *info) {
  if (location != 1 || options != 1 || tap.callback) fault();
  if (setting("tapRefused")) return NULL;
  tap.callback = callback;
  tap.mask = mask;
  tap.enabled = true;
  tap.first = tap.last;
  return create(OTHER);
}

void CGEventTapEnable(Ref port, bool enable) { tap.enabled = use(port, OTHER) && enable; }
bool CGEventTapIsEnabled(Ref port) { return use(port, OTHER) && tap.enabled; }
void CFMachPortInvalidate(Ref port) { tap.callback = use(port, OTHER) ? NULL : tap.callback; }
Ref CFMachPortCreateRunLoopSource(Ref allocator, Ref port, long order) { return create(use(port, OTHER)->type); }
void *CFRunLoopGetCurrent(void) { return &tap; }
void CFRunLoopAddSource(void *loop, Ref source, Ref mode) { tap.mode = use(source, OTHER) ? use(mode, STRING) : NULL; }
void CFRunLoopRemoveSource(void *loop, Ref source, Ref mode) { tap.mode = NULL; }

int32_t CFRunLoopRunInMode(Ref mode, double seconds, Boolean returnAfterOne) {
  if (use(mode, STRING) != tap.mode || seconds != 0 || !returnAfterOne) fault();
  if (tap.first == tap.last) return 3;
  Ref event = wrap(tap.queue[tap.first++ % 4096]);
  tap.callback(NULL, eventOf(event)->type, event, NULL);
  CFRelease(event);
  return 4;
}

STRING_CONSTANT(kCGWindowNumber, "id")
STRING_CONSTANT(kCGWindowOwnerPID, "pid")
STRING_CONSTANT(kCGWindowLayer, "level")
STRING_CONSTANT(kCGWindowAlpha, "alpha")
STRING_CONSTANT(kCGWindowBounds, "bounds")
STRING_CONSTANT(kCGWindowOwnerName, "owner")
STRING_CONSTANT(kCGWindowName, "title")

Ref CGWindowListCopyWindowInfo(uint32_t options, uint32_t relativeTo) {
  return copy(options == 0 && scene("offScreenWindows") ? scene("offScreenWindows") : scene("windows"));
}

CGRect rectOf(Ref bounds) {
  return (CGRect){{lookUp(bounds, "x")->number, lookUp(bounds, "y")->number},
                  {lookUp(bounds, "width")->number, lookUp(bounds, "height")->number}};
}

bool CGRectMakeWithDictionaryRepresentation(Ref dictionary, CGRect *rect) {
  *rect = rectOf(use(dictionary, DICTIONARY));
  return true;
}

// Displays are numbered from 1 in the scene's order.
int32_t CGGetActiveDisplayList(uint32_t room, uint32_t *displays, uint32_t *count) {
  for (*count = 0; *count < scene("displays")->count && *count < room; ++*count) displays[*count] = *count + 1;
  return 0;
}

CGRect CGDisplayBounds(uint32_t display) { return rectOf(scene("displays")->items[display - 1]); }

uint32_t CGDisplayMirrorsDisplay(uint32_t display) {
  Ref original = lookUp(scene("displays")->items[display - 1], "mirrors");
  return original ? original->number : 0;
}

Ref CGSessionCopyCurrentDictionary(void) { return misbehave(__func__), copy(scene("session")); }
bool CGPreflightScreenCaptureAccess(void) { return setting("mayRecord"); }

bool CGRequestScreenCaptureAccess(void) {
  note("prompt screen");
  return setting("mayRecord");
}
