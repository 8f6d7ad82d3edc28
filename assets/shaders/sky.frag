#include "atmosphere.glsl"

// The colours of the sun, the moon and the stars. Black hides them.
uniform vec3 sun_disc;
uniform vec3 moon_disc;
uniform vec3 starlight;
// The axis that the sky turns around.
uniform vec3 pole;

in vec3 ray;

out vec4 colour;

const float DISC_RADIUS = 0.06;

float scramble(vec3 cell) {
    uvec3 whole = uvec3(ivec3(cell) + 4096);
    uint bits = whole.x * 1597334677u ^ whole.y * 3812015801u ^ whole.z * 2798796415u;
    bits = (bits ^ bits >> 15u) * 2246822519u;
    return float(bits >> 8u) / 16777216.0;
}

// Each is a small square on a cube around the viewer.
float star(vec3 turned) {
    vec3 size = abs(turned);
    vec3 cell = floor(turned / max(size.x, max(size.y, size.z)) * 300.0 + 0.5);
    float brightness = max(scramble(cell) - 0.996, 0.0) * 250.0;
    return brightness * brightness;
}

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
        bodies += starlight * star(turned) * (1.0 - disc) * min(3.0 * direction.y, 1.0);
    }
    colour = vec4(sky_colour(direction) + bodies * clamp(direction.y * 16.0 + 0.1, 0.0, 1.0), 1.0);
}
