#include "star.glsl"

uniform vec3 sun;
uniform vec3 starlight;
// The axis that the sky turns around.
uniform vec3 pole;

in vec3 ray;

out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    float brightness = star(direction * mat3(pole, cross(sun, pole), sun), 300.0, 0.004);
    colour = vec4(starlight * brightness * clamp(3.0 * direction.y, 0.0, 1.0), 0.0);
}
