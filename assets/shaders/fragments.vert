#include "lighting.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
// When the block broke, its texture's layer, and the height at which fragments land.
uniform vec3 burst;
// Its tint, and the daylight and lamplight on it.
uniform vec3 tint;
uniform vec3 at_burst;

// Where in the block the fragment starts, and a random number.
in vec4 p3d_Vertex;
in vec2 corner;

out vec3 texel, light;

const float GRAVITY = 16.0;

void main() {
    float age = mod(CLOCK - burst.x, CLOCK_PERIOD), luck = p3d_Vertex.w;
    vec3 speed = (p3d_Vertex.xyz - 0.5) * 3.2 + vec3(0.0, 1.6 + luck, 0.0);
    vec3 position = p3d_Vertex.xyz + speed * age * vec3(1.0 - 0.5 * age, 1.0, 1.0 - 0.5 * age);
    float size = (0.09 + 0.08 * luck) * clamp(5.0 * (LIFE_SECONDS * (0.6 + 0.4 * luck) - age), 0.0, 1.0);
    position.y = max(position.y - 0.5 * GRAVITY * age * age, burst.z + 0.5 * size);
    position += mat3(p3d_ViewMatrixInverse) * vec3(corner - 0.5, 0.0) * size;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
    texel = vec3((floor(p3d_Vertex.xy * 12.0) + 4.0 * corner) / 16.0, burst.y);
    light = tint * light_on(2u, at_burst.x, at_burst.y) * (0.65 + 0.25 * luck);
}
