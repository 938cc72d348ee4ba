// The log of commands and their answers.
import { byId, make, withCode } from "./dom";
import type { Entry } from "./protocol";

const MOST_ENTRIES = 1000;
const log = byId("log", HTMLElement);

function logAppend(...parts: HTMLElement[]): void {
  log.append(make("div", { className: "entry" }, ...parts));
  if (log.children.length > MOST_ENTRIES) log.firstElementChild?.remove();
  requestAnimationFrame(logScrollToEnd);
}

export function logScrollToEnd(): void {
  log.scrollTop = log.scrollHeight;
}

export function logEntry(entry: Entry): void {
  const parts = entry.notes.map((note) => make("p", { className: "note" }, ...withCode(note)));
  if (entry.summary !== null)
    parts.unshift(make("p", { className: entry.is_wrong ? "wrong" : "" }, ...withCode(entry.summary)));
  if (entry.echo !== null) {
    const [before, fault, after] = entry.echo;
    const mark = fault === "" ? [] : [make("mark", {}, fault)];
    parts.unshift(make("p", { className: "echo" }, make("span", {}, entry.prompt), before, ...mark, after));
  }
  logAppend(...parts);
  log.lastElementChild?.classList.toggle("failed", entry.has_failed);
}

export function logSentence(text: string, ...buttons: HTMLElement[]): void {
  logAppend(
    make("p", {}, ...withCode(text)),
    ...(buttons.length > 0 ? [make("p", { className: "chips" }, ...buttons)] : []),
  );
}

export function logError(message: string, hint: string): void {
  logEntry({ prompt: "", echo: null, is_wrong: true, has_failed: true, summary: message, notes: [hint] });
}

export function logClear(): void {
  log.replaceChildren();
}
