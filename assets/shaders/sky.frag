#include "clouds.frag"
