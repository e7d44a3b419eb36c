// Finding the stock scripts, models and sounds, wherever the tree that holds them has been moved.
#pragma once

#include "platform/file.h"

/// Writes the folder that holds the stock `scripts` and `content`: a `share/gore`, or a checkout.
/// It looks above the file that this code was loaded from, and then above the folders where the
/// program finds its libraries, which is all that a statically linked host has to go by.
bool stock_folder_find(const GoreAllocator *allocator, char result[PATH_CAPACITY]);
