// The buttons, sliders and boxes around the picture.
import { button, byId, choiceButtons, make, refill } from "./dom";
import { _ } from "./language";
import type { Program } from "./program";
import type { Slider, State } from "./protocol";

const ARROWS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

function sliderElement(program: Program, name: string): HTMLElement {
  const range = make("input", { type: "range", min: "0", max: "1", step: "any", ariaLabel: name });
  const move = (direction: number): void => {
    const fraction = range.valueAsNumber;
    const task = (): Promise<void> =>
      program.run("lines", program.ask("slide", name, fraction, direction, Number(direction === 0)));
    program.later(task, direction === 0 ? "slide" : undefined);
  };
  range.oninput = () => move(0);
  range.onpointerdown = () => range.classList.add("held");
  range.onchange =
    range.onpointerup =
    range.onpointercancel =
      () => {
        range.classList.remove("held");
        program.later(() => program.refresh());
      };
  range.onkeydown = (event) => {
    const direction = ARROWS[event.key];
    if (direction === undefined) return;
    event.preventDefault();
    move(direction);
  };
  return make("label", {}, make("span", { ariaHidden: "true" }), range);
}

function showSliders(program: Program, sliders: Slider[]): void {
  const parent = byId("sliders", HTMLElement);
  const names = sliders.map((slider) => slider.name);
  refill(parent, names, () => names.map((name) => sliderElement(program, name)));
  sliders.forEach((slider, i) => {
    const [label, range] = parent.children[i]?.children ?? [];
    if (label === undefined || !(range instanceof HTMLInputElement)) return;
    label.textContent = range.ariaValueText = slider.label;
    if (!range.classList.contains("held")) range.valueAsNumber = slider.fraction;
  });
}

function showTransport(program: Program, state: State): void {
  const actions: Record<string, string> = {};
  if (state.is_waiting)
    Object.assign(actions, { previous: _("Previous"), next: state.lecture?.is_over ? _("Finish") : _("Next") });
  if (state.has_steps && !state.is_waiting)
    Object.assign(actions, { back: _("Back"), play: _("Play"), step: _("Step") });
  if (state.has_cells && !state.is_waiting) Object.assign(actions, { zoom_in: _("Zoom in"), zoom_out: _("Zoom out") });
  const press = (action: string): void =>
    action === "next" && state.lecture?.is_over ? program.submit("lesson off") : program.act(action);
  refill(byId("transport", HTMLElement), actions, () =>
    Object.entries(actions).map(([action, label]) =>
      Object.assign(
        button(label, () => press(action)),
        { className: action },
      ),
    ),
  );
}

function showLecture(program: Program, lecture: State["lecture"]): void {
  const pages = byId("pages", HTMLSelectElement);
  const notes = byId("notes", HTMLElement);
  const titles = lecture?.titles ?? [];
  pages.hidden = lecture === null;
  refill(pages, titles, () => titles.map((title, i) => make("option", {}, `${i + 1}. ${title}`)));
  pages.selectedIndex = (lecture?.page ?? 0) - 1;
  pages.onchange = () => program.submit(`turn ${pages.selectedIndex + 1}`);
  notes.hidden = !lecture?.notes.trim();
  notes.lastElementChild?.replaceChildren(lecture?.notes ?? "");
}

/** The box for a key or an answer. An answer is the rest of its line, and a key is quoted as one word. */
function showVerbs(program: Program, state: State): void {
  const form = byId("quick", HTMLFormElement);
  const input = byId("value", HTMLInputElement);
  form.hidden = state.verbs.length === 0;
  input.placeholder = input.ariaLabel = state.verbs[0]?.detail ?? "";
  refill(byId("verbs", HTMLElement), state.verbs, () =>
    state.verbs.map((verb) => make("button", { value: verb.command }, verb.label)),
  );
  if (
    state.verbs[0]?.command === "answer" &&
    document.activeElement?.id === "picture" &&
    matchMedia("(pointer: fine)").matches
  )
    input.focus();
  form.onsubmit = (event) => {
    const verb = (event.submitter as HTMLButtonElement).value;
    const text = input.value;
    event.preventDefault();
    input.value = "";
    program.later(() => program.run("lines", `${verb} ${verb === "answer" ? text : program.ask("quote", text)}`));
  };
}

export function showControls(program: Program, state: State): void {
  showTransport(program, state);
  showSliders(program, state.sliders);
  showLecture(program, state.lecture);
  showVerbs(program, state);
  refill(byId("suggestions", HTMLElement), state.suggestions, () => choiceButtons(state.suggestions, program.submit));
  byId("prompt-name", HTMLElement).textContent = state.prompt;
  byId("objects", HTMLElement).hidden = state.objects.length < 2;
}
