// Finding the rest of Gore's files, wherever the tree that holds them has been moved.
//
// A search looks in and above the folder of the file that this code was loaded from; then in and
// above the folders where the program finds its libraries, which is all that a statically linked
// host has to go by; and then in /usr/local.
#pragma once

#include "platform/file.h"

/// Writes the folder that holds the stock `scripts` and `content`: a `share/gore`, or a checkout.
bool stock_folder_find(const GoreAllocator *allocator, char result[PATH_CAPACITY]);

/// Writes the path of one of Gore's helper programs, which is in a `libexec/gore` or beside the
/// library. The tree that holds `stock_folder` (optional) is searched too.
bool helper_program_find(const GoreAllocator *allocator, const char *name, const char *stock_folder,
                         char result[PATH_CAPACITY]);
