// The drawing operations of views/canvas/host.h. The C program decides where everything goes.

const [BOLD, ITALIC, MONOSPACE, TABULAR] = [1, 2, 4, 8];
const CHINESE = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC"';

function fontOf(size: number, style: number): string {
  const proportional = style & TABULAR ? '"hashscope figures"' : '"hashscope text"';
  const family =
    style & MONOSPACE ? `"hashscope code", ${CHINESE}, monospace` : `${proportional}, ${CHINESE}, sans-serif`;
  return `${style & ITALIC ? "italic" : "normal"} ${style & BOLD ? 600 : 400} ${size}px ${family}`;
}

function contextOf(canvas: HTMLCanvasElement, willReadFrequently: boolean): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently });
  if (context === null) throw new Error("This browser has no canvas.");
  return context;
}

const hex = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

/** Turns 0xRRGGBB into the canvas's order of bytes, and back. */
const swapped = (pixel: number): number => ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);

export function drawingHost(screen: HTMLCanvasElement, runtime: () => Runtime): object {
  const onScreen = contextOf(screen, false);
  const offScreen = contextOf(document.createElement("canvas"), true);
  const scratch = contextOf(document.createElement("canvas"), true);
  const words = (address: number, count: number): Uint32Array =>
    runtime().HEAPU32.subarray(address >>> 2, (address >>> 2) + count);
  let now = onScreen;
  let font = "";

  /** Giving a canvas a size also clears its state. */
  function reset(context: CanvasRenderingContext2D, width: number, height: number): void {
    Object.assign(context.canvas, { width, height });
    Object.assign(context, { lineJoin: "round", textRendering: "geometricPrecision", direction: "ltr" });
  }

  function imageOf(pixels: number, columns: number, rows: number): HTMLCanvasElement {
    const image = new ImageData(columns, rows);
    new Uint32Array(image.data.buffer).set(words(pixels, columns * rows).map((pixel) => swapped(pixel) | 0xff000000));
    reset(scratch, columns, rows);
    scratch.putImageData(image, 0, 0);
    return scratch.canvas;
  }

  reset(scratch, 1, 1);
  return {
    begin(isOnScreen: number, width: number, height: number): boolean {
      now = isOnScreen ? onScreen : offScreen;
      font = "";
      reset(now, width, height);
      if (isOnScreen) return true;
      now.fillRect(width - 1, height - 1, 1, 1); // A canvas that is too large stays transparent.
      return now.getImageData(width - 1, height - 1, 1, 1).data[3] === 255;
    },
    save: (): void => now.save(),
    restore(): void {
      now.restore();
      font = "";
    },
    set_transform: (...matrix: [number, number, number, number, number, number]): void => now.setTransform(...matrix),
    begin_path: (): void => now.beginPath(),
    move_to: (x: number, y: number): void => now.moveTo(x, y),
    line_to: (x: number, y: number): void => now.lineTo(x, y),
    curve_to: (...points: Parameters<CanvasPath["bezierCurveTo"]>): void => now.bezierCurveTo(...points),
    arc: (...circle: Parameters<CanvasPath["arc"]>): void => now.arc(...circle),
    rect: (...box: Parameters<CanvasPath["rect"]>): void => now.rect(...box),
    close_path: (): void => now.closePath(),
    fill: (): void => now.fill(),
    clip: (): void => now.clip(),
    stroke(width: number): void {
      now.lineWidth = width;
      now.strokeStyle = now.fillStyle;
      now.stroke();
    },
    set_colour(colour: number, opacity: number): void {
      now.fillStyle = hex(colour);
      now.globalAlpha = Math.min(Math.max(opacity, 0), 1);
    },
    fill_background(): void {
      now.save();
      now.resetTransform();
      now.fillRect(0, 0, now.canvas.width, now.canvas.height);
      now.restore();
    },
    fill_gradient(colours: number, count: number, left: number, right: number): void {
      const gradient = now.createLinearGradient(left, 0, right, 0);
      words(colours, count).forEach((colour, i) => gradient.addColorStop(i / (count - 1), hex(colour)));
      Object.assign(now, { fillStyle: gradient, globalAlpha: 1 }).fill();
    },
    fill_image(
      pixels: number,
      columns: number,
      rows: number,
      isSmooth: number,
      ...box: Parameters<CanvasPath["rect"]>
    ): void {
      now.save();
      now.clip();
      Object.assign(now, { globalAlpha: 1, imageSmoothingEnabled: isSmooth !== 0, imageSmoothingQuality: "high" });
      now.drawImage(imageOf(pixels, columns, rows), ...box);
      now.restore();
    },
    measure_text(text: number, size: number, style: number): number {
      scratch.font = fontOf(size, style);
      return scratch.measureText(runtime().UTF8ToString(text)).width;
    },
    fill_text(text: number, size: number, style: number, x: number, baseline: number): void {
      const wanted = fontOf(size, style);
      if (wanted !== font) now.font = font = wanted;
      now.fillText(runtime().UTF8ToString(text), x, baseline);
    },
    read_pixels(pixels: number): void {
      const { data } = offScreen.getImageData(0, 0, offScreen.canvas.width, offScreen.canvas.height);
      words(pixels, data.length / 4).set(new Uint32Array(data.buffer).map(swapped));
    },
    encode_png(pixels: number, columns: number, rows: number): number {
      const address = imageOf(pixels, columns, rows).toDataURL("image/png");
      return runtime().allocateUTF8(address.slice(address.indexOf(",") + 1));
    },
    async load_image(path: number, size: number): Promise<boolean> {
      const file = new Blob([runtime().FS.readFile(runtime().UTF8ToString(path))]);
      const image = await createImageBitmap(file).catch(() => null);
      if (image === null) return false;
      const [widest = 0, tallest = 0] = words(size, 2);
      const factor = Math.min(widest / image.width, tallest / image.height, 1);
      const [width, height] = [Math.ceil(factor * image.width), Math.ceil(factor * image.height)];
      reset(offScreen, width, height);
      Object.assign(offScreen, { fillStyle: "white", imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
      offScreen.drawImage(image, 0, 0, width, height);
      words(size, 2).set([width, height]);
      return true;
    },
  };
}
