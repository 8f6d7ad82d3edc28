// Draws the edges of a unit cube. Core OpenGL has no lines wider than a pixel.
in vec3 from_centre;

out vec4 colour;

const float WIDTH_PIXELS = 2.0;

void main() {
    vec3 near_side = step(0.5 - abs(from_centre), WIDTH_PIXELS * fwidth(from_centre) + 1e-4);
    if (near_side.x + near_side.y + near_side.z < 1.5) discard;
    colour = vec4(0.0, 0.0, 0.0, 0.65);
}
