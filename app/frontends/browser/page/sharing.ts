// Links, and copies of the page that hold a lecture.
import { HOME } from "./disk";
import { button, byId, download, fromBase64, make } from "./dom";
import { _ } from "./language";
import { logSentence } from "./log";
import { item, openMenu } from "./menu";
import type { Program } from "./program";

interface Handout {
  name: string;
  /** The path of its lecture among its files, or null for a lesson that is built in. */
  path: string | null;
  encoding: string | null;
  /** In Base64, by their paths from the folder that holds them all. */
  files: Record<string, string>;
}

const LONG_LINK = 8000;

/** The page as it came. This module is imported before any that changes it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

/** Puts a handout's files in a folder of the reader's where they replace nothing. Returns the command that opens it. */
export function unpackHandout(program: Program): string | null {
  const handout = JSON.parse(byId("handout", HTMLScriptElement).text) as Handout | null;
  if (handout?.path == null) return handout && `lesson ${handout.name}`;
  const files = Object.entries(handout.files).map(([path, text]) => [path, fromBase64(text)] as const);
  const own = program.disk.list();
  const differs = (path: string, bytes: Uint8Array): boolean =>
    own.has(path) &&
    (own.get(path) !== bytes.length || program.disk.read(HOME + path).some((byte, i) => byte !== bytes[i]));
  let folder = handout.name;
  for (let number = 2; own.has(folder) || files.some(([path, bytes]) => differs(`${folder}/${path}`, bytes)); number++)
    folder = `${handout.name}-${number}`;
  for (const [path, bytes] of files)
    if (!own.has(`${folder}/${path}`)) program.disk.write(`${HOME}${folder}/${path}`, bytes);
  program.keepFiles();
  const encoding = handout.encoding === null ? "" : ` encoding=${program.ask("quote", handout.encoding)}`;
  return `run ${program.ask("quote", `./${folder}/${handout.path}`)}${encoding}`;
}

function toBase64(bytes: BlobPart): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  return new Promise((resolve) => (reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,?/, ""))));
}

async function saveHandout(program: Program): Promise<void> {
  const lecture = program.ask("handout");
  if (lecture === null) return;
  let folder = lecture.files[0]?.replace(/[^/]*$/, "") ?? "";
  while (!lecture.files.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  const moved = (path: string): string => path.slice(folder.length);
  const stem = lecture.name.replace(/^.*\/|\.[^./]*$/gs, "") || "lecture";
  const contents: Handout = {
    name: stem,
    path: lecture.files.map(moved)[0] ?? null,
    encoding: lecture.encoding,
    files: {},
  };
  const copy = original.cloneNode(true) as HTMLElement;
  const name = `${stem}.html`;
  try {
    for (const path of lecture.files) contents.files[moved(path)] = await toBase64(program.disk.read(path));
  } catch {
    logSentence("A file of this lecture has been removed. Open the lecture's files again, and then save the page.");
    return;
  }
  copy.querySelector("#handout")?.replaceChildren(JSON.stringify(contents).replaceAll("<", "\\u003c"));
  copy.querySelector("title")?.replaceChildren(lecture.title);
  download(name, `<!doctype html>\n${copy.outerHTML}`);
  logSentence(_("Saved %s. It opens this lecture in any browser, with nothing else beside it.", name));
}

export function handoutItem(program: Program): HTMLElement {
  return item(
    "A page with this lecture",
    _("One HTML file to hand out, with the lecture's images, data and notes inside."),
    () => program.later(() => saveHandout(program)),
  );
}

function remarksOn(address: string, missing: string[]): string[] {
  return [
    ...(missing.length > 0
      ? [_("A link carries no files. Whoever opens it needs these first: %s", missing.join(", "))]
      : []),
    ...(address.length > LONG_LINK
      ? [_("This link is so long that a mail program may cut it. Saved work is safer.")]
      : []),
    ...(location.protocol === "file:"
      ? [
          _(
            "This page is a file on your computer. For other people, put it on a website, or have them add the part from # on to the address of their own copy.",
          ),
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
    ariaLabel: _("link"),
    onfocus: () => box.select(),
  });
  const copy = button(_("Copy the link"), () => {
    const clipboard = navigator.clipboard as Clipboard | undefined; // A page that came over plain HTTP has none.
    box.focus();
    void clipboard?.writeText(address).then(() => (copy.textContent = _("Copied")));
  });
  const commands =
    link.key === "run" && text !== "" ? [make("p", {}, _("It runs these commands:")), make("pre", {}, link.text)] : [];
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
