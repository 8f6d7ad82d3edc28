uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec3 sun;
// The axis that the sky turns around.
uniform vec3 pole;

in vec4 p3d_Vertex;

// Where the point lies, in radii of the disc. Then how high it is in the sky.
out vec3 at;

const float RADIUS = 0.06, CORONA = 3.2;

void main() {
    vec2 across = 2.0 * CORONA * p3d_Vertex.xy;
#ifdef MOON
    vec3 middle = -sun;
#else
    vec3 middle = sun;
#endif
    vec3 direction = middle + RADIUS * (across.x * pole + across.y * cross(sun, pole));
    at = vec3(across, direction.y);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(direction, 0.0);
    gl_Position.z = BEHIND_ALL * gl_Position.w;
}
