// The canvas: when it is drawn, what a pointer does on it, and its text for a screen reader.
import { byId, make, refill } from "./dom";
import { _ } from "./language";
import type { Program } from "./program";
import type { Block, State } from "./protocol";

const WELCOME_MILLISECONDS = 1200;
/** How far a wheel must turn for one step of zoom, and the most pixels that a canvas gets. */
const [WHEEL_CLICK, MOST_PIXELS] = [50, 16e6];

const canvas = byId("picture", HTMLCanvasElement);

function elementOf(block: Block): HTMLElement {
  if ("heading" in block) return make("h2", {}, block.heading);
  if ("text" in block) return make("p", {}, block.text);
  if ("code" in block) return make("pre", {}, block.code);
  const rows = block.rows.map((cells, i) =>
    make("tr", {}, ...cells.map((cell) => make(i === 0 && block.has_heading ? "th" : "td", {}, cell))),
  );
  return make("table", {}, make("tbody", {}, ...rows));
}

export class Picture {
  private isDue = false;
  private wheel = 0;
  private lastTouch = 0;

  constructor(private readonly program: Program) {
    new ResizeObserver(this.redraw).observe(canvas);
    window.visualViewport?.addEventListener("resize", this.redraw);
    this.watchDensity();
    this.playWelcome();
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.lastTouch = event.clientY;
      this.point("press", event);
    };
    canvas.onpointermove = (event) => {
      const distance = this.lastTouch - event.clientY;
      this.lastTouch = event.clientY;
      if (event.pointerType === "touch") program.later(() => program.ask("scroll", "", distance));
      this.point("move", event);
    };
    canvas.onpointerup = (event) => this.point("release", event);
    canvas.onpointerleave = (event) => this.point("leave", event);
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
  }

  /** It draws only while something changes, so a page at rest costs nothing. */
  readonly redraw = (): void => {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.program.later(() => this.draw(), "draw");
    });
  };

  private draw(): void {
    const { width, height } = canvas.getBoundingClientRect();
    const density = Math.min(
      devicePixelRatio * (window.visualViewport?.scale ?? 1),
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
    const isMoving = this.program.ask("draw", "", width, height, density);
    canvas.dataset.moving = String(isMoving);
    if (isMoving) this.redraw();
  }

  private watchDensity(): void {
    const changed = (): void => {
      this.redraw();
      this.watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  private playWelcome(): void {
    const advance = (): void => {
      if (!this.program.ask("welcome")) return;
      this.redraw();
      this.playWelcome();
    };
    setTimeout(() => this.program.later(advance), WELCOME_MILLISECONDS);
  }

  private point(what: string, event: MouseEvent, clicks = 0): void {
    const { offsetX, offsetY } = event;
    this.program.later(async () => {
      await this.program.run("lines", this.program.ask("point", what, offsetX, offsetY, clicks));
      this.redraw();
    }, what);
  }

  private turnWheel(event: WheelEvent): void {
    if (event.ctrlKey) return;
    const distance = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20);
    event.preventDefault();
    this.program.later(() => {
      this.redraw();
      if (this.program.ask("scroll", "", distance)) return;
      this.wheel += distance;
      if (Math.abs(this.wheel) < WHEEL_CLICK) return;
      this.point("wheel", event, -Math.sign(this.wheel));
      this.wheel = 0;
    });
  }

  /** Scrolls a long picture. Any other takes the action. */
  scrollOr(distance: number, action: string): void {
    this.program.later(() => {
      if (!this.program.ask("scroll", "", distance)) this.program.act(action);
      this.redraw();
    });
  }

  show(state: State): void {
    const { lecture } = state;
    const page =
      lecture && _("Page %s of %s: %s", lecture.page, lecture.titles.length, lecture.titles[lecture.page - 1] ?? "");
    canvas.ariaLabel = page ?? state.summary ?? state.subject ?? _("See hashing work");
    refill(byId("description", HTMLElement), state.description, () => state.description.map(elementOf));
    this.announce(state.is_waiting || state.is_drilling ? state.description : []);
    this.redraw();
  }

  private spoken: string[] = [];

  /** A lecture's text and a drill's question are not in the log, so a screen reader is told the lines that have just appeared. */
  private announce(blocks: Block[]): void {
    const end = blocks.findIndex((block, i) => i > 0 && "heading" in block);
    const lines = (end < 0 ? blocks : blocks.slice(0, end)).flatMap((block) =>
      "rows" in block ? block.rows.map((row) => row.join(", ")) : Object.values(block).join().split("\n"),
    );
    const fresh = lines.filter((line) => !this.spoken.includes(line));
    this.spoken = lines;
    if (fresh.length > 0) byId("announcer", HTMLElement).textContent = fresh.join("\n");
  }
}
