// Shared by the sky and by the fog, so that far terrain fades into exactly what lies behind it.
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 glow;
uniform vec3 sun;
uniform vec3 eye;
// Where the fog begins and where it is opaque, and how much haze there is before it.
uniform vec3 fog;
// Seconds, which start again at CLOCK_PERIOD; how far meshes are detailed; the light in a cave.
uniform vec3 view;
#define CLOCK view.x
#define DETAIL_DISTANCE view.y
#define LEAST_LIGHT view.z

const float TAU = 6.2831853;
// However far one can see, the haze has its given strength at this distance.
const float HAZE_DISTANCE = 1500.0;

vec3 sky_colour(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float low2 = low * low;
    float toward_sun = 0.5 + 0.5 * dot(direction, sun);
    float wide = toward_sun * toward_sun;
    wide *= wide;
    float halo = wide * wide;
    halo *= halo;
    float below = 1.0 + min(direction.y, 0.0);
    float glowing = (0.7 * wide * low2 * low2 + 0.4 * halo * halo) * below * below * below;
    return mix(zenith, horizon, low2 * low2) + glow * glowing;
}

// The fog's colour times its strength, then its strength, in front of a point `away` from the eye.
// Haze is lit air, so there is none where no daylight reaches.
vec4 fog_toward(vec3 away, float daylit) {
    float whole = length(away);
    float haze = 2.0 * fog.z * whole / (whole + min(fog.y, HAZE_DISTANCE)) * daylit;
    float strength = mix(haze, 1.0, smoothstep(fog.x, fog.y, length(away.xz)));
    return vec4(sky_colour(away / whole), 1.0) * strength;
}
