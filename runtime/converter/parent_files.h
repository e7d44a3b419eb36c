// Assimp's file access, served by the library that started the converter.
#pragma once

#include "model/assimp/converter_protocol.h"

#include <assimp/cfileio.h>
#include <stdio.h>

typedef struct CachedFile CachedFile;

typedef struct Parent {
    Transfer sender; ///< First, so that its function can find the rest.
    FILE *input, *output;
    CachedFile *files; ///< Assimp opens a file several times, and each is fetched once.
} Parent;

bool parent_connect(Parent *parent);
/// A size and as many bytes, followed by a zero byte. Null if the parent has gone.
char *parent_receive_bytes(Parent *parent, size_t *size);
/// A message and its text, which is cut short if it is very long.
bool parent_send_text(Parent *parent, ConverterMessage message, const char *text);
struct aiFileIO parent_file_access(Parent *parent);
