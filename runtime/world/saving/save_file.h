// The envelope of a save: a signature, a version and a kind, and then the sections, deflated and
// with a checksum.
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef enum SaveKind { SAVE_OF_WORLD, SAVE_OF_ACTOR } SaveKind;

/// Replaces the contents of `file`. False if memory ran out.
bool save_file_pack(SaveKind kind, const void *sections, size_t size, Text *file, Error *error);
/// Returns the sections, which the caller frees; or null unless the file is whole and of that kind.
void *save_file_unpack(const GoreAllocator *allocator, SaveKind kind, const void *file,
                       size_t file_size, size_t *size, Error *error);
