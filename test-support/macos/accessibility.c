// An element is a dictionary of attributes. Its lower-case entries are the stand-in's own: `pid`, `window`, and
// `hung`, which makes it time out, `gone`, and `name`, by which the notes call it.
// The scene has `trusted`, `systemWide` and `apps`, which is keyed by pid.
#include "stand-in.h"
#include <stdio.h>
#include <unistd.h>

enum { INVALID_ELEMENT = -25202, CANNOT_COMPLETE = -25204, API_DISABLED = -25211, NO_VALUE = -25212 };

STRING_CONSTANT(kAXTrustedCheckOptionPrompt, "AXTrustedCheckOptionPrompt")

Boolean AXIsProcessTrusted(void) { return setting("trusted") != 0; }

Boolean AXIsProcessTrustedWithOptions(Ref options) {
  Ref prompt = lookUp(use(options, DICTIONARY), "AXTrustedCheckOptionPrompt");
  if (prompt && prompt->number) note("prompt accessibility");
  return AXIsProcessTrusted();
}

unsigned long AXUIElementGetTypeID(void) { return ELEMENT; }

static Ref createElement(Ref from) {
  Ref element = create(ELEMENT);
  element->target = from ? from->target : NULL;
  return element;
}

Ref AXUIElementCreateSystemWide(void) { return createElement(scene("systemWide")); }

Ref AXUIElementCreateApplication(int pid) {
  char key[16];
  snprintf(key, sizeof key, "%d", pid);
  return createElement(lookUp(scene("apps"), key));
}

int32_t AXUIElementSetMessagingTimeout(Ref element, float seconds) {
  use(element, ELEMENT)->number = seconds;
  return 0;
}

static int numberOf(Ref element, const char *key) {
  Ref value = lookUp(use(element, ELEMENT)->target, key);
  return value ? value->number : 0;
}

static _Atomic int messages;

int StandInMessages(void) { return messages; }

// The error that any message to this element would meet.
int32_t reach(Ref element) {
  messages++;
  if (use(element, ELEMENT)->number <= 0) fault();
  if (!AXIsProcessTrusted()) return API_DISABLED;
  if (numberOf(element, "gone")) return INVALID_ELEMENT;
  if (!numberOf(element, "hung")) return element->target ? 0 : CANNOT_COMPLETE;
  usleep(element->number * 1e6);
  return CANNOT_COMPLETE;
}

int32_t AXUIElementGetPid(Ref element, int *pid) { return (*pid = numberOf(element, "pid")) ? 0 : NO_VALUE; }

int32_t _AXUIElementGetWindow(Ref element, uint32_t *window) {
  return reach(element) ?: (*window = numberOf(element, "window")) ? 0 : NO_VALUE;
}

int32_t AXUIElementCopyAttributeValue(Ref element, Ref attribute, Ref *value) {
  char name[64];
  toAscii(use(attribute, STRING), name, sizeof name);
  Ref found = lookUp(element->target, name);
  // A list or a text that is asked for whole must be one that a reading could hold.
  if (found && found->count > (found->type == ARRAY ? 2000 : 100000)) fault();
  return reach(element) ?: (*value = copy(found)) ? 0 : NO_VALUE;
}

static int32_t act(Ref element, Ref what, const char *value) {
  char name[64];
  toAscii(use(what, STRING), name, sizeof name);
  int32_t error = reach(element);
  if (error) return error;
  char who[64];
  Ref called = lookUp(element->target, "name");
  if (called) toAscii(called, who, sizeof who);
  else snprintf(who, sizeof who, "%d", numberOf(element, "window") ?: numberOf(element, "pid"));
  note("%s%s on %s", name, value, who);
  return 0;
}

// The element that was last given the focus.
Ref entered;

int32_t AXUIElementSetAttributeValue(Ref element, Ref attribute, Ref value) {
  char name[64];
  toAscii(use(attribute, STRING), name, sizeof name);
  if (!strcmp(name, "AXFocused")) entered = element->target;
  // AppKit shows such a text and gives it back, and the app never gets it.
  if (!strcmp(name, "AXValue") && use(value, 0)->type == STRING) fault();
  double *range = value->bytes;
  char text[64] = "=";
  if (use(value, 0)->type == STRING) toAscii(value, text + 1, sizeof text - 1);
  else if (value->type == NUMBER) snprintf(text, sizeof text, "=%g", value->number);
  else if (value->type != BOOLEAN) snprintf(text, sizeof text, "=%g+%g", range[1], range[2]);
  else strcat(text, use(value, BOOLEAN)->number ? "true" : "false");
  return act(element, attribute, text);
}

int32_t AXUIElementPerformAction(Ref element, Ref action) { return act(element, action, ""); }
