#include "lighting.glsl"
#include "terrain.glsl"
#include "water.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
// The mipmap level at which a texture is two pixels wide.
uniform vec3 two_by_two;
#ifdef LOOSE
uniform mat4 p3d_ModelMatrix;
#else
// The mesh's corner (x, z), and between them its width in chunks.
uniform vec3 place;
#endif

in uvec3 packed_vertex;

#ifdef FAR
out vec4 finished;
#else
out vec4 texel, light, mist;
#endif
#if defined(SEE_THROUGH) && !defined(FAR)
out vec4 ray;
#endif

const float CORNER_SHADE = 0.45;
const float OVERLAP = 4e-5;
const uint UP = 2u;
const vec3 DEEP_WATER = vec3(0.02, 0.12, 0.3);

void main() {
    vec3 position = vec3(X, Y, Z) / SUBSTEPS;
    vec2 uv = (TURNED == 1u ? vec2(V, U) : vec2(U, V)) / SUBSTEPS;
    float sky = float(SKY) / 15.0, lamp = float(LAMP) / 15.0;
#ifdef HELD
    sky = at_eye.x;
    lamp = at_eye.y;
#endif
#ifdef LOOSE
    vec3 away = (p3d_ModelMatrix * vec4(position, 1.0)).xyz - eye;
#else
    position.xz = position.xz * place.y + place.xz;
    vec3 away = position - eye;
#endif
#if !defined(FAR) && !defined(LOOSE)
    // Waves that fit the distance by which the origin jumps.
    float gust = sin(TAU * (CLOCK * 0.35 + dot(position, vec3(2.0, 1.0, 1.0) / 16.0)));
    position.xz += float(SWAYS) * vec2(0.07, 0.04) * gust * (1.0 + 0.3 * gust);
    uv += float(FLUID) * CLOCK * (FACE == UP ? vec2(0.04, 0.025) : vec2(0.0, GLOWS == 1u ? 0.2 : 1.2));
#endif
#ifndef SEE_THROUGH
    // Quads overlap by a sliver, or the sky would sparkle where small ones meet a merged one.
    vec2 outward = sign(vec2(U, V) - 0.5) * (OVERLAP * length(away));
    position += outward.x * RIGHTS[FACE] + outward.y * UPS[FACE];
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
#ifdef TILE
    gl_Position.z = gl_Position.w - 2.0 * TILE_NEAR;
#endif
#if defined(HELD)
    gl_Position.z = 0.01 * gl_Position.z - 0.99 * gl_Position.w;  // so that no wall cuts into it
#elif defined(GHOST) && !defined(SEE_THROUGH)
    gl_Position.z -= 4e-5;  // in front of land that lies in the same plane
#elif defined(SEE_THROUGH)
    gl_Position.z += 2e-5;  // behind leaves and doors that lie in the same plane
    // Only water is seen from inside. This puts the back of glass out of view.
    if (FLUID == 0u && dot(cross(RIGHTS[FACE], UPS[FACE]), away) > 0.0) gl_Position = vec4(2, 2, 2, 1);
#endif

    float detail = clamp(1.5 - 1.5 * length(away) / DETAIL_DISTANCE, 0.0, 1.0);
    float nook = (1.0 - float(OPENNESS) / 3.0) * detail * float(1u - PLANT);
    vec3 lit = mix(light_on(FACE, sky, lamp) * (1.0 - CORNER_SHADE * nook), vec3(1.0), float(GLOWS));
    vec4 fogged = fog_toward(away, max(min(2.0 * sky, 1.0), float(WET)));
    // Daylight that has come down through water has lost its red, and scatters as blue.
    float depth = float(WET) * (1.0 - sky) * (1.0 - lamp);
    lit *= 1.0 - depth * vec3(0.9, 0.3, 0.0);
    fogged.rgb += depth * (1.2 - 0.75 * depth) * (1.0 - fogged.a) * DEEP_WATER * skylight[UP].b * 2.0;
#ifdef GHOST
    // Pale and pulsing, and bright enough to see by night.
    lit = mix(lit, vec3(FACE_SHARE[FACE]), 0.6);
    fogged = vec4(0.45, 0.85, 1.0, 1.0) * (0.24 + 0.08 * sin(TAU * CLOCK * 0.8));
#endif
    // A plant thins out to nothing before it is left out.
    float gone = length(away) / (DETAIL_DISTANCE * (OPENNESS == 0u ? THICKET_SHARE : 1.0));
    float cutout = float(CUTOUT) + float(PLANT) * clamp(4.5 * gone - 3.4, 0.0, 1.1);
    vec3 tint = vec3(RED, GREEN, BLUE) / 63.0;
    Surface surface = Surface(
        vec4(uv, with_cutout(LAYER, cutout), tint.r),
        vec4(lit * (1.0 - fogged.a), tint.g),
        vec4(fogged.rgb, tint.b)
    );
#ifdef SEE_THROUGH
    vec4 sight = vec4(away, FLUID == 0u ? -2.0 : FACE != UP ? -1.0 : sky * sky * (1.0 - fogged.a));
#endif
#ifdef FAR
    // One colour, from the upper half of its texture, so that a grassy slope stays green.
    vec4 paint = texelFetch(blocks, ivec3(0, 1, LAYER), int(two_by_two.x));
#ifdef SEE_THROUGH
    vec3 bounce;
    finished = see_through(surface, paint, sight, vec2(0.0), bounce);
#else
    finished = vec4(painted(surface, paint), 1.0);
#endif
#else
    texel = surface.texel;
    light = surface.light;
    mist = surface.mist;
#ifdef SEE_THROUGH
    ray = sight;
#endif
#endif
}
