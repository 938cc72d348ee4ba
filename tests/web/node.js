// Emscripten puts this before its own code. It gives the program the process's environment.
/* global Module, ENV */
Module.preRun = [() => Object.assign(ENV, process.env)];
Module.wasmBinary = require("fs").readFileSync(`${__dirname}/hashscope.wasm`);
