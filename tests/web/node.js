// Emscripten puts this before its own code. It gives the program the process's environment, and real descriptors.
/* global Module, ENV, FS */
const files = require("fs");

Module.wasmBinary = files.readFileSync(`${__dirname}/hashscope.wasm`);

/** Emscripten's streams reach their files by path, which a pipe or an unlinked file has only below /proc. */
function describe(stream) {
  const path = `/proc/self/fd/${stream.nfd}`;
  const status = files.fstatSync(stream.nfd);
  const operations = { ...stream.node?.node_ops, getattr: () => files.fstatSync(stream.nfd) };
  const node = { ...stream.node, mode: status.mode, node_ops: operations };

  return Object.assign(
    stream,
    { node, seekable: stream.fd > 2 && (status.isFile() || status.isDirectory()), tty: undefined },
    status.isDirectory() ? { path: files.realpathSync(path) } : { path },
  );
}

Module.preRun = [() => Object.assign(ENV, process.env)];

Module.onRuntimeInitialized = () => {
  const { open, close } = FS;
  const standard = FS.streams.slice(0, 3).map(describe);
  // This is how Emscripten duplicates a descriptor.
  FS.open = (path, ...rest) => {
    const original = standard.find((stream) => stream.path === path);
    const fd = FS.nextfd(0);
    return original ? (FS.streams[fd] = { ...original, fd }) : describe(open(path, ...rest));
  };
  FS.close = (stream) => (stream.nfd > 2 ? close(stream) : FS.closeStream(stream.fd));
  FS.fchmod = (descriptor, mode) => files.fchmodSync(FS.getStream(descriptor).nfd, mode);
};
