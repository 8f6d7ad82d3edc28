#include "lighting.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
// Where the eye is over the repeating pattern (x, z), and how strongly the clouds show.
uniform vec3 drift;
// The side of that pattern.
uniform float period;

// A corner, measured from the middle of its cell, and then the number of its face.
in vec4 p3d_Vertex;
in vec2 cell;

out vec4 shade;

void main() {
    // Each cell goes to the repeat that is nearest to the eye.
    vec2 middle = mod(cell - drift.xy, period) - 0.5 * period;
    vec3 away = p3d_Vertex.xyz + vec3(middle.x, -eye.y, middle.y);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(away + eye, 1.0);
    if (eye.y < LOW_EYE) gl_Position.z = gl_Position.w - 2.0 * TILE_NEAR;
    uint face = uint(p3d_Vertex.w);
    vec3 sky = sky_colour(normalize(away));
    vec3 lit = 0.45 * skylight[face] + skylight[2].r * 0.74 + 0.4 * (sunlight[face] + sunlight[2]) + glow * vec3(0.62, 0.5, 0.1);
    float far = min(length(away.xz) / (0.47 * period), 1.0);
    shade = vec4(mix(min(lit, 1.0), sky, 0.1 + 0.3 * far), 0.9 * drift.z * (1.0 - far * far));
}
