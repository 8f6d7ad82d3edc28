#include "atmosphere.glsl"
#include "stars.glsl"

// The colours of the sun, the moon and the stars. Black hides them.
uniform vec3 sun_disc;
uniform vec3 moon_disc;
uniform vec3 starlight;
// The axis that the sky turns around.
uniform vec3 pole;

in vec3 ray;

out vec4 colour;

const float DISC_RADIUS = 0.06;

void main() {
    vec3 direction = normalize(ray);
    // In axes that turn with the sky: z toward the sun.
    vec3 turned = direction * mat3(pole, cross(sun, pole), sun);
    float off_centre = max(abs(turned.x), abs(turned.y)) / DISC_RADIUS;
    float disc = clamp((1.0 - off_centre) * 24.0, 0.0, 1.0);
    float corona = max(1.0 - length(turned.xy) / (3.2 * DISC_RADIUS), 0.0);
    vec3 bodies = sun_disc * (disc + 0.5 * corona * corona);
    if (turned.z < 0.0) bodies = moon_disc * (disc + 0.25 * corona * corona);
    if (starlight.b > 0.0) {
        float crater = scramble(vec3(floor(turned.xy / DISC_RADIUS * 4.0), 7.0));
        if (turned.z < 0.0) bodies *= 1.0 - 0.3 * disc * crater * crater;
        bodies += starlight * star(turned, 300.0, 0.004) * (1.0 - disc) * min(3.0 * direction.y, 1.0);
    }
    colour = vec4(sky_colour(direction) + bodies * clamp(direction.y * 16.0 + 0.1, 0.0, 1.0), 1.0);
}
