// Prints streams.json: made-up data as the makers' encoder packs it, and as their decoder unpacks that.
// It needs the npm package meshoptimizer, 1.0 or later: node generate.mjs | gzip -9n >streams.json.gz
import { MeshoptDecoder as decoder, MeshoptEncoder as encoder } from 'meshoptimizer';
await Promise.all([decoder.ready, encoder.ready]);

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const list = (n, each) => Array.from({ length: n }, (_, i) => each(i)).flat();
const bytes = (array) => new Uint8Array(array.buffer);
const streams = [];
function add(Mode, Filter, Stride, plain, version) {
	const Count = plain.length / Stride;
	const data = Mode === 'ATTRIBUTES' ? encoder.encodeVertexBufferLevel(plain, Count, Stride, 3, version) : encoder.encodeGltfBuffer(plain, Count, Stride, Mode);
	const want = new Uint8Array(plain.length);
	decoder.decodeGltfBuffer(want, Count, Stride, data, Mode, Filter);
	streams.push({ Mode, Filter, Count, Stride, Data: Buffer.from(data).toString('base64'), Want: Buffer.from(want).toString('base64') });
}

// Columns of bytes, shorts, floats and shifted bits, which change at various rates, over two blocks.
const columns = new Uint32Array(list(270, (i) => [
	7, i >> 3, (i * 90) | ((i * 300) << 16), new Uint32Array(new Float32Array([Math.sin(i / 40)]).buffer)[0],
	(random() * 16) << 6, (random() * 256) | ((random() * 7) << 8), i & 1, random() < 0.1 ? 200 : 0, 0,
]));
for (const version of [0, 1]) add('ATTRIBUTES', 'NONE', 36, bytes(columns), version);

const units = (n) => new Float32Array(list(20, () => {
	const v = list(n, () => 2 * random() - 1), length = Math.hypot(...v);
	return [...v.map((x) => x / length), -1].slice(0, 4);
}));
for (const [stride, bits] of [[4, 7], [8, 12]]) {
	add('ATTRIBUTES', 'OCTAHEDRAL', stride, encoder.encodeFilterOct(units(3), 20, stride, bits), 0);
	add('ATTRIBUTES', 'COLOR', stride, encoder.encodeFilterColor(units(4).map(Math.abs), 20, stride, bits), 1);
}
add('ATTRIBUTES', 'QUATERNION', 8, encoder.encodeFilterQuat(units(4), 20, 8, 12), 0);
add('ATTRIBUTES', 'EXPONENTIAL', 16, encoder.encodeFilterExp(units(4).map((x) => x * 900), 20, 16, 15), 0);

// A grid as it is and in the encoder's order, a fresh start, and scattered triangles.
const grid = list(36, (i) => [0, 1, 7, 7, 1, 8].map((k) => i + Math.floor(i / 6) + k));
const ordered = new Uint32Array(grid);
encoder.reorderMesh(ordered, true, true);
const indices = [...ordered, ...grid, 0, 1, 2, 2, 1, 3, ...grid.toReversed(), ...list(90, () => Math.floor(random() * 20)), 60000, 5, 300];
for (const mode of ['TRIANGLES', 'INDICES']) {
	add(mode, 'NONE', 2, bytes(new Uint16Array(indices)));
	add(mode, 'NONE', 4, bytes(new Uint32Array([...indices, 70000, 1, 2])));
}
console.log(JSON.stringify(streams));
