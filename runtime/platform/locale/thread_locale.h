// The C locale for one thread and for a while, whatever the host has set.
#pragma once

#include <locale.h>

typedef struct ThreadLocale {
    void *hosts, *plain;
} ThreadLocale;

#ifdef _WIN32
// Gore's C library is msvcrt.dll, which has no locales for threads. Visual Studio's hosts use
// another C library, whose locale does not reach it.
static inline void thread_locale_enter_c(ThreadLocale *locale) {
    (void)locale;
}

static inline void thread_locale_leave_c(const ThreadLocale *locale) {
    (void)locale;
}
#else
static inline void thread_locale_enter_c(ThreadLocale *locale) {
    // The C locale is built in, so this allocates nothing.
    locale->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale->hosts = uselocale(locale->plain);
}

static inline void thread_locale_leave_c(const ThreadLocale *locale) {
    uselocale(locale->hosts);
    if (locale->plain) freelocale(locale->plain);
}
#endif
