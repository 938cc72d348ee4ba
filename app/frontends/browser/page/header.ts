// The menus along the top of the page.
import { byId, make, remember } from "./dom";
import { openFilesMenu, playable } from "./files";
import { item, openMenu } from "./menu";
import type { Program } from "./program";
import type { Choice, State } from "./protocol";
import { handoutItem, openShareMenu } from "./sharing";

const FORMATS: [label: string, detail: string, ending: string][] = [
  ["Picture", "PNG, 1920 by 1080", "png"],
  ["Picture for print", "SVG, sharp at any size", "svg"],
  ["Motion", "GIF of the last operation", "gif"],
  ["Numbers", "TSV, for a spreadsheet", "tsv"],
];

export function present(isOn: boolean): void {
  document.body.classList.toggle("presenting", isOn);
  byId("picture", HTMLElement).focus();
  // Where the browser refuses, the picture still fills the page.
  if (isOn && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
  if (!isOn && document.fullscreenElement) void document.exitFullscreen();
}

/** A name that none of the user's files has, so that a menu never replaces one. */
function freeName(program: Program, stem: string, ending: string): string {
  const files = program.disk.list();
  let name = `${stem}.${ending}`;
  for (let number = 2; files.has(name); number++) name = `${stem}-${number}.${ending}`;
  return name;
}

function exportItems(program: Program, state: State): HTMLElement[] {
  const items = FORMATS.map(([label, detail, ending]) => {
    const layout = ending === "png" || ending === "svg" ? ` layout=${state.is_hall ? "hall" : "full"}` : "";
    return item(label, detail, () => program.submit(`export ${freeName(program, "picture", ending)}${layout}`));
  });
  const opening = state.lecture?.resume.split("\n")[0];
  items.push(
    item("Saved work", "Your objects, to open here or in the installed program", () =>
      program.submit(`save ${freeName(program, "work", "txt")}`),
    ),
  );
  if (opening !== undefined)
    items.push(
      item("Slides", "PDF of the whole lecture", () =>
        program.submit(`${opening} out=${freeName(program, "slides", "pdf")}`),
      ),
      handoutItem(program),
    );
  return items;
}

function viewItems(program: Program, state: State): HTMLElement[] {
  const isText = document.body.classList.contains("as-text");
  return [
    item(state.is_light ? "Dark theme" : "Light theme", null, () => {
      remember("localStorage", "theme", state.is_light ? "dark" : "light");
      program.toggle("theme");
    }),
    state.is_hall
      ? item("All panels", "With theory, truth and details", () => program.toggle("layout"))
      : item("One large picture", "Only the main idea", () => program.toggle("layout")),
    item(isText ? "Show the picture" : "Show the picture as text", null, () =>
      document.body.classList.toggle("as-text"),
    ),
    item(state.is_still ? "Turn motion on" : "Turn motion off", null, () => program.toggle("motion")),
    item("Larger type", null, () => program.toggle("size", 1.15)),
    item("Smaller type", null, () => program.toggle("size", 1 / 1.15)),
    item("Present", "The picture fills the screen. Escape comes back.", () => present(true)),
  ];
}

function helpItems(program: Program): Node[] {
  return [
    item("Take the tour", "Two minutes", () => program.submit("lesson tour")),
    item("List the commands", "Each has help of its own, as in: help add", () => program.submit("help")),
    byId("help-text", HTMLTemplateElement).content.cloneNode(true),
  ];
}

export function listenForMenus(program: Program): void {
  const items = (choices: Choice[], first = ""): HTMLElement[] =>
    choices.map((each) => item(each.label, each.detail, () => program.submit(first + each.command)));
  const leaving = (state: State): string => (state.is_waiting ? "lesson off\n" : "");
  const ownLectures = (): Choice[] =>
    playable(program, "").flatMap(([path, choice]) =>
      /\.md$/i.test(path) ? [{ ...choice, label: path, detail: "Your own lecture" }] : [],
    );
  const menus: Record<string, (opener: HTMLElement, state: State) => void> = {
    lessons: (opener) => openMenu(opener, ...items([...ownLectures(), ...program.menus.lessons])),
    structures: (opener, state) => openMenu(opener, ...items(program.menus.structures, leaving(state))),
    drills: (opener, state) => openMenu(opener, ...items(program.menus.drills, leaving(state))),
    objects: (opener, state) => openMenu(opener, ...items(state.objects)),
    files: (opener) => openFilesMenu(program, opener),
    share: (opener) => openShareMenu(program, opener),
    export: (opener, state) => openMenu(opener, ...exportItems(program, state)),
    view: (opener, state) => openMenu(opener, ...viewItems(program, state)),
    more: (opener) => {
      const extras = [...document.querySelectorAll<HTMLElement>(".extra:not([hidden])")];
      openMenu(opener, ...extras.map((extra) => item(extra.textContent, null, () => extra.click())));
    },
    help: (opener) => openMenu(opener, make("div", {}, ...helpItems(program))),
  };
  for (const [id, open] of Object.entries(menus)) {
    const opener = byId(id, HTMLButtonElement);
    opener.onclick = () => program.later(() => open(opener, program.ask("state")));
  }
}
