// Links, and copies of the page that hold a lecture.
import { button, byId, download, fromBase64, make } from "./dom";
import { logSentence } from "./log";
import { item, openMenu } from "./menu";
import type { Program } from "./program";

interface Handout {
  title: string;
  command: string;
  /** In Base64, by path. */
  files: Record<string, string>;
}

/** A handout's files stand apart from the reader's own. */
const FOLDER = "/handout";
const LONG_LINK = 8000;

/** The page as it came. This module is imported before any that changes it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

export const handout = JSON.parse(byId("handout", HTMLScriptElement).text) as Handout | null;

export function unpackHandout(program: Program): void {
  for (const [path, text] of Object.entries(handout?.files ?? {})) program.disk.write(path, fromBase64(text));
}

function toBase64(bytes: BlobPart): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  return new Promise((resolve) => (reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,?/, ""))));
}

async function saveHandout(program: Program): Promise<void> {
  const lecture = program.ask("handout");
  if (lecture === null) return;
  const moved = (path: string): string => (path.startsWith(`${FOLDER}/`) ? path : FOLDER + path);
  const [first] = lecture.files;
  const encoding = lecture.encoding === null ? "" : ` encoding=${program.ask("quote", lecture.encoding)}`;
  const command =
    first === undefined ? `lesson ${lecture.name}` : `run ${program.ask("quote", moved(first))}${encoding}`;
  const contents: Handout = { title: lecture.title, command, files: {} };
  const copy = original.cloneNode(true) as HTMLElement;
  const name = `${lecture.name.replace(/^.*\/|\.[^./]*$/gs, "")}.html`;
  try {
    for (const path of lecture.files) contents.files[moved(path)] = await toBase64(program.disk.read(path));
  } catch {
    logSentence("A file of this lecture has been removed. Open the lecture's files again, and then save the page.");
    return;
  }
  copy.querySelector("#handout")?.replaceChildren(JSON.stringify(contents).replaceAll("<", "\\u003c"));
  copy.querySelector("title")?.replaceChildren(lecture.title);
  download(name, `<!doctype html>\n${copy.outerHTML}`);
  logSentence(`Saved ${name}. It opens this lecture in any browser, with nothing else beside it.`);
}

export function handoutItem(program: Program): HTMLElement {
  return item(
    "A page with this lecture",
    "One HTML file to hand out, with the lecture's images, data and notes inside.",
    () => program.later(() => saveHandout(program)),
  );
}

function remarksOn(address: string, missing: string[]): string[] {
  return [
    ...(missing.length > 0
      ? [`A link carries no files. Whoever opens it needs these first: ${missing.join(", ")}`]
      : []),
    ...(address.length > LONG_LINK
      ? ["This link is so long that a mail program may cut it. Saved work is safer."]
      : []),
    ...(location.protocol === "file:"
      ? [
          "This page is a file on your computer. For other people, put it on a website, or have them add the part from # on to the address of their own copy.",
        ]
      : []),
  ];
}

export function openShareMenu(program: Program, opener: HTMLElement): void {
  const link = program.ask("link");
  if (link.key === "lecture") {
    openMenu(
      opener,
      make("p", {}, "A link cannot carry your own lecture, but a copy of the page can."),
      handoutItem(program),
    );
    return;
  }
  const text = encodeURIComponent(link.text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const fragment = text === "" ? "" : `#${link.key}=${text}${link.page > 1 ? `&page=${link.page}` : ""}`;
  const address = location.href.replace(/#.*/s, "") + fragment;
  const box = make("textarea", {
    value: address,
    readOnly: true,
    rows: 3,
    ariaLabel: "link",
    onfocus: () => box.select(),
  });
  const copy = button("Copy the link", () => {
    const clipboard = navigator.clipboard as Clipboard | undefined; // A page that came over plain HTTP has none.
    box.focus();
    void clipboard?.writeText(address).then(() => (copy.textContent = "Copied"));
  });
  const commands =
    link.key === "run" && text !== "" ? [make("p", {}, "It runs these commands:"), make("pre", {}, link.text)] : [];
  const remarks = remarksOn(address, link.missing).map((remark) => make("p", {}, remark));
  openMenu(
    opener,
    box,
    make("p", {}, copy),
    ...commands,
    ...remarks,
    ...(link.key === "lesson" ? [handoutItem(program)] : []),
  );
}

/** Runs what the address asks for, and takes that out of the address so that a reload does not run it again. Returns
 * whether it asked for anything. */
export async function openLink(program: Program): Promise<boolean> {
  const [, key, text = ""] = /^#(run|lesson)=(.*)$/s.exec(location.hash) ?? [];
  if (key === undefined) return false;
  history.replaceState(null, "", location.href.replace(/#.*/s, ""));
  const [, name = "", page] = /^(.*?)(?:&page=(\d+))?$/s.exec(text) ?? [];
  // This reads a stray % as itself. Only + and & need to be kept from their meanings in a form.
  const decode = (encoded: string): string =>
    new URLSearchParams(`=${encoded.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? "";
  if (key === "run") await program.run("link", decode(text));
  else
    await program.run(
      "lines",
      `lesson ${program.ask("quote", decode(name))}${page === undefined ? "" : `\nturn ${page}`}`,
    );
  return true;
}
