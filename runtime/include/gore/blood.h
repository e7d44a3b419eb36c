/// See gore.h.
#ifndef GORE_BLOOD_H
#define GORE_BLOOD_H

#include <gore/ids.h>

#endif
