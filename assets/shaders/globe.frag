#include "planet_air.glsl"

uniform sampler2DArray colours, leanings;
// The direction of the landing spot, or zero.
uniform vec3 mark;

in vec3 position, texel;

out vec4 colour;

// Slopes are shaded as if they were this much steeper.
const float RELIEF = 1.3;

void main() {
    vec4 paint = texture(colours, texel).bgra;
    vec3 leaning = (texture(leanings, texel).bgr * 255.0 - 128.0) / 127.0;
    vec3 upright = normalize(position), to_eye = normalize(eye - position);
    vec3 normal = normalize(upright + RELIEF * leaning);
    float day = smoothstep(-0.12, 0.16, dot(upright, sun));
    float sunlit = sqrt(max(dot(normal, sun), 0.0)) * day;
    vec3 lit = paint.rgb * (vec3(0.06, 0.07, 0.11) + vec3(1.06, 1.02, 0.94) * sunlit);
    float glint = pow(max(dot(upright, normalize(sun + to_eye)), 0.0), 90.0);
    lit += 0.36 * glint * paint.a * air.a * vec3(1.0, 0.95, 0.8);
    float grazing = 1.0 - max(dot(upright, to_eye), 0.0);
    float under_air = air.a * max(1.0 - 12.0 * (length(position) / radius - 1.0), 0.25);
    lit = mix(lit, 1.15 * airlight(upright), under_air * (0.04 + 0.8 * grazing * grazing * grazing));

    // A ring that keeps its size on the screen.
    float off = distance(upright, mark) * radius / distance(eye, position) * 200.0;
    float ring = abs(off - 1.3);
    lit = mix(lit * mix(0.3, 1.0, smoothstep(0.3, 0.5, ring)), vec3(1.0, 0.36, 0.2), smoothstep(0.3, 0.18, ring));
    colour = vec4(lit, 1.0);
}
