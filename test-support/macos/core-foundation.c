#include "stand-in.h"
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static _Atomic int held, faults;
static Ref _Atomic currentScene;
static char notes[1 << 20];
static pthread_mutex_t notesLock = PTHREAD_MUTEX_INITIALIZER;

void fault(void) { faults++; }

// Nothing is ever freed, so that a use after release is counted instead of crashing.
static Ref allocate(unsigned long type) {
  Ref object = calloc(1, sizeof *object);
  object->type = type;
  return object;
}

static bool alive(Ref object) { return object && (object->inScene || object->held > 0 || alive(object->owner)); }

Ref use(Ref object, unsigned long type) {
  if (!alive(object) || (type && object->type != type)) fault();
  return object;
}

static Ref hold(Ref object) {
  object->held++;
  held++;
  return object;
}

Ref create(unsigned long type) { return hold(allocate(type)); }

static Ref duplicate(Ref from, Ref owner) {
  Ref to = allocate(from->type);
  *to = (struct Object){from->type, 0, false, owner, from->number, from->count, from->bytes, NULL, from->target};
  if (from->items) to->items = calloc(from->count + 1, sizeof(Ref));
  for (long i = 0; from->items && i < from->count; i++) to->items[i] = duplicate(from->items[i], to);
  return to;
}

Ref copy(Ref object) { return object ? hold(duplicate(object, NULL)) : NULL; }

static void *copyBytes(const void *bytes, size_t size) { return memcpy(calloc(size + 1, 1), bytes, size); }

Ref StandInMake(unsigned long type, double number, long count, const void *bytes, long size, Ref target) {
  Ref object = allocate(type);
  *object = (struct Object){type, 0, true, NULL, number, count, copyBytes(bytes, size), NULL, target};
  if (type == ARRAY || type == DICTIONARY) object->items = object->bytes;
  return object;
}

// Gives an element's attributes new entries, so that the element stays the same one from scene to scene.
void StandInRefill(Ref dictionary, Ref from) {
  dictionary->count = 0;
  dictionary->items = from->items;
  dictionary->count = from->count;
}

Ref literal(const char *text) {
  uint16_t units[128];
  long count = strlen(text);
  for (long i = 0; i < count; i++) units[i] = text[i];
  return StandInMake(STRING, 0, count, units, count * 2, NULL);
}

void toAscii(Ref string, char *text, size_t size) {
  memset(text, 0, size);
  for (size_t i = 0; i < (size_t)string->count && i < size - 1; i++) text[i] = ((uint16_t *)string->bytes)[i];
}

Ref lookUp(Ref dictionary, const char *key) {
  for (long i = 0; dictionary && i < dictionary->count; i += 2) {
    char name[128];
    toAscii(dictionary->items[i], name, sizeof name);
    if (!strcmp(name, key)) return dictionary->items[i + 1];
  }
  return NULL;
}

Ref scene(const char *name) { return lookUp(currentScene, name); }

double setting(const char *name) {
  Ref value = scene(name);
  return value ? value->number : 0;
}

void note(const char *format, ...) {
  va_list args;
  va_start(args, format);
  pthread_mutex_lock(&notesLock);
  size_t used = strlen(notes);
  vsnprintf(notes + used, sizeof notes - used - 1, format, args);
  strcat(notes, "\n");
  pthread_mutex_unlock(&notesLock);
  va_end(args);
}

static bool names(const char *part, const char *call) {
  char name[128] = "";
  if (scene(part)) toAscii(scene(part), name, sizeof name);
  return !strcmp(name, call);
}

// The signal is one that leaves no crash report behind.
void misbehave(const char *call) {
  if (names("crashesIn", call)) raise(SIGKILL);
  if (names("hangsIn", call)) note("hung in %s", call);
  while (names("hangsIn", call)) usleep(10000);
}

void StandInSetScene(Ref next) { currentScene = next; }
const char *StandInNotes(void) { return notes; }
int StandInHeld(void) { return held; }
int StandInFaults(void) { return faults; }

static struct Object yes = {.type = BOOLEAN, .inScene = true, .number = 1}, no = {.type = BOOLEAN, .inScene = true};
const Ref kCFBooleanTrue = &yes, kCFBooleanFalse = &no;
const long kCFTypeDictionaryKeyCallBacks[6] = {0}, kCFTypeDictionaryValueCallBacks[5] = {0};

Ref CFRetain(Ref object) { return hold(use(object, 0)); }

void CFRelease(Ref object) {
  if (!object || object->held <= 0) return fault();
  object->held--;
  held--;
}

// Hashes collide on purpose, since only CFEqual tells two elements apart.
unsigned long CFHash(Ref object) { return (uintptr_t)use(object, ELEMENT)->target % 1021; }
Boolean CFEqual(Ref one, Ref other) { return use(one, ELEMENT)->target == use(other, ELEMENT)->target; }

Ref CFNumberCreate(Ref allocator, long type, const double *value) {
  if (type != 13) fault();
  Ref number = create(NUMBER);
  number->number = *value;
  return number;
}

unsigned long CFGetTypeID(Ref object) { return use(object, 0)->type; }
unsigned long CFStringGetTypeID(void) { return STRING; }
unsigned long CFNumberGetTypeID(void) { return NUMBER; }
unsigned long CFBooleanGetTypeID(void) { return BOOLEAN; }
unsigned long CFArrayGetTypeID(void) { return ARRAY; }

Ref CFStringCreateWithCharacters(Ref allocator, const uint16_t *units, long count) {
  Ref string = create(STRING);
  string->count = count;
  string->bytes = copyBytes(units, count * 2);
  return string;
}

long CFStringGetLength(Ref string) { return use(string, STRING)->count; }

void CFStringGetCharacters(Ref string, CFRange range, uint16_t *units) {
  memcpy(units, (uint16_t *)use(string, STRING)->bytes + range.location, range.length * 2);
}

Boolean CFNumberGetValue(Ref number, long type, void *value) {
  if (type != 13) fault();
  *(double *)value = use(number, NUMBER)->number;
  return true;
}

Boolean CFBooleanGetValue(Ref boolean) { return use(boolean, BOOLEAN)->number != 0; }
long CFArrayGetCount(Ref array) { return use(array, ARRAY)->count; }
Ref CFArrayGetValueAtIndex(Ref array, long index) { return use(array, ARRAY)->items[index]; }
const uint8_t *CFDataGetBytePtr(Ref data) { return use(data, DATA)->bytes; }

Ref CFDictionaryGetValue(Ref dictionary, Ref key) {
  char name[128];
  toAscii(use(key, STRING), name, sizeof name);
  return lookUp(use(dictionary, DICTIONARY), name);
}

Ref CFDictionaryCreate(Ref allocator, Ref *keys, Ref *values, long count, const void *keyRules, const void *valueRules) {
  if (keyRules != kCFTypeDictionaryKeyCallBacks || valueRules != kCFTypeDictionaryValueCallBacks) fault();
  Ref dictionary = create(DICTIONARY);
  dictionary->items = calloc(count * 2, sizeof(Ref));
  for (long i = 0; i < count; i++) {
    dictionary->items[dictionary->count++] = keys[i];
    dictionary->items[dictionary->count++] = values[i];
  }
  return dictionary;
}

// The scene's `bundle` is the running app's Info.plist.
Ref CFBundleGetMainBundle(void) { return scene("bundle"); }
Ref CFBundleGetValueForInfoDictionaryKey(Ref bundle, Ref key) { return CFDictionaryGetValue(bundle, key); }
