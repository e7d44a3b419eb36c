#include "api/system_list.h"

#include "api/background_loading.h"
#include "features/blood/blood_state.h"
#include "features/bulletcam/broken_bones.h"
#include "features/bulletcam/bulletcam.h"
#include "features/chains/chain_fields.h"
#include "features/coats/coat_system.h"
#include "features/effects/effect_state.h"
#include "features/glory/glory.h"
#include "features/hero/hero.h"
#include "features/horde/horde_state.h"
#include "features/particles/particle_state.h"
#include "features/projectiles/projectiles.h"
#include "features/sound/sound_system.h"
#include "features/tears/tears.h"
#include "features/weapons/blade_system.h"
#include "features/weapons/held_weapon.h"

extern const System level_system, reload_system, log_system, batch_system;

// Gameplay comes first, so that the effects after it see what it has done in the same tick.
const System *const system_list[] = {
    &reload_system,
    &loading_system,
    &level_system,
    &horde_system,
    &chain_system,
    &tear_system,
    &glory_system,
    &hero_system,
    &projectile_system,
    &bulletcam_system,
    &broken_bones_system,
    &blade_system,
    &held_weapon_system,
    &flash_system,
    &particle_system,
    &blood_system,
    &effect_system,
    &sound_system,
    &coat_system,
    &log_system,
    &frame_system,
    &batch_system,
    NULL,
};

_Static_assert(COUNT_OF(system_list) - 1 <= MOST_SYSTEMS, "raise MOST_SYSTEMS");
