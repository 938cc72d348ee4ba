// The program's files. They are held in memory, and those of the user are also kept in IndexedDB for the next visit.
import { recall, remember } from "./dom";

export const HOME = "/files/";
const STATE = "/state/";

/** In bytes: all of the files together, and one file that is kept for the next visit. */
export const [ROOM, LARGEST_KEPT] = [2 ** 30, 2 ** 28];
const NO_SPACE = 51;

interface Kept {
  path: string;
  bytes: Blob;
  /** The tab that wrote it. */
  owner: string;
}

export interface Changes {
  written: string[];
  /** Whether a file of the user's has lost what it held. */
  hasReplaced: boolean;
}

function finished<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("IndexedDB failed."));
  });
}

function* filesBelow(runtime: Runtime, node: FileNode, folder: string): Generator<[string, FileNode]> {
  for (const [name, child] of Object.entries(node.contents as Record<string, FileNode>)) {
    if (runtime.FS.isDir(child.mode)) yield* filesBelow(runtime, child, `${folder}${name}/`);
    else if (runtime.FS.isFile(child.mode)) yield [folder + name, child];
  }
}

const versionOf = (node: FileNode): string => [node.id, node.usedBytes, node.timestamp].join();

export class Disk {
  private runtime!: Runtime;
  private database: IDBDatabase | null = null;
  private versions = new Map<string, string>();
  private readonly tab = recall("sessionStorage", "tab") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");

  constructor(private readonly onFailure: () => void) {}

  /** Gives a new copy of the program its folders, with the files that the copy before it had. */
  attach(runtime: Runtime): void {
    const earlier = this.runtime as Runtime | undefined;
    const expand = runtime.MEMFS.expandFileStorage;
    this.runtime = runtime;
    runtime.MEMFS.expandFileStorage = (node, capacity) => {
      if (
        capacity > ((node.contents as Uint8Array | null)?.length ?? 0) &&
        capacity - (node.usedBytes ?? 0) > this.free()
      )
        throw new runtime.FS.ErrnoError(NO_SPACE);
      expand(node, capacity);
    };
    for (const folder of [HOME, STATE]) runtime.FS.mkdirTree(folder);
    runtime.FS.chdir(HOME);
    for (const [path] of earlier ? filesBelow(earlier, earlier.FS.root, "/") : [])
      if (earlier && !path.startsWith("/tmp/")) this.write(path, earlier.FS.readFile(path));
    this.versions = this.currentVersions();
  }

  /** A file with no name still takes room for as long as it is open. */
  free(): number {
    const { FS } = this.runtime;
    const nodes = new Set([...filesBelow(this.runtime, FS.root, "/")].map(([, node]) => node));
    for (const stream of FS.streams) if (stream) nodes.add(stream.node);
    return ROOM - [...nodes].reduce((sum, node) => sum + (node.usedBytes ?? 0), 0);
  }

  /** The user's files, by their paths from the home folder, with their sizes. */
  list(): Map<string, number> {
    const files = filesBelow(this.runtime, this.runtime.FS.lookupPath(HOME).node, "");
    return new Map([...files].map(([path, node]) => [path, node.usedBytes ?? 0]));
  }

  read(path: string): Uint8Array<ArrayBuffer> {
    return this.runtime.FS.readFile(path);
  }

  write(path: string, bytes: Uint8Array): void {
    this.runtime.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.runtime.FS.writeFile(path, bytes, { canOwn: true });
  }

  remove(path: string): void {
    this.runtime.FS.unlink(path);
  }

  /** Another tab that is open holds a lock, and its unsaved work is left to it. */
  async load(): Promise<void> {
    const locks = navigator.locks as LockManager | undefined; // A page that came over plain HTTP has none.
    remember("sessionStorage", "tab", this.tab);
    try {
      const open = (await locks?.query().catch(() => undefined))?.held?.map((lock) => lock.name) ?? [];
      locks?.request(this.tab, { mode: "shared" }, () => new Promise(() => undefined)).catch(() => undefined);
      const request = indexedDB.open("hashscope", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
      this.database = await finished(request);
      for (const file of (await finished(this.database.transaction("files").objectStore("files").getAll())) as Kept[])
        if (file.owner === this.tab || !file.path.includes("/unsaved/") || !open.includes(file.owner))
          this.write(file.path, new Uint8Array(await file.bytes.arrayBuffer()));
    } catch {
      this.onFailure();
    }
    this.versions = this.currentVersions();
  }

  private nodes(): [string, FileNode][] {
    return [HOME, STATE].flatMap((folder) => [
      ...filesBelow(this.runtime, this.runtime.FS.lookupPath(folder).node, folder),
    ]);
  }

  private currentVersions(): Map<string, string> {
    return new Map(this.nodes().map(([path, node]) => [path, versionOf(node)]));
  }

  /** Stores what has changed since the last call, all in one transaction. */
  keep(): Changes {
    const before = this.versions;
    const written = this.nodes().filter(([path, node]) => before.get(path) !== versionOf(node));
    this.versions = this.currentVersions();
    const removed = [...before.keys()].filter((path) => !this.versions.has(path));
    if (this.database && written.length + removed.length > 0) {
      const transaction = this.database.transaction("files", "readwrite");
      const store = transaction.objectStore("files");
      transaction.onabort = this.onFailure;
      for (const path of removed) store.delete(path);
      for (const [path, node] of written) {
        if ((node.usedBytes ?? 0) > LARGEST_KEPT) store.delete(path);
        else store.put({ path, bytes: new Blob([this.read(path)]), owner: this.tab } satisfies Kept);
      }
      transaction.commit();
    }
    const own = written.map(([path]) => path).filter((path) => path.startsWith(HOME));
    return {
      written: own.map((path) => path.slice(HOME.length)),
      hasReplaced: own.some((path) => before.has(path)) || removed.some((path) => path.startsWith(HOME)),
    };
  }
}
