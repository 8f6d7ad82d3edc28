#include "atmosphere.glsl"

// The light that reaches each of the six faces from the whole sky, and from the sun.
uniform vec3 skylight[6];
uniform vec3 sunlight[6];
// The daylight and the lamplight at the eye, from 0 to 1.
uniform vec3 at_eye;

// A lamp has no direction, so this is all that tells a block's faces apart underground.
const float FACE_SHARE[6] = float[6](0.8, 0.8, 1.0, 0.68, 0.9, 0.9);

vec3 light_on(uint face, float sky, float lamp) {
    float open = sky * sky * sky;
    // Seen from the open, the deepest shade is never black: light bounces into it.
    float bounce = 0.24 * at_eye.x * at_eye.x * (1.0 - sky);
    vec3 day = skylight[face] * (sky * (0.7 + 0.3 * sky) + bounce) + sunlight[face] * open * open;
    // It reddens as it fades.
    vec3 warm = lamp * (0.5 + 0.5 * lamp) * (vec3(1.36, 0.74, 0.32) + lamp * vec3(0.0, 0.4, 0.48));
    vec3 indoors = FACE_SHARE[face] * (warm + LEAST_LIGHT * vec3(0.9, 1.0, 1.25) * (1.0 - lamp));
    return day + indoors * max(1.0 - 1.1 * day.g, 0.0);
}
