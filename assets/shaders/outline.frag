// Draws the edges of a unit cube. Core OpenGL has no lines wider than a pixel.
uniform vec3 ink;

in vec3 from_centre;

out vec4 colour;

const float WIDTH_PIXELS = 2.0;

void main() {
    vec3 near_side = step(0.5 - abs(from_centre), WIDTH_PIXELS * fwidth(from_centre) + 1e-4);
    bool is_edge = near_side.x + near_side.y + near_side.z > 1.5;
#if defined(HIDDEN)
    colour = vec4(ink, is_edge ? 0.4 : 0.0);
#elif defined(BOX)
    colour = vec4(ink, is_edge ? 1.0 : 0.08);
#else
    colour = vec4(0.0, 0.0, 0.0, is_edge ? 0.65 : 0.0);
#endif
    if (colour.a == 0.0) discard;
}
