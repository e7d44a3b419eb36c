/// See gore.h.
#ifndef GORE_GLORY_H
#define GORE_GLORY_H

#include <gore/ids.h>

#endif
