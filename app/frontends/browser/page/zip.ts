// A ZIP file with no compression, so that a folder can be downloaded whole.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});

const crc32 = (bytes: Uint8Array): number =>
  ~bytes.reduce((crc, byte) => (crc >>> 8) ^ (CRC_TABLE[(crc ^ byte) & 255] ?? 0), ~0);

/** A 32-bit number, as the two 16-bit words in which every field here is written. */
const long = (value: number): number[] => [value & 0xffff, value >>> 16];

export function zip(files: [path: string, bytes: Uint8Array<ArrayBuffer>][]): Blob {
  const [VERSION, NAMES_ARE_UTF8, FIRST_OF_1980] = [20, 1 << 11, 0x21];
  const entries: BlobPart[] = [];
  const directory: BlobPart[] = [];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const sizes = [...long(bytes.length), ...long(bytes.length), name.length, 0];
    const shared = [VERSION, NAMES_ARE_UTF8, 0, 0, FIRST_OF_1980, ...long(crc32(bytes)), ...sizes];
    entries.push(Uint16Array.of(...long(0x04034b50), ...shared), name, bytes);
    directory.push(Uint16Array.of(...long(0x02014b50), VERSION, ...shared, 0, 0, 0, 0, 0, ...long(offset)), name);
    offset += 30 + name.length + bytes.length;
  }
  const end = [0, 0, files.length, files.length, ...long(new Blob(directory).size), ...long(offset), 0];
  return new Blob([...entries, ...directory, Uint16Array.of(...long(0x06054b50), ...end)]);
}
