#include "effects/envelope.h"

#include "base/math.h"
#include "effects/particles/particle_styles.h"

Envelope envelope_start(double now, float seconds, GoreCurve strength) {
    return (Envelope){now, seconds, strength, .fade_start = now, .fade_from = 1, .fade_to = 1};
}

static float faded(const Envelope *envelope, double now) {
    float passed = (float)(now - envelope->fade_start);
    // A frame shows a moment before the latest tick, and must still see a change that took no time.
    float share = envelope->fade_seconds > 0 ? glm_clamp_zo(passed / envelope->fade_seconds) : 1;
    return glm_lerp(envelope->fade_from, envelope->fade_to, share);
}

float envelope_level(const Envelope *envelope, double now) {
    float share = (float)(now - envelope->born) / envelope->seconds;
    return curve_at(&envelope->strength, share) * faded(envelope, now);
}

bool envelope_is_over(const Envelope *envelope, double now) {
    return now - envelope->born >= envelope->seconds ||
           (envelope->ends_with_fade && now - envelope->fade_start >= envelope->fade_seconds);
}

void envelope_fade(Envelope *envelope, double now, float share, float seconds) {
    if (envelope->ends_with_fade) return;
    envelope->fade_from = faded(envelope, now);
    envelope->fade_to = share;
    envelope->fade_start = now;
    envelope->fade_seconds = seconds;
}

void envelope_fade_out(Envelope *envelope, double now, float seconds) {
    if (envelope->ends_with_fade && envelope->fade_start + envelope->fade_seconds <= now + seconds)
        return;
    envelope->ends_with_fade = false;
    envelope_fade(envelope, now, 0, seconds);
    envelope->ends_with_fade = true;
}
