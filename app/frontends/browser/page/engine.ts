// One running copy of the C program.
import { drawingHost } from "./canvas";
import type { Answers, Told, Work } from "./protocol";

/** Unlike a timer, a message is not held back while the tab is hidden. */
function nextTask(): Promise<unknown> {
  const channel = new MessageChannel();
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  }).finally(() => channel.port1.close());
}

export class Engine {
  runtime!: Runtime;
  wantsStop = false;

  static async start(
    code: WebAssembly.Module,
    screen: HTMLCanvasElement,
    tell: (event: Told) => void,
  ): Promise<Engine> {
    const engine = new Engine();
    engine.runtime = await createEngine({
      instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object {
        void WebAssembly.instantiate(code, imports).then(done);
        return {};
      },
      preRun: [
        (runtime: Runtime) => Object.assign(runtime.ENV, { HOME: "/files", XDG_STATE_HOME: "/state", LANG: "C.UTF-8" }),
      ],
      stdin: () => null,

      host: {
        ...drawingHost(screen, () => engine.runtime),
        tell: (json: number) => tell(JSON.parse(engine.runtime.UTF8ToString(json)) as Told),
        yield: () => nextTask().then(() => engine.wantsStop),
      },
    });
    return engine;
  }

  /** A zero would end the text early. It becomes a character that the program can complain about. */
  private store(text: string): number {
    return this.runtime.allocateUTF8(
      new TextDecoder().decode(new TextEncoder().encode(text.replaceAll("\0", "\ufffd"))),
    );
  }

  ask<Name extends keyof Answers>(name: Name, text = "", x = 0, y = 0, z = 0): Answers[Name] {
    const words = [this.store(name), this.store(text)] as const;
    const address = this.runtime._browser_ask(...words, x, y, z);
    const json = this.runtime.UTF8ToString(address);
    for (const each of [...words, address]) this.runtime._free(each);
    return JSON.parse(json) as Answers[Name];
  }

  async run(work: Work, text: string): Promise<boolean> {
    const words = [this.store(work), this.store(text)];
    this.wantsStop = false;
    const ok = await this.runtime.ccall("browser_run", "number", ["number", "number"], words, { async: true });
    for (const each of words) this.runtime._free(each);
    return ok !== 0;
  }
}
