// Drives the page in Chromium. HASHSCOPE_PAGE names the page, and HASHSCOPE the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ADDRESS = pathToFileURL(process.env.HASHSCOPE_PAGE).href;
export const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

let browser;

export function useChromium() {
  before(async () => (browser = await launch()));
  after(() => browser.close());
}

export class Visit {
  constructor(page) {
    this.page = page;
  }

  /** Waits until no command is running and nothing moves. */
  async rest() {
    const isAtRest = () =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("The page did not come to rest.")), 90_000);
        const look = () =>
          document.body.dataset.state === "ready" && document.querySelector("canvas").dataset.moving === "false"
            ? resolve()
            : later();
        const later = () => requestAnimationFrame(() => requestAnimationFrame(look));
        later();
      });
    await this.page.evaluate(isAtRest);
  }

  async open(address = ADDRESS) {
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.rest();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.rest();
  }

  async send(command) {
    await this.page.getByRole("textbox", { name: "command" }).fill(command);
    await this.page.keyboard.press("Enter");
  }

  /** Returns what the log gained from the last command. */
  async type(...commands) {
    let before = 0;
    for (const command of commands) {
      before = await this.page.locator(".entry").count();
      await this.send(command);
      await this.rest();
    }
    return (await this.page.locator(".entry").allInnerTexts()).slice(before).join("\n");
  }

  async click(...names) {
    for (const name of names) {
      await this.page
        .getByRole("button", { name, exact: typeof name === "string" })
        .last()
        .click();
      await this.rest();
    }
  }

  async bring(files, place = Object.keys(files).at(-1)) {
    const listed = Object.entries(files).map(([name, bytes]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(bytes),
    }));
    await this.page.locator("#file-picker").setInputFiles(listed);
    await this.page.getByText(`${place} is here now`).last().waitFor();
    await this.rest();
  }

  async downloadBy(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return readFileSync(await download.path());
  }

  log() {
    return this.page.getByRole("log").innerText();
  }

  description() {
    return this.page.locator("#description").textContent();
  }

  pixels() {
    return this.page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  }
}

/** A new visitor. The test fails if the page throws, logs an error or asks the network for anything. */
export async function visitor(test, options = {}, address = ADDRESS) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    ...options,
  });
  const faults = [];
  context.on("weberror", (event) => faults.push(event.error()));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => !request.isNavigationRequest() && faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return Object.assign(await new Visit(await context.newPage()).open(address), { faults });
}

export function folderFor(test) {
  const folder = mkdtempSync(join(tmpdir(), "hashscope-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** What the native program prints. */
export function native(folder, ...commands) {
  return execFileSync(
    process.env.HASHSCOPE,
    commands.flatMap((command) => ["-c", command]),
    { cwd: folder, encoding: "utf8" },
  );
}
