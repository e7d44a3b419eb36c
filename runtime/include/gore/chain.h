/// See gore.h.
#ifndef GORE_CHAIN_H
#define GORE_CHAIN_H

#include <gore/ids.h>

#endif
