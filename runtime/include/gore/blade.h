/// See gore.h.
#ifndef GORE_BLADE_H
#define GORE_BLADE_H

#include <gore/ids.h>

#endif
