import { Accessibility } from '../../desktop/macos/native/accessibility.ts';
import { bind, symbol, type Bound, type Libraries } from '../../desktop/macos/native/library.ts';
import { ANSWER_MS } from '../limits.ts';

const AX_PROTOTYPES = [
  'int32_t AXUIElementCopyMultipleAttributeValues(Ref element, Ref attributes, uint32_t options, _Out_ Ref *values)',
  'int32_t AXUIElementCopyParameterizedAttributeValue(Ref element, Ref attribute, Ref parameter, _Out_ Ref *result)',
  'int32_t AXUIElementCopyElementAtPosition(Ref application, float x, float y, _Out_ Ref *element)',
  'int32_t AXUIElementGetAttributeValueCount(Ref element, Ref attribute, _Out_ long *count)',
  'int32_t AXUIElementCopyAttributeValues(Ref element, Ref attribute, long index, long most, _Out_ Ref *values)',
  'int32_t AXUIElementCopyActionNames(Ref element, _Out_ Ref *names)',
  'int32_t AXUIElementIsAttributeSettable(Ref element, Ref attribute, _Out_ Boolean *settable)',
  'ulong AXValueGetTypeID()',
  'Ref AXValueCreate(uint32_t type, const CFRange *range)',
  'Boolean AXValueGetValue(Ref value, uint32_t type, void *numbers)',
] as const;

const CF_PROTOTYPES = [
  'Ref CFArrayCreate(Ref allocator, Ref *values, long count, void *rules)',
  'Ref CFNumberCreate(Ref allocator, long type, const double *value)',
  'ulong CFHash(Ref object)',
  'Boolean CFEqual(Ref one, Ref other)',
  'ulong CFURLGetTypeID()',
  'Ref CFURLGetString(Ref url)',
] as const;

export interface Natives {
  accessibility: Accessibility;
  ax: Bound<typeof AX_PROTOTYPES>;
  cf: Bound<typeof CF_PROTOTYPES>;
  arrayRules: bigint;
}

export function loadNatives(libraries: Libraries): Natives {
  return {
    accessibility: new Accessibility(libraries, ANSWER_MS / 2),
    ax: bind(libraries.applicationServices, AX_PROTOTYPES),
    cf: bind(libraries.coreFoundation, CF_PROTOTYPES),
    arrayRules: symbol(libraries.coreFoundation, 'kCFTypeArrayCallBacks'),
  };
}
