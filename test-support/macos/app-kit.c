// The Objective-C runtime, for the few messages that are sent. The scene has `frontmost`, `ownKeyWindow`,
// `countsAsOpen` and `defaultApp`. A window with `takesClicks` is hit only inside that rectangle.
#include "stand-in.h"

const char *objc_getClass(const char *name) { return strdup(name); }
const char *sel_registerName(const char *name) { return strdup(name); }

static long hitTest(CGPoint point, long below) {
  double y = rectOf(scene("displays")->items[0]).size.height - point.y;
  Ref windows = scene("windows");
  for (long i = 0; i < windows->count; i++) {
    Ref window = windows->items[i];
    long id = lookUp(window, "id")->number;
    CGRect rect = rectOf(lookUp(window, "takesClicks") ?: lookUp(window, "bounds"));
    double across = point.x - rect.origin.x, down = y - rect.origin.y;
    if (!below && across >= 0 && across < rect.size.width && down >= 0 && down < rect.size.height) return id;
    if (id == below) below = 0;
  }
  return 0;
}

// The last two parameters are passed in registers, so messages that lack them do no harm.
intptr_t objc_msgSend(const char *self, const char *selector, CGPoint point, long below) {
#define IS(receiver, message) (!strcmp(self, receiver) && !strcmp(selector, message))
  if (IS("NSWorkspace", "sharedWorkspace")) return (intptr_t) "workspace";
  if (IS("workspace", "frontmostApplication")) return setting("frontmost") ? (intptr_t) "running app" : 0;
  if (IS("running app", "processIdentifier")) return setting("frontmost");
  if (IS("NSRunningApplication", "runningApplicationWithProcessIdentifier:"))
    return setting("countsAsOpen") ? (intptr_t) "running app" : 0;
  if (IS("NSApplication", "sharedApplication")) return (intptr_t) "app";
  if (IS("app", "keyWindow")) return setting("ownKeyWindow") ? (intptr_t) "window" : 0;
  if (IS("window", "windowNumber")) return setting("ownKeyWindow");
  if (IS("NSURL", "fileURLWithPath:")) return use((Ref)below, STRING) ? (intptr_t) "file URL" : 0;
  if (IS("workspace", "URLForApplicationToOpenURL:") && !strcmp((char *)below, "file URL"))
    return scene("defaultApp") ? (intptr_t) "app URL" : 0;
  if (IS("app URL", "path")) return (intptr_t)scene("defaultApp");
  if (IS("NSWindow", "windowNumberAtPoint:belowWindowWithWindowNumber:")) return hitTest(point, below);
  fault();
  return 0;
}
