/// The bullet-cam: its odds, its camera checks, and what it adds to a frame.
///
/// `gore_world_shoot` starts one when the scripts' rules agree. While it plays, `gore_world_camera`
/// is its camera and `gore_world_player_has_control` is false.
#ifndef GORE_BULLETCAM_H
#define GORE_BULLETCAM_H

#include <gore/combat.h>
#include <gore/draw_list.h>
#include <gore/event.h>

/// What a shot would do. This struct may gain fields.
typedef struct GoreShotOdds {
    const GoreHit *hit; ///< Its first kill; or else its first hit; or null.
    uint32_t kills;
    float chance; ///< That the rules allow a bullet-cam, from 0 to 1.
    /// The rule that counts most against it, and why. Both are empty if none does.
    const char *rule, *reason;
} GoreShotOdds;

/// Predicts a shot and puts it to the rules, with no side effects. The answer is valid until the
/// next call that takes this world.
GORE_API GoreResult gore_world_explain_shot(GoreWorld *world, const GoreShotDef *def,
                                            const GoreShotOdds **odds);
/// Ends the bullet-cam, if one is playing. Its bullet lands at once.
GORE_API GoreResult gore_world_skip_bulletcam(GoreWorld *world);

/// A camera to be checked, and what it is meant to show.
typedef struct GoreCameraCheckDef {
    uint32_t size;
    GoreVec3 position, target;
    float field_of_view; ///< Vertical.
    float aspect;        ///< Width over height.
    float clearance;     ///< The room that it needs round it.
    /// The subject is the sphere at `subject`; or else `actor`; or else the sphere at `target`.
    bool has_subject, has_from;
    GoreVec3 subject;
    float radius;
    GoreActorId actor; ///< It never hides the subject.
    GoreVec3 from;     ///< Where the camera has come from, in a straight line.
} GoreCameraCheckDef;

/// This struct may gain fields.
typedef struct GoreCameraCheck {
    bool has_room, path_clear;
    bool in_sight;         ///< Nothing hides the subject's middle.
    float visible, framed; ///< The shares of the subject that nothing hides, and that are in frame.
    const char *problem;   ///< Null if the view can be used.
} GoreCameraCheck;

GORE_DEFAULTS(GoreCameraCheckDef, gore_camera_check_def);
/// The answer is valid until the next call of this function.
GORE_API GoreResult gore_world_check_camera(GoreWorld *world, const GoreCameraCheckDef *def,
                                            const GoreCameraCheck **check);

/// A window into a body. Its items are drawn over the frame's own. This struct may gain fields.
typedef struct GoreXray {
    float strength; ///< From 0 to 1.
    GoreVec3 center;
    float radius;
    float size;                          ///< Of the body, against a man's.
    GoreVec3 entry;                      ///< Where the bullet goes in.
    float length;                        ///< Of its way through.
    float depth;                         ///< How far beyond the entry it is now; negative before.
    const GoreDrawItem *bullet;          ///< Or null.
    const GoreDrawItem *const *skins;    ///< To be made translucent.
    const GoreDrawItem *const *contents; ///< Bones and organs.
    uint32_t skin_count, content_count;
    bool has_colors; ///< Without them, it is blue with ivory bones.
    float body_color[3], rim_color[3], bone_color[3]; ///< Linear RGB.
} GoreXray;

/// Effects on the whole picture. A host may ignore any of them. This struct may gain fields.
typedef struct GoreCinematic {
    float vignette;             ///< From 0 to 1.
    float saturation, contrast; ///< 1 changes nothing.
    float tint[3];              ///< Multiplies the picture.
    float blur;                 ///< From 0 to 1: of what lies beyond `focus_distance`.
    float focus_distance;
    bool scope; ///< The picture is seen through a rifle's scope.
    GoreVec3 bullet, bullet_direction;
    float wake, wake_length; ///< How strongly, and how far, the air ripples behind the bullet.
    const GoreXray *xray;    ///< Or null.
} GoreCinematic;

#endif
