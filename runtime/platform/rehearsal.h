// Tries another library's code in a copy of the process, where its crash harms nobody.
#pragma once

#include <stdbool.h>

/// False if `run` crashed, or had not returned after `seconds`. Nothing that it changes in memory
/// is seen afterwards. Only the calling thread is copied, so it must take no lock of the host's.
/// True, without running it, where the system will not make a copy.
bool rehearsal_ends_well(void (*run)(void *context), void *context, int seconds);
