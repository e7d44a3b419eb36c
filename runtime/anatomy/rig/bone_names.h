// What the name of a bone or a mesh suggests. A single name only votes; see known_bones.h for
// whole sets of names, which decide.
#pragma once

#include "anatomy/anatomy.h"

typedef enum NameTag {
    TAG_NONE,
    TAG_PROP,  ///< A weapon, or a socket for one.
    TAG_DRAPE, ///< Hair or a cape: it hangs outside the body.
    TAG_CLOTH, ///< Loose clothing. A mesh so named may be all there is of the body beneath.
    TAG_CREST, ///< An antenna, a horn or a hat: it tops a body, but is no head.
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
    Side side;  ///< SIDE_CENTER if the name does not say.
    int end;    ///< 1 if it says front, -1 if it says back, and otherwise 0.
    bool face;  ///< An eye, a jaw, a nose or the like.
    bool trunk; ///< The hips, spine, chest or the like, on neither side.
} NameHint;

NameHint name_hint(const char *name);

/// Whether the name has any of the words in `list`, which has spaces between them.
bool name_has_word(const char *name, const char *list);

enum { NAME_MAX_LETTERS = 96 };

/// A name less its namespace, side, digits and punctuation, in lower case: "mixamorig:LeftUpLeg" is
/// "upleg", and "DEF-thigh.L.001" is "defthigh".
typedef struct NameStem {
    char letters[NAME_MAX_LETTERS + 1];
    Side side;
} NameStem;

NameStem name_stem(const char *name);
