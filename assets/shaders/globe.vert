uniform mat4 p3d_ModelViewProjectionMatrix;

in vec3 p3d_Vertex;
// Where the point lies in the textures.
in vec3 at;

out vec3 position, texel;

void main() {
    position = p3d_Vertex;
    texel = at;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex, 1.0);
}
