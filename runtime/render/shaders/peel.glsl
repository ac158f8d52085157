// Keeps a pass to the translucent pixels between two depths.

uniform sampler2D nearerLayer, thisLayer;
// layer.x is 0 if there is no nearer layer, and layer.y if this one has all the rest.
uniform vec4 layer;

float depth() { return lens.z * gl_FragCoord.w; }

// Surfaces in one plane are one layer, whatever the rounding.
float behind(sampler2D depths) { return texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r * 0.99999; }

bool inOtherLayer() {
#if !defined(PEELED)
	return false;
#elif defined(DEPTH_ONLY)
	return depth() >= behind(nearerLayer);
#else
	return layer.x > 0.0 && depth() >= behind(nearerLayer) || depth() < behind(thisLayer) * layer.y;
#endif
}
