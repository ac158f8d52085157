#include "decode.h"

#include <cstdio>
#include <cstring>
#include <exception>
#include <memory>

#include <draco/compression/decode.h>

struct geometry {
	std::unique_ptr<draco::PointCloud> points;
	// mesh is the same object, or null if it has no triangles.
	const draco::Mesh *mesh;
};

geometry *draco_decode(const char *data, size_t size, char *reason, size_t room) {
	try {
		draco::DecoderBuffer buffer;
		buffer.Init(data, size);
		auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
		if (decoded.ok()) {
			auto points = std::move(decoded).value();
			auto mesh = dynamic_cast<const draco::Mesh *>(points.get());
			return new geometry{std::move(points), mesh};
		}
		snprintf(reason, room, "%s", decoded.status().error_msg());
	} catch (const std::exception &) {
		snprintf(reason, room, "it asks for too much memory");
	}
	return nullptr;
}

void draco_free(geometry *g) { delete g; }

uint32_t draco_vertices(const geometry *g) { return g->points->num_points(); }

uint32_t draco_triangles(const geometry *g) { return g->mesh ? g->mesh->num_faces() : 0; }

void draco_copy_triangles(const geometry *g, void *out) {
	for (uint32_t i = 0; i < draco_triangles(g); i++) {
		const auto &face = g->mesh->face(draco::FaceIndex(i));
		const uint32_t corners[] = {face[0].value(), face[1].value(), face[2].value()};
		memcpy(static_cast<char *>(out) + i * sizeof corners, corners, sizeof corners);
	}
}

template <typename T> static int copy(const draco::PointAttribute &attribute, uint32_t vertices, uint32_t components, void *out) {
	T value[16];
	const size_t size = components * sizeof(T);
	for (uint32_t i = 0; i < vertices; i++) {
		const auto index = attribute.mapped_index(draco::PointIndex(i));
		if (size > sizeof value || index.value() >= attribute.size() || !attribute.ConvertValue<T>(index, components, value)) {
			return 0;
		}
		memcpy(static_cast<char *>(out) + i * size, value, size);
	}
	return 1;
}

int draco_copy_attribute(const geometry *g, uint32_t id, uint32_t type, uint32_t components, void *out) {
	const auto *attribute = g->points->GetAttributeByUniqueId(id);
	const uint32_t vertices = draco_vertices(g);
	switch (attribute ? type : 0) {
	case 5120: return copy<int8_t>(*attribute, vertices, components, out);
	case 5121: return copy<uint8_t>(*attribute, vertices, components, out);
	case 5122: return copy<int16_t>(*attribute, vertices, components, out);
	case 5123: return copy<uint16_t>(*attribute, vertices, components, out);
	case 5125: return copy<uint32_t>(*attribute, vertices, components, out);
	case 5126: return copy<float>(*attribute, vertices, components, out);
	}
	return 0;
}
