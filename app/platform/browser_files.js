// Mends two faults of stat in Emscripten 3.1.6.
/* global mergeInto, LibraryManager, C_STRUCTS, SYSCALLS, FS, HEAP32, NANOSECONDS_AT */
mergeInto(LibraryManager.library, {
  // It gives times in whole seconds, so a file that changed twice in one second would seem unchanged.
  $NANOSECONDS_AT: { mtime: C_STRUCTS.stat.st_mtim.tv_nsec, ctime: C_STRUCTS.stat.st_ctim.tv_nsec },
  $addMillisecondsToStat__deps: ["$SYSCALLS", "$NANOSECONDS_AT"],
  $addMillisecondsToStat__postset: "addMillisecondsToStat();",
  $addMillisecondsToStat: function () {
    var inSeconds = SYSCALLS.doStat;
    SYSCALLS.doStat = function (find, file, status) {
      var found;
      var result = inSeconds((each) => (found = find(each)), file, status);
      if (result === 0) {
        HEAP32[(status + NANOSECONDS_AT.mtime) >> 2] = found.mtime.getMilliseconds() * 1e6;
        HEAP32[(status + NANOSECONDS_AT.ctime) >> 2] = found.ctime.getMilliseconds() * 1e6;
      }
      return result;
    };
  },

  // It finds an open file's status by its path, so fstat fails once the file has been renamed or unlinked.
  __syscall_fstat64__deps: ["$SYSCALLS", "$FS", "$addMillisecondsToStat"],
  __syscall_fstat64: function (descriptor, status) {
    var stream = FS.getStream(descriptor);
    var BAD_DESCRIPTOR = 8;
    return stream ? SYSCALLS.doStat(stream.node.node_ops.getattr, stream.node, status) : -BAD_DESCRIPTOR;
  },
});
