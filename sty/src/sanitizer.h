/* AddressSanitizer's interface, which does nothing in other builds. */
#ifndef STY_SANITIZER_H
#define STY_SANITIZER_H

#if defined(__SANITIZE_ADDRESS__)
#define STY_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define STY_SANITIZED 1
#endif
#endif

#ifdef STY_SANITIZED
#include <sanitizer/asan_interface.h>
#define STY_POISON(block, size) __asan_poison_memory_region(block, size)
#define STY_UNPOISON(block, size) __asan_unpoison_memory_region(block, size)
#define STY_LEAVE_STACK(saved, bottom, size) __sanitizer_start_switch_fiber(saved, bottom, size)
#define STY_ENTER_STACK(saved, bottom, size) __sanitizer_finish_switch_fiber(saved, bottom, size)
#else
#define STY_SANITIZED 0
#define STY_POISON(block, size) ((void)(block), (void)(size))
#define STY_UNPOISON(block, size) ((void)(block), (void)(size))
#define STY_LEAVE_STACK(saved, bottom, size) ((void)(saved), (void)(bottom), (void)(size))
#define STY_ENTER_STACK(saved, bottom, size) ((void)(saved), (void)(bottom), (void)(size))
#endif

#endif
