#include "atmosphere.glsl"

uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_ProjectionMatrixInverse;

in vec4 p3d_Vertex;

out vec4 shade;

void main() {
    gl_Position = vec4(2.0 * p3d_Vertex.xy, 1.0, 1.0);
    vec4 near = p3d_ProjectionMatrixInverse * vec4(gl_Position.xy, -1.0, 1.0);
    shade = vec4(sky_colour(normalize(mat3(p3d_ViewMatrixInverse) * near.xyz)), 1.0);
    gl_Position.z = BEHIND_ALL;
}
