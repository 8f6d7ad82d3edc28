#include "planet_air.glsl"
#include "star.glsl"

in vec3 ray;

out vec4 colour;

// As a share of the radius.
const float AIR_HEIGHT = 0.085;

void main() {
    vec3 direction = normalize(ray);
    vec3 nearest = eye - direction * dot(eye, direction);
    float thin = clamp(1.0 - (length(nearest) / radius - 1.0) / AIR_HEIGHT, 0.0, 1.0);
    vec3 halo = airlight(normalize(nearest)) * air.a * thin * thin * thin;
    colour = vec4(vec3(0.008, 0.01, 0.024) + 0.8 * star(direction, 900.0, 0.0012) + halo, 1.0);
}
