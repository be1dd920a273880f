// Input sources and Apple events. The scene has `inputMethod`, `secureInput`, `automation`, which maps bundle ids to
// statuses, and `layout`: 128 UTF-16 units each for no modifier, Command and Shift, with 0 for a dead or absent key.
#include "stand-in.h"
#include <unistd.h>

STRING_CONSTANT(kTISPropertyInputSourceType, "type")
STRING_CONSTANT(kTISPropertyUnicodeKeyLayoutData, "layout")
STRING_CONSTANT(kTISTypeKeyboardLayout, "TISTypeKeyboardLayout")

Ref TISCopyCurrentKeyboardInputSource(void) { return misbehave(__func__), create(OTHER); }
Ref TISCopyCurrentASCIICapableKeyboardLayoutInputSource(void) { return create(OTHER); }
uint8_t LMGetKbdType(void) { return 40; }
Boolean IsSecureEventInputEnabled(void) { return setting("secureInput") != 0; }

void *TISGetInputSourceProperty(Ref source, Ref key) {
  use(source, OTHER);
  if (key == kTISPropertyUnicodeKeyLayoutData) return scene("layout");
  return literal(setting("inputMethod") ? "TISTypeKeyboardInputMode" : "TISTypeKeyboardLayout");
}

int32_t UCKeyTranslate(const uint16_t *layout, uint16_t key, uint16_t action, uint32_t modifiers, uint32_t keyboard,
                       uint32_t options, uint32_t *deadKeys, unsigned long room, unsigned long *count, uint16_t *units) {
  if (action != 0 || modifiers > 2 || keyboard != LMGetKbdType() || *deadKeys || room < 1) fault();
  units[0] = layout[modifiers * 128 + key];
  *count = units[0] != 0;
  return 0;
}

#pragma pack(push, 2)
typedef struct { uint32_t type; Ref data; } AEDesc;
#pragma pack(pop)

int16_t AECreateDesc(uint32_t type, const void *data, long size, AEDesc *result) {
  *result = (AEDesc){type, create(DATA)};
  result->data->bytes = strndup(data, size);
  return 0;
}

int16_t AEDisposeDesc(AEDesc *descriptor) {
  CFRelease(descriptor->data);
  return 0;
}

static _Atomic int automationChecks;

int StandInAutomationChecks(void) { return automationChecks; }

// It does not return while the scene has `automationHangs`.
int32_t AEDeterminePermissionToAutomateTarget(const AEDesc *target, uint32_t eventClass, uint32_t event, Boolean ask) {
  if (target->type != 0x62756E64 || eventClass != 0x2A2A2A2A || event != 0x2A2A2A2A) fault();
  automationChecks++;
  while (setting("automationHangs")) usleep(10000);
  const char *id = use(target->data, DATA)->bytes;
  if (ask) note("prompt automation %s", id);
  Ref status = lookUp(scene("automation"), id);
  return status ? status->number : -600;
}
