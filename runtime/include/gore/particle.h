/// See gore.h.
#ifndef GORE_PARTICLE_H
#define GORE_PARTICLE_H

#include <gore/ids.h>

#endif
