// Places on a body to which a model can be attached, in body space.
#pragma once

#include "assets/enemy_type.h"
#include "assets/prop_model.h"

/// Where an attached model is: scaled, then placed by `frame`, and then moved by `bone`.
typedef struct Socket {
    int bone;
    Rigid frame;
    float scale;
} Socket;

/// The main bone of the heaviest part that answers to `name`, or else the bone of that name.
bool enemy_type_find_bone(const EnemyType *type, const char *name, int *bone, Error *error);
/// The heaviest part that answers to `name`, or NO_PART.
int anatomy_heaviest_part(const Anatomy *anatomy, const char *name);

/// With `hand`, "left" or "right": in that fist, with +Z where it points and +Y towards the thumb.
/// Otherwise at the joint of `bone`, with the body's axes. A unit of the model is a metre.
bool socket_find(const EnemyType *type, const char *bone, const char *hand, Socket *socket,
                 Error *error);
/// Where a mesh lies if its file has the space of the character's own. It follows `model->bone`.
Socket socket_in_model_space(const Anatomy *anatomy, const PropModel *model);
/// Moves it by `offset`, in metres along its axes; then turns and scales it.
void socket_adjust(Socket *socket, const EnemyType *type, Rigid offset, float scale);
/// From the attached model's space to body space.
Mat4 socket_matrix(const Socket *socket);

/// The bone of a rigid mesh that can be knocked off, as it holds nothing else; or -1.
int section_own_bone(const Anatomy *anatomy, const Section *section);
/// The hull of flesh that is nearest to a point in body space, and how far that is. With `part`,
/// only that part's count. Null if there is none.
const FleshHull *flesh_nearest_hull(const Flesh *flesh, int part, Vec3 point, float *distance);
