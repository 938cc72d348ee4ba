// Emscripten 3.1.6 finds an open file's status by its path, so fstat fails once the file has been renamed or unlinked.
/* global mergeInto, LibraryManager, SYSCALLS, FS */
mergeInto(LibraryManager.library, {
  __syscall_fstat64__deps: ["$SYSCALLS", "$FS"],
  __syscall_fstat64: function (descriptor, status) {
    var stream = FS.getStream(descriptor);
    var BAD_DESCRIPTOR = 8;
    return stream ? SYSCALLS.doStat(stream.node.node_ops.getattr, stream.node, status) : -BAD_DESCRIPTOR;
  },
});
