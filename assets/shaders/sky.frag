#include "atmosphere.glsl"

// The colours of the sun's and the moon's squares. Black hides them.
uniform vec3 sun_disc;
uniform vec3 moon_disc;

in vec3 ray;

out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    vec3 sideways = normalize(cross(sun, vec3(0.0, 0.0, 1.0)));
    float off_centre = max(abs(dot(direction, sideways)), abs(dot(direction, cross(sun, sideways))));
    float disc = clamp((0.055 - off_centre) * 400.0, 0.0, 1.0) * clamp(direction.y * 12.0, 0.0, 1.0);
    vec3 body = dot(direction, sun) > 0.0 ? sun_disc : moon_disc;
    colour = vec4(sky_colour(direction) + body * disc, 1.0);
}
