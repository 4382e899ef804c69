// Prints vectors.json. It needs the npm package meshoptimizer.
import { MeshoptDecoder as decoder, MeshoptEncoder as encoder } from "meshoptimizer";

await Promise.all([encoder.ready, decoder.ready]);
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const bytes = (array) => new Uint8Array(array.buffer);
const base64 = (array) => Buffer.from(array).toString("base64");

function print(Name, Encoded, Count, ByteStride, Mode, Filter) {
  const decoded = new Uint8Array(Count * ByteStride);
  decoder.decodeGltfBuffer(decoded, Count, ByteStride, Encoded, Mode, Filter);
  return JSON.stringify({ Name, Count, ByteStride, Mode, Filter, Encoded: base64(Encoded), Decoded: base64(decoded) });
}

// Columns that stay, creep, jump now and then, are noise, count in 16 bits, and flip bits across bytes.
const count = 275, words = new Uint32Array(3 * count), view = new DataView(words.buffer);
for (let i = 0; i < count; i++) {
  bytes(words).set([7, i >> 2, i % 23 ? i * 3 : 200, random() * 256], 12 * i);
  view.setUint16(12 * i + 4, i * 97, true);
  view.setUint16(12 * i + 6, 40000 - i * i, true);
  view.setUint32(12 * i + 8, 0x40000000 | (Math.floor(random() * 200) << 13), true);
}
const lines = [0, 1].map((version) =>
  print(`attributes ${version}`, encoder.encodeVertexBufferLevel(bytes(words), count, 12, 3, version), count, 12, "ATTRIBUTES"));

// A grid in the order of first use, twice over, then the same in rows, and scraps.
const grid = [];
for (let i = 0; i < 36; i++) if (i % 7 < 6) grid.push(i, i + 1, i + 7, i + 1, i + 8, i + 7);
const ordered = new Uint32Array(grid);
encoder.reorderMesh(ordered, true, false);
const backwards = Array.from({ length: 24 }, (_, i) => (i % 3 ? 900 - Math.floor(i / 3) - (i % 3) : 950));
const indices = [...ordered, ...ordered, ...grid, ...backwards, ...Array.from({ length: 45 }, () => Math.floor(random() * 60000))];
for (const kind of [Uint16Array, Uint32Array]) {
  for (const mode of ["TRIANGLES", "INDICES"]) {
    const size = kind.BYTES_PER_ELEMENT;
    lines.push(print(`${mode} ${size}`, encoder.encodeGltfBuffer(bytes(new kind(indices)), indices.length, size, mode), indices.length, size, mode));
  }
}

const few = 20, units = (width) => new Float32Array(Array.from({ length: few }, () => {
  const v = Array.from({ length: 4 }, () => 2 * random() - 1), length = Math.hypot(...v.slice(0, width));
  return v.map((x, i) => (i < width ? x / length : Math.sign(x)));
}).flat());
for (const [filter, stride, data] of [
  ["OCTAHEDRAL", 4, encoder.encodeFilterOct(units(3), few, 4, 7)],
  ["OCTAHEDRAL", 8, encoder.encodeFilterOct(units(3), few, 8, 12)],
  ["QUATERNION", 8, encoder.encodeFilterQuat(units(4), few, 8, 12)],
  ["EXPONENTIAL", 16, encoder.encodeFilterExp(units(4).map((x) => x * 1e3), few, 16, 15)],
  ["COLOR", 4, encoder.encodeFilterColor(units(4).map(Math.abs), few, 4, 7)],
  ["COLOR", 8, encoder.encodeFilterColor(units(4).map(Math.abs), few, 8, 16)],
]) {
  lines.push(print(`${filter} ${stride}`, encoder.encodeGltfBuffer(data, few, stride, "ATTRIBUTES"), few, stride, "ATTRIBUTES", filter));
}
console.log(`[\n${lines.join(",\n")}\n]`);
