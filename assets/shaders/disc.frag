#include "star.glsl"

// Black hides them.
uniform vec3 sun_disc, moon_disc, starlight;

in vec3 at;

out vec4 colour;

void main() {
    float disc = clamp((1.0 - max(abs(at.x), abs(at.y))) * 24.0, 0.0, 1.0);
    float corona = max(1.0 - length(at.xy) / 3.2, 0.0);
#ifdef MOON
    float crater = scramble(vec3(floor(at.xy * 4.0), 7.0));
    vec3 light = moon_disc * (disc * (1.0 - 0.3 * crater * crater) + 0.25 * corona * corona);
    // It hides the stars behind it.
    colour = vec4(light, disc * starlight.b);
#else
    colour = vec4(sun_disc * (disc + 0.5 * corona * corona), 0.0);
#endif
    colour *= clamp(at.z * 16.0 + 0.1, 0.0, 1.0);
}
