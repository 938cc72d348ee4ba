// The parts of Emscripten's runtime that the page uses.

interface FileNode {
  id: number;
  mode: number;
  timestamp: number;
  usedBytes?: number;
  contents: Record<string, FileNode> | Uint8Array | null;
}

interface Runtime {
  HEAP32: Int32Array;
  HEAPU32: Uint32Array;
  ENV: Record<string, string>;
  FS: {
    root: FileNode;
    streams: ({ node: FileNode } | null)[];
    ErrnoError: new (errno: number) => Error;
    isDir(mode: number): boolean;
    isFile(mode: number): boolean;
    lookupPath(path: string): { node: FileNode };
    mkdirTree(path: string): void;
    chdir(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    unlink(path: string): void;
  };
  MEMFS: { expandFileStorage(this: void, node: FileNode, capacity: number): void };
  UTF8ToString(address: number): string;
  allocateUTF8(text: string): number;
  _free(address: number): void;
  _browser_ask(name: number, text: number, x: number, y: number, z: number): number;
  ccall(name: string, result: string, types: string[], values: number[], options: { async: true }): Promise<number>;
}

declare function createEngine(settings: object): Promise<Runtime>;
