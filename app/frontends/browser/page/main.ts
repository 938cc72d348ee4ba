// Starts the page. It holds no algorithm and no layout of a picture: those are the C program's.
import { openLink, unpackHandout } from "./sharing";
import { showControls } from "./controls";
import { byId, fromBase64, recall, remember } from "./dom";
import { listenForFiles, offerWritten } from "./files";
import { listenForMenus, present } from "./header";
import { _, followLanguage, startLanguage } from "./language";
import { logError, logScrollToEnd } from "./log";
import { Picture } from "./picture";
import { Program } from "./program";
import { isComposing, Prompt } from "./prompt";
import type { State } from "./protocol";

type Assets = Record<"engine" | "regular" | "bold" | "italic" | "code", string>;

const RESUME = `resume ${location.pathname}`;
const command = byId("command", HTMLElement);

async function loadFonts(assets: Assets): Promise<void> {
  const faces = [
    ["text", assets.regular, {}],
    ["text", assets.bold, { weight: "600" }],
    ["text", assets.italic, { style: "italic" }],
    ["figures", assets.regular, { featureSettings: '"tnum"' }],
    ["figures", assets.bold, { featureSettings: '"tnum"', weight: "600" }],
    ["code", assets.code, {}],
  ] as const;
  for (const [family, bytes, style] of faces)
    document.fonts.add(await new FontFace(`hashscope ${family}`, fromBase64(bytes), style).load());
}

async function compile(packed: string): Promise<WebAssembly.Module> {
  const stream = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

function onKey(event: KeyboardEvent, program: Program, picture: Picture): void {
  if (isComposing(event) || byId("menu", HTMLDialogElement).open) return;
  const isBusy = document.body.dataset.state === "busy";
  if (isBusy && (event.key === "Escape" || (event.key === "c" && event.ctrlKey && getSelection()?.toString() === "")))
    program.stop();
  else if (event.key === "Escape" && document.body.classList.contains("presenting")) present(false);
  if (event.ctrlKey || event.altKey || event.metaKey || event.defaultPrevented) return;
  const isFree = event.target === document.body || event.target instanceof HTMLCanvasElement;
  const turnsPages =
    isFree || !(event.target instanceof HTMLElement && event.target.matches("#log, #description, select"));
  if (event.key === "PageDown" && turnsPages) picture.scrollOr(400, "next");
  else if (event.key === "PageUp" && turnsPages) picture.scrollOr(-400, "previous");
  else if (event.target instanceof HTMLButtonElement && /^\S$/.test(event.key)) return command.focus();
  else if (!isFree) return;
  else if (event.key === "ArrowDown") picture.scrollOr(60, "next");
  else if (event.key === "ArrowUp") picture.scrollOr(-60, "previous");
  else if (event.key === "Enter") program.act("enter");
  else if (event.key === "ArrowRight" || event.key === " ") program.act("next");
  else if (event.key === "ArrowLeft") program.act("previous");
  else {
    if (event.key.length === 1) command.focus();
    return;
  }
  event.preventDefault();
}

async function main(): Promise<void> {
  startLanguage();
  if (matchMedia("(pointer: fine)").matches) command.focus();
  const assets = JSON.parse(byId("assets", HTMLScriptElement).text) as Assets;
  const [code] = await Promise.all([compile(assets.engine), loadFonts(assets)]);
  const resume = recall("sessionStorage", RESUME);
  const program: Program = new Program(code, {
    present,
    files: (written, commands) => offerWritten(program, written, commands),
    state(state: State): void {
      followLanguage(state.language);
      document.documentElement.dataset.theme = state.is_light ? "light" : "dark";
      remember("sessionStorage", RESUME, state.lecture?.resume ?? "");
      document.body.classList.toggle("lecturing", state.is_waiting);
      document.body.classList.toggle("drilling", state.is_drilling);
      showControls(program, state);
      picture.show(state);
    },
  });
  await program.start();
  await program.disk.load();
  const opening = unpackHandout(program);
  const picture = new Picture(program);
  new Prompt(program);
  listenForMenus(program);
  listenForFiles(program);
  new ResizeObserver(logScrollToEnd).observe(byId("log", HTMLElement));
  byId("stop", HTMLElement).onclick = () => {
    program.stop();
    byId("picture", HTMLElement).focus();
  };
  byId("leave", HTMLElement).onclick = () => present(false);
  document.onkeydown = (event) => onKey(event, program, picture);
  document.onfullscreenchange = () => present(document.fullscreenElement !== null);
  window.onhashchange = () => program.later(() => openLink(program));
  program.later(async () => {
    await program.run("kept_work", "");
    if (!(await openLink(program))) await program.run("lines", resume || opening);
  });
}

main().catch((failure: unknown) => {
  logError(
    _("hashscope could not start here: %s", String(failure)),
    _("It needs WebAssembly, and a version of Chrome, Edge, Firefox or Safari from 2023 or later."),
  );
});
