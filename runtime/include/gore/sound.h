/// See gore.h.
#ifndef GORE_SOUND_H
#define GORE_SOUND_H

#include <gore/ids.h>

#endif
