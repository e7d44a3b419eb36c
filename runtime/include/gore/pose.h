/// See gore.h.
#ifndef GORE_POSE_H
#define GORE_POSE_H

#include <gore/ids.h>

#endif
