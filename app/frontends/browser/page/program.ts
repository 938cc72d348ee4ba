// The program as the rest of the page uses it. It does one thing at a time, and starts again if it ever fails.
import { Disk } from "./disk";
import { byId, recall } from "./dom";
import { Engine } from "./engine";
import { _, languageInUse } from "./language";
import { logClear, logEntry, logError } from "./log";
import type { Answers, State, Told, Work } from "./protocol";

interface Listeners {
  state: (state: State) => void;
  /** `commands` are those that the user gave, and that succeeded. */
  files: (written: string[], commands: string[]) => void;
  present: (isOn: boolean) => void;
}

const progress = byId("progress", HTMLElement);

export class Program {
  readonly disk = new Disk(() =>
    logError(
      _("This browser is not keeping your work, so a reload will lose it."),
      _("Choose Export, then Saved work, before you leave."),
    ),
  );
  private engine!: Engine;
  private queue: { task: () => unknown; key?: string }[] = [];
  private isBusy = false;
  private commands: string[] = [];

  constructor(
    private readonly code: WebAssembly.Module,
    private readonly listeners: Listeners,
  ) {}

  async start(): Promise<void> {
    const theme = recall("localStorage", "theme");
    const isLight = theme === null ? matchMedia("(prefers-color-scheme: light)").matches : theme === "light";
    this.engine = await Engine.start(this.code, byId("picture", HTMLCanvasElement), (event) => this.hear(event));
    this.disk.attach(this.engine.runtime);
    this.engine.ask("start", languageInUse(), Number(isLight), Number(matchMedia("(prefers-reduced-motion)").matches));
  }

  private hear(event: Told): void {
    if (event.type === "entry") logEntry(event);
    else if (event.type === "clear") logClear();
    else if (event.type === "done") this.commands.push(event.command);
    else if (event.type === "present") this.listeners.present(event.is_on);
    else this.showProgress(event.activity, event.fraction);
  }

  private showProgress(activity: string, fraction: number): void {
    const bar = byId("bar", HTMLProgressElement);
    byId("activity", HTMLElement).textContent = fraction < 0 ? activity : `${activity} ${Math.round(100 * fraction)}%`;
    if (fraction < 0) bar.removeAttribute("value");
    else bar.value = fraction;
    progress.hidden = false;
  }

  /** Does a task when those before it are done. It replaces a waiting task that has the same key. */
  later(task: () => unknown, key?: string): void {
    this.queue = [...this.queue.filter((waiting) => key === undefined || waiting.key !== key), { task, key }];
    if (!this.isBusy) void this.work();
  }

  private async work(): Promise<void> {
    this.isBusy = true;
    for (let next = this.queue.shift(); next !== undefined; next = this.queue.shift()) {
      try {
        await next.task();
      } catch (failure) {
        await this.restart(failure);
      }
    }
    this.isBusy = false;
  }

  private async restart(failure: unknown): Promise<void> {
    console.error(failure);
    logError(
      _("The program had to start again, most likely because memory ran out."),
      _("Your objects come back as they were before that command. Take fewer keys, or choose a smaller size."),
    );
    this.queue = [];
    await this.start();
    this.later(() => this.run("kept_work", ""));
  }

  stop(): void {
    this.engine.wantsStop = true;
    this.queue = this.queue.filter((waiting) => waiting.key === "draw");
  }

  /** Only a task may call this, `run` or `refresh`. */
  ask<Name extends keyof Answers>(name: Name, text = "", x = 0, y = 0, z = 0): Answers[Name] {
    return this.engine.ask(name, text, x, y, z);
  }

  async run(work: Work, text: string | null): Promise<void> {
    if (text === null) return;
    const waiting = setTimeout(() => progress.hidden && this.showProgress(_("Working"), -1), 400);
    document.body.dataset.state = "busy";
    try {
      await this.engine.run(work, text);
    } finally {
      clearTimeout(waiting);
      progress.hidden = true;
      document.body.dataset.state = "ready";
    }

    this.listeners.files(this.keepFiles(), this.commands.splice(0));
    this.refresh();
  }

  /** Returns the user's files that have been written since the last call. */
  keepFiles(): string[] {
    const { written, hasReplaced } = this.disk.keep();
    if (hasReplaced) {
      this.ask("renew");
      this.disk.keep();
    }
    return written;
  }

  refresh(): void {
    this.listeners.state(this.ask("state"));
  }

  readonly submit = (lines: string): void => this.later(() => this.run("lines", lines));

  /** Does what a key of the window does. */
  readonly act = (action: string): void =>
    this.later(async () => {
      await this.run("lines", this.ask("act", action));
      this.refresh();
    });

  readonly toggle = (what: "theme" | "layout" | "motion" | "size", factor = 1): void =>
    this.later(() => {
      this.ask("toggle", what, factor);
      this.refresh();
    });
}
