/// See gore.h.
#ifndef GORE_BULLETCAM_H
#define GORE_BULLETCAM_H

#include <gore/ids.h>

#endif
