#include "terrain.glsl"

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelViewProjectionMatrix;
// The light that reaches each of the six faces from the whole sky, and from the sun.
uniform vec3 skylight[6];
uniform vec3 sunlight[6];

in uvec3 packed_vertex;

#ifdef FAR
out vec3 finished;
#else
out vec4 texel, light, mist;
#endif
#ifdef WATER
out vec3 ray;
#endif

const float CORNER_SHADE = 0.42;
// Far away a face is one colour. It comes from the upper half of its texture, at the mipmap level
// where that is two pixels, so that a grassy slope stays green.
const int TWO_BY_TWO = 3;

void main() {
    vec4 position = vec4(vec3(X, Y, Z) / SUBSTEPS, 1.0);
    gl_Position = p3d_ModelViewProjectionMatrix * position;
    vec3 away = position.xyz + p3d_ModelMatrix[3].xyz - eye;
    vec4 fogged = fog_toward(away);

    float sky = float(SKY) / 15.0;
    float detail = clamp(1.5 - 1.5 * length(away.xz) / DETAIL_DISTANCE, 0.0, 1.0);
    float nook = (1.0 - float(OPENNESS) / 3.0) * detail;
    vec3 lit = skylight[FACE] * (0.76 + 0.24 * sky) + sunlight[FACE] * sky * sky * sky;
    lit = mix(lit * (1.0 - CORNER_SHADE * nook), vec3(1.0), float(GLOWS)) * (1.0 - fogged.a);
    // A plant thins out to nothing before its chunk loses its detail.
    float cutout = float(CUTOUT) + float(PLANT) * max(0.0, 1.1 - 3.0 * detail);
    Surface surface = Surface(
        vec4(vec2(U, V) / SUBSTEPS, LAYER, cutout),
        vec4(lit * vec3(RED, GREEN, BLUE) / 127.0, lit.g),
        vec4(fogged.rgb * fogged.a, fogged.a)
    );
#ifdef FAR
    finished = painted(surface, texelFetch(blocks, ivec3(0, 1, LAYER), TWO_BY_TWO));
#else
    texel = surface.texel;
    light = surface.light;
    mist = surface.mist;
#endif
#ifdef WATER
    ray = away;
#endif
}
