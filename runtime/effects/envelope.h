// How strong a light, beam, decal or sound is over game time, and when it ends.
#pragma once

#include <gore/particle.h>

#define LONGEST_FADE_SECONDS 1e6f

typedef struct Envelope {
    double born;
    float seconds; ///< Or INFINITY.
    GoreCurve strength;
    double fade_start;
    float fade_seconds, fade_from, fade_to;
    bool ends_with_fade;
} Envelope;

Envelope envelope_start(double now, float seconds, GoreCurve strength);
float envelope_level(const Envelope *envelope, double now);
bool envelope_is_over(const Envelope *envelope, double now);
/// Starts a straight line to `share`. It does nothing to one that is fading out.
void envelope_fade(Envelope *envelope, double now, float share, float seconds);
/// Fades to nothing, and then ends. One that is ending already can only be hurried.
void envelope_fade_out(Envelope *envelope, double now, float seconds);
