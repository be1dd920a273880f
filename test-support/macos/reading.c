// What the tree reader adds to the macOS stand-in. It proves our marshalling, not what macOS does.
// An AXValue is data: its type, then its numbers, all as doubles. A URL is a dictionary with the entry `url`.
// An app's lower-case entry `hit` is the element at every position. With `guess`, the app gives that for a position
// that is not the one last asked about, as Chromium does while it asks the page. An element's `actions` and `settable` list names.
// A text field's AXSelectedText can be set only while it has the focus, as in AppKit.
#include "stand-in.h"

enum { POINT = 1, SIZE, RECT, RANGE, ERROR };
enum { ILLEGAL_ARGUMENT = -25201, NO_VALUE = -25212 };

extern Ref entered;
int32_t reach(Ref element);
Ref CFStringCreateWithCharacters(Ref allocator, const uint16_t *units, long count);

const long kCFTypeArrayCallBacks[5] = {0};

static Ref createValue(double type, double a, double b, double c, double d) {
  Ref value = create(DATA);
  value->bytes = memcpy(malloc(5 * sizeof(double)), (double[]){type, a, b, c, d}, 5 * sizeof(double));
  return value;
}

static Ref attributeOf(Ref element, Ref attribute) {
  char name[64];
  toAscii(use(attribute, STRING), name, sizeof name);
  Ref secret = lookUp(element->target, "secret");
  if (secret && (!strcmp(name, "AXValue") || !strcmp(name, "AXNumberOfCharacters"))) fault();
  return lookUp(element->target, name);
}

Ref CFArrayCreate(Ref allocator, Ref *values, long count, const void *rules) {
  if (rules != kCFTypeArrayCallBacks) fault();
  Ref array = create(ARRAY);
  array->count = count;
  array->items = memcpy(calloc(count, sizeof(Ref)), values, count * sizeof(Ref));
  return array;
}

unsigned long CFURLGetTypeID(void) { return DICTIONARY; }
Ref CFURLGetString(Ref url) { return lookUp(use(url, DICTIONARY), "url"); }
unsigned long AXValueGetTypeID(void) { return DATA; }

Ref AXValueCreate(uint32_t type, const CFRange *range) {
  if (type != RANGE) fault();
  return createValue(type, range->location, range->length, 0, 0);
}

Boolean AXValueGetValue(Ref value, uint32_t type, void *out) {
  double *numbers = use(value, DATA)->bytes;
  if (numbers[0] != type) return false;
  if (type == RANGE) *(CFRange *)out = (CFRange){numbers[1], numbers[2]};
  else memcpy(out, numbers + 1, type == RECT ? sizeof(CGRect) : sizeof(CGPoint));
  return true;
}

int32_t AXUIElementCopyMultipleAttributeValues(Ref element, Ref attributes, uint32_t options, Ref *values) {
  static double error[] = {ERROR};
  static struct Object missing = {.type = DATA, .inScene = true, .bytes = error};
  int32_t failure = reach(element);
  if (failure) return failure;
  if (options != 0) fault();
  struct Object found = {.type = ARRAY, .count = use(attributes, ARRAY)->count};
  found.items = calloc(found.count, sizeof(Ref));
  for (long i = 0; i < found.count; i++) found.items[i] = attributeOf(element, attributes->items[i]) ?: &missing;
  *values = copy(&found);
  return 0;
}

int32_t AXUIElementGetAttributeValueCount(Ref element, Ref attribute, long *count) {
  Ref list = attributeOf(element, attribute);
  return reach(element) ?: list ? (*count = list->count, 0) : NO_VALUE;
}

int32_t AXUIElementCopyAttributeValues(Ref element, Ref attribute, long index, long most, Ref *values) {
  Ref list = attributeOf(element, attribute);
  int32_t failure = reach(element) ?: !list ? NO_VALUE : index >= list->count ? ILLEGAL_ARGUMENT : 0;
  if (failure) return failure;
  long rest = use(list, ARRAY)->count - index;
  struct Object part = {.type = ARRAY, .count = rest < most ? rest : most, .items = list->items + index};
  *values = copy(&part);
  return 0;
}

int32_t AXUIElementCopyActionNames(Ref element, Ref *names) {
  return reach(element) ?: (*names = copy(lookUp(element->target, "actions"))) ? 0 : NO_VALUE;
}

int32_t AXUIElementIsAttributeSettable(Ref element, Ref attribute, Boolean *settable) {
  Ref names = lookUp(use(element, ELEMENT)->target, "settable");
  *settable = false;
  for (long i = 0; names && i < names->count; i++) {
    Ref name = names->items[i];
    *settable |= name->count == use(attribute, STRING)->count && !memcmp(name->bytes, attribute->bytes, name->count * 2);
  }
  char asked[64], role[64] = "";
  toAscii(attribute, asked, sizeof asked);
  if (lookUp(element->target, "AXRole")) toAscii(lookUp(element->target, "AXRole"), role, sizeof role);
  bool hasFocus = element->target == entered || lookUp(element->target, "AXFocused");
  if (!strcmp(asked, "AXSelectedText") && !strcmp(role, "AXTextField") && !hasFocus) *settable = false;
  return reach(element);
}

int32_t AXUIElementCopyElementAtPosition(Ref application, float x, float y, Ref *element) {
  note("hit at %g,%g", x, y);
  static float lastX = -1, lastY = -1;
  Ref guess = x == lastX && y == lastY ? NULL : lookUp(application->target, "guess");
  lastX = x, lastY = y;
  return reach(application) ?: (*element = copy(guess ?: lookUp(application->target, "hit"))) ? 0 : NO_VALUE;
}

// As NSAccessibilityConstants.h says, the parameter is an array of two numbers: the column, and then the row.
static int32_t copyCell(Ref table, Ref place, Ref *cell) {
  if (use(place, ARRAY)->count != 2) return ILLEGAL_ARGUMENT;
  long column = use(place->items[0], NUMBER)->number, row = use(place->items[1], NUMBER)->number;
  Ref rows = lookUp(table->target, "AXRows");
  Ref cells = rows && row < rows->count ? lookUp(rows->items[row]->target, "AXChildren") : NULL;
  return cells && column < cells->count ? (*cell = copy(cells->items[column]), 0) : NO_VALUE;
}

// Text lies on one line from the element's position, and each UTF-16 unit is 10 by 20 points.
int32_t AXUIElementCopyParameterizedAttributeValue(Ref element, Ref attribute, Ref parameter, Ref *result) {
  char name[64];
  toAscii(use(attribute, STRING), name, sizeof name);
  int32_t failure = reach(element);
  if (failure) return failure;
  if (!strcmp(name, "AXCellForColumnAndRow")) return copyCell(element, parameter, result);
  double *range = use(parameter, DATA)->bytes, *position = lookUp(element->target, "AXPosition")->bytes;
  uint16_t *units = lookUp(element->target, "AXValue")->bytes;
  if (!strcmp(name, "AXStringForRange")) *result = CFStringCreateWithCharacters(NULL, units + (long)range[1], range[2]);
  else if (!strcmp(name, "AXBoundsForRange")) *result = createValue(RECT, position[1] + range[1] * 10, position[2], range[2] * 10, 20);
  else return NO_VALUE;
  return 0;
}
