#include "backdrop.glsl"
