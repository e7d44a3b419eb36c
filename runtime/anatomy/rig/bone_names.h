// What the name of a bone or a mesh suggests. Names only vote: shape decides where they are silent.
#pragma once

#include "anatomy/anatomy.h"

typedef enum NameTag {
    TAG_NONE,
    TAG_PROP,  ///< A weapon, or a socket for one.
    TAG_DRAPE, ///< Hair or a cape: it hangs outside the body.
    TAG_CLOTH, ///< Loose clothing. A mesh so named may be all there is of the body beneath.
    TAG_NECK,
    TAG_HEAD,
    TAG_TAIL,
    TAG_WING,
    TAG_CLAVICLE,
    TAG_UPPER_ARM,
    TAG_FOREARM,
    TAG_HAND,
    TAG_ARM, ///< Somewhere on an arm.
    TAG_THIGH,
    TAG_SHIN,
    TAG_FOOT,
    TAG_LEG, ///< Somewhere on a leg.
} NameTag;

typedef struct NameHint {
    NameTag tag;
    Side side; ///< SIDE_CENTER if the name does not say.
} NameHint;

NameHint name_hint(const char *name);
