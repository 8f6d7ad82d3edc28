uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;

out vec3 from_centre;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    from_centre = p3d_Vertex.xyz;
}
