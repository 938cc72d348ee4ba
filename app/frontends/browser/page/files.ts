// Bringing the user's files in, and handing out those that commands write.
import { HOME, LARGEST_KEPT, ROOM } from "./disk";
import { button, byId, choiceButtons, download, make } from "./dom";
import { _ } from "./language";
import { logError, logSentence } from "./log";
import { item, openMenu } from "./menu";
import type { Program } from "./program";
import type { Choice } from "./protocol";
import { zip } from "./zip";

/** The files that these commands write are meant to leave the page, so they are downloaded at once. */
const EXPORTERS = ["export", "save", "lesson", "run"];
const [MOST_NAMED, MOST_SEARCHED] = [8, 200];

type Brought = [path: string, file: File];

function sizeText(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][power] ?? ""}`;
}

function downloadFile(program: Program, path: string): void {
  if (program.disk.list().has(path)) download(path.slice(path.lastIndexOf("/") + 1), program.disk.read(HOME + path));
  else logError(_("%s has been removed.", path), _("Run the command that wrote it again."));
}

/** A folder's name ends in a slash. */
const topsOf = (paths: Iterable<string>): string[] => [
  ...new Set([...paths].map((path) => path.replace(/\/.*/s, "/"))),
];

function downloadButton(program: Program, top: string, label: string): HTMLElement {
  const paths = (): string[] => [...program.disk.list().keys()].filter((path) => path.startsWith(top));
  const pack = (): Blob => zip(paths().map((path) => [path, program.disk.read(HOME + path)]));
  return top.endsWith("/")
    ? button(_("%s as ZIP", label), () => download(`${top.slice(0, -1)}.zip`, pack()))
    : button(label, () => downloadFile(program, top));
}

function warnIfNotKept(path: string, bytes: number): void {
  if (bytes > LARGEST_KEPT)
    logSentence(_("%s is over %s, so it will not be here after a reload.", path, sizeText(LARGEST_KEPT)));
}

export function offerWritten(program: Program, written: string[], commands: string[]): void {
  const sizes = program.disk.list();
  const wanted = written.filter((path) => !path.includes(".hashscope-backup-"));
  const tops = topsOf(written);
  for (const top of tops.slice(0, MOST_NAMED)) logSentence("", downloadButton(program, top, _("Download %s", top)));
  for (const path of written) warnIfNotKept(path, sizes.get(path) ?? 0);
  if (tops.length > MOST_NAMED) logSentence(_("Files, in the menu, has the rest."));
  const isWanted = commands.length === 1 && EXPORTERS.includes(commands[0] ?? "");
  for (const path of isWanted ? wanted.slice(0, MOST_NAMED) : []) downloadFile(program, path);
  if (isWanted && wanted.length > 1) logSentence(_("Keep these downloads together, in one folder."));
}

async function store(program: Program, [path, file]: Brought): Promise<boolean> {
  if (file.size > program.disk.free() + (program.disk.list().get(path) ?? 0)) {
    logError(
      _("%s does not fit: this page holds %s of files.", path, sizeText(ROOM)),
      _("Remove some under Files, or use the installed program."),
    );
    return false;
  }
  try {
    program.disk.write(HOME + path, new Uint8Array(await file.arrayBuffer()));
  } catch {
    logError(
      _("%s could not be read or stored.", path),
      _("Check that it is a file, and that no folder here has its name."),
    );
    return false;
  }
  warnIfNotKept(path, file.size);
  return true;
}

/** The lectures, scripts and saved work whose paths start so, each with the choice that opens it. */
export function playable(program: Program, start: string): [string, Choice][] {
  const paths = [...program.disk.list().keys()].filter((path) => path.startsWith(start) && /\.(md|txt)$/i.test(path));
  return paths.slice(0, MOST_SEARCHED).flatMap((path): [string, Choice][] => {
    const [choice] = program.ask("offer", path).choices;
    return choice?.command.startsWith("run ") ? [[path, choice]] : [];
  });
}

function choicesFor(program: Program, top: string): Choice[] {
  const inside = playable(program, top.replace(/\/?$/, "/")).slice(0, MOST_NAMED);
  return [
    ...inside.map(([path, choice]) => ({ ...choice, label: `${path}: ${choice.label}` })),
    ...program.ask("offer", top).choices,
  ];
}

/** A lecture that comes alone, after its folder came, is an edited one. It goes where its images are. */
function placeOf(program: Program, name: string): string {
  const files = program.disk.list();
  const [only, ...others] = [...files.keys()].filter((path) => path.endsWith(`/${name}`));
  return /\.md$/i.test(name) && !files.has(name) && others.length === 0 ? (only ?? name) : name;
}

/** If just one of the files is a lecture or saved work, it is opened. */
async function bring(program: Program, files: Brought[]): Promise<void> {
  const paths: string[] = [];
  for (const [name, file] of files) {
    const path = files.length === 1 ? placeOf(program, name) : name;
    if (await store(program, [path, file])) paths.push(path);
  }
  program.keepFiles();
  const played = paths.map((path) => program.ask("offer", path)).filter((offer) => offer.is_played);
  const tops = [...new Set(paths.map((path) => path.split("/")[0] ?? path))];
  for (const top of tops.slice(0, MOST_NAMED)) {
    const choices = played.length === 1 ? [] : choicesFor(program, top);
    logSentence(_("%s is here now, and commands can name it.", top), ...choiceButtons(choices, program.submit));
  }
  if (tops.length > MOST_NAMED) logSentence(_("Files, in the menu, has the rest."));
  if (played.length === 1) await program.run("lines", played[0]?.choices[0]?.command ?? null);
}

async function filesOf(entry: FileSystemEntry): Promise<Brought[]> {
  if (entry.isFile)
    return [
      [entry.fullPath.slice(1), await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))],
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Brought[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(filesOf))).flat());
  }
}

function dropped(transfer: DataTransfer): Promise<Brought[]>[] {
  return [...transfer.items].flatMap((each) => {
    const entry = each.webkitGetAsEntry();
    const file = each.getAsFile();
    if (entry?.isDirectory) return [filesOf(entry)];
    return file === null ? [] : [Promise.resolve<Brought[]>([[file.name, file]])];
  });
}

export function listenForFiles(program: Program): void {
  for (const picker of [byId("file-picker", HTMLInputElement), byId("folder-picker", HTMLInputElement)])
    picker.onchange = () => {
      const files = [...(picker.files ?? [])].map((file): Brought => [file.webkitRelativePath || file.name, file]);
      picker.value = "";
      program.later(() => bring(program, files));
    };
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    Promise.all(dropped(event.dataTransfer)).then(
      (files) => program.later(() => bring(program, files.flat())),
      () =>
        logError(_("This browser would not read the folder that was dropped."), _("Choose Files, then Open a folder.")),
    );
  };
}

/** A folder is one row, and is removed as a whole. */
export function openFilesMenu(program: Program, opener: HTMLElement): void {
  const sizes = program.disk.list();
  const tops = topsOf(sizes.keys()).sort();
  const rows = tops.map((top) => {
    const paths = [...sizes.keys()].filter((path) => path === top || (top.endsWith("/") && path.startsWith(top)));
    const size = sizeText(paths.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0));
    const remove = (): void => {
      if (!confirm(_("Remove %s from this page? A copy on your computer stays.", top))) return;
      program.later(() => {
        for (const path of paths) program.disk.remove(HOME + path);
        program.keepFiles();
        openFilesMenu(program, opener);
      });
    };
    const choices = choicesFor(program, top).map((choice) =>
      item(choice.label, null, () => program.submit(choice.command)),
    );

    return make(
      "div",
      { className: "file", role: "group", ariaLabel: top },
      make("p", {}, make("b", {}, top), ` ${size}`),
      ...choices,
      downloadButton(program, top, _("Download")),
      button(_("Remove"), remove),
    );
  });
  openMenu(
    opener,
    item(_("Open files"), _("Keys, documents, a lecture or saved work. You can also drop them on the page."), () =>
      byId("file-picker", HTMLInputElement).click(),
    ),
    item(_("Open a folder"), _("Documents, or a lecture with its images. Nothing leaves your computer."), () =>
      byId("folder-picker", HTMLInputElement).click(),
    ),
    ...rows,
  );
}
