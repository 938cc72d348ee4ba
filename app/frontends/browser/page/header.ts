// The menus along the top of the page.
import { byId, make, remember } from "./dom";
import { openFilesMenu, playable } from "./files";
import { _ } from "./language";
import { item, openMenu } from "./menu";
import type { Program } from "./program";
import type { Choice, State } from "./protocol";
import { handoutItem, openShareMenu } from "./sharing";

const formats = (): [label: string, detail: string, ending: string][] => [
  [_("Picture"), _("PNG, 1920 by 1080"), "png"],
  [_("Picture for print"), _("SVG, sharp at any size"), "svg"],
  [_("Motion"), _("GIF of the last operation"), "gif"],
  [_("Numbers"), _("TSV, for a spreadsheet"), "tsv"],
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
  const items = formats().map(([label, detail, ending]) => {
    const layout = ending === "png" || ending === "svg" ? ` layout=${state.is_hall ? "hall" : "full"}` : "";
    return item(label, detail, () => program.submit(`export ${freeName(program, "picture", ending)}${layout}`));
  });
  const opening = state.lecture?.resume.split("\n")[0];
  items.push(
    item(_("Saved work"), _("Your objects, to open here or in the installed program"), () =>
      program.submit(`save ${freeName(program, "work", "txt")}`),
    ),
  );
  if (opening !== undefined)
    items.push(
      item(_("Slides"), _("PDF of the whole lecture"), () =>
        program.submit(`${opening} out=${freeName(program, "slides", "pdf")}`),
      ),
      handoutItem(program),
    );
  return items;
}

function viewItems(program: Program, state: State): HTMLElement[] {
  const isText = document.body.classList.contains("as-text");
  return [
    item(state.is_light ? _("Dark theme") : _("Light theme"), null, () => {
      remember("localStorage", "theme", state.is_light ? "dark" : "light");
      program.toggle("theme");
    }),
    state.is_hall
      ? item(_("All panels"), _("With theory, truth and details"), () => program.toggle("layout"))
      : item(_("One large picture"), _("Only the main idea"), () => program.toggle("layout")),
    item(isText ? _("Show the picture") : _("Show the picture as text"), null, () =>
      document.body.classList.toggle("as-text"),
    ),
    item(state.is_still ? _("Turn motion on") : _("Turn motion off"), null, () => program.toggle("motion")),
    item(_("Larger type"), null, () => program.toggle("size", 1.15)),
    item(_("Smaller type"), null, () => program.toggle("size", 1 / 1.15)),
    item(_("Present"), _("The picture fills the screen. Escape comes back."), () => present(true)),
  ];
}

function helpItems(program: Program): Node[] {
  return [
    item(_("Take the tour"), _("Two minutes"), () => program.submit("lesson tour")),
    item(_("List the commands"), _("Each has help of its own, as in: help add"), () => program.submit("help")),
    byId("help-text", HTMLTemplateElement).content.cloneNode(true),
  ];
}

export function listenForMenus(program: Program): void {
  const items = (choices: Choice[], first = ""): HTMLElement[] =>
    choices.map((each) => item(each.label, each.detail, () => program.submit(first + each.command)));
  const leaving = (state: State): string => (state.is_waiting ? "lesson off\n" : "");
  const ownLectures = (): Choice[] =>
    playable(program, "").flatMap(([path, choice]) =>
      /\.md$/i.test(path) ? [{ ...choice, label: path, detail: _("Your own lecture") }] : [],
    );
  const menus: Record<string, (opener: HTMLElement, state: State) => void> = {
    lessons: (opener) => openMenu(opener, ...items([...ownLectures(), ...program.ask("menus").lessons])),
    structures: (opener, state) => openMenu(opener, ...items(program.ask("menus").structures, leaving(state))),
    drills: (opener, state) => openMenu(opener, ...items(program.ask("menus").drills, leaving(state))),
    objects: (opener, state) => openMenu(opener, ...items(state.objects)),
    language: (opener) => openMenu(opener, ...items(program.ask("menus").languages)),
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
