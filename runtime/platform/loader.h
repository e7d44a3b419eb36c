// What the system's loader knows of the running program.
#pragma once

#include "base/allocator.h"
#include "platform/disk.h"

/// What ends the file name of a program.
extern const char program_extension[];

bool loader_program_path(char result[PATH_CAPACITY]);
/// The library or program that holds this code.
bool loader_module_path(char result[PATH_CAPACITY]);

/// Gives `visit` the other folders that Gore may be installed near, until it returns true.
bool loader_find_folder(const GoreAllocator *allocator,
                        bool (*visit)(void *visitor, const char *folder), void *visitor);

/// Whether `program` belongs to the administrator, to the user, or to the owner of `known`.
bool loader_trusts(const char *program, const char *known);
