// A stand-in for the macOS libraries, with their symbols and signatures. It proves our marshalling, not what macOS does.
// Every C file in this folder is compiled into it. Functions named StandIn… are the tests' side of it.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char Boolean;
typedef struct { long location, length; } CFRange;
typedef struct { double x, y; } CGPoint;
typedef struct { double width, height; } CGSize;
typedef struct { CGPoint origin; CGSize size; } CGRect;

enum { STRING = 1, NUMBER, BOOLEAN, ARRAY, DICTIONARY, DATA, ELEMENT, OTHER };

typedef struct Object *Ref;
struct Object {
  unsigned long type;
  // How many references the code under test holds. At zero the object lives only through its owner or the scene.
  _Atomic int held;
  bool inScene;
  Ref owner;
  double number;
  // Strings have UTF-16 units in `bytes`. Dictionaries have keys and values in turn in `items`.
  long count;
  void *bytes;
  Ref *items;
  // An element's attributes.
  Ref target;
};

// A new object that the caller must release.
Ref create(unsigned long type);
// A deep copy that the caller must release, or NULL for NULL.
Ref copy(Ref object);
// Counts a fault unless the object is alive and of this type. Type 0 is any type.
Ref use(Ref object, unsigned long type);
void fault(void);
Ref lookUp(Ref dictionary, const char *key);
// What the test has set under this name, or NULL.
Ref scene(const char *name);
// The same as a number, which is 0 when unset.
double setting(const char *name);
Ref literal(const char *text);
void toAscii(Ref string, char *text, size_t size);
// Adds a line to what the test reads back.
void note(const char *format, ...);
// A call whose name is the scene's `hangsIn` waits here for as long as it is, and `crashesIn` ends the process.
void misbehave(const char *call);
CGRect rectOf(Ref bounds);
void CFRelease(Ref object);

#define STRING_CONSTANT(name, text) \
  Ref name; \
  __attribute__((constructor)) static void define_##name(void) { name = literal(text); }
