uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelViewProjectionMatrix;
// The light that reaches each of the six faces from the whole sky, and from the sun.
uniform vec3 skylight[6];
uniform vec3 sunlight[6];

in uvec3 packed_vertex;

out vec3 texel;
out vec3 light;
out vec3 tint;
out vec4 mist;
flat out float cutout;
#ifdef WATER
out vec3 away;
#endif

void main() {
    vec4 position = vec4(vec3(X, Y, Z) / SUBSTEPS, 1.0);
    gl_Position = p3d_ModelViewProjectionMatrix * position;
#ifndef WATER
    vec3 away;
#endif
    away = position.xyz + p3d_ModelMatrix[3].xyz - eye;
    mist = fog_toward(away);

    float sky = float(SKY) / 15.0;
    float nook = 1.0 - float(OPENNESS) / 3.0;
    light = skylight[FACE] * (0.62 + 0.38 * sky) + sunlight[FACE] * sky * sky * sky;
    light *= (1.0 - 0.46 * nook) * (1.0 - mist.a);
    mist.rgb *= mist.a;

    texel = vec3(vec2(U, V) / SUBSTEPS, LAYER);
    tint = vec3(RED, GREEN, BLUE) / 127.0;
    cutout = float(CUTOUT);
}
