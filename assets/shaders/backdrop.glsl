uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_ProjectionMatrixInverse;

in vec4 p3d_Vertex;

out vec3 ray;

void main() {
    // The unit quad, stretched over the screen behind everything else.
    gl_Position = vec4(2.0 * p3d_Vertex.xy, BEHIND_ALL, 1.0);
    vec4 near = p3d_ProjectionMatrixInverse * vec4(gl_Position.xy, -1.0, 1.0);
    ray = mat3(p3d_ViewMatrixInverse) * (near.xyz / near.w);
}
