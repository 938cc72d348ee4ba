// The JSON that the C program makes: see browser.c and the files beside it.

export interface Choice {
  label: string;
  detail: string | null;
  command: string;
}

export type Menus = Record<"lessons" | "structures" | "drills" | "languages", Choice[]>;

export type Block =
  { heading: string } | { text: string } | { code: string } | { rows: string[][]; has_heading: boolean };

export interface Slider {
  name: string;
  label: string;
  fraction: number;
}

export interface State {
  language: string;
  prompt: string;
  subject: string | null;
  summary: string | null;
  description: Block[];
  suggestions: Choice[];
  objects: Choice[];
  sliders: Slider[];
  verbs: Choice[];
  lecture: { titles: string[]; page: number; notes: string; resume: string; is_over: boolean } | null;
  is_waiting: boolean;
  is_drilling: boolean;
  has_steps: boolean;
  has_cells: boolean;
  is_light: boolean;
  is_hall: boolean;
  is_still: boolean;
}

export interface Entry {
  prompt: string;
  /** The command in three parts, of which the second is at fault. */
  echo: [string, string, string] | null;
  /** A false positive is wrong too, although its command has not failed. */
  is_wrong: boolean;
  has_failed: boolean;
  summary: string | null;
  notes: string[];
}

export type Told =
  | ({ type: "entry" } & Entry)
  | { type: "progress"; activity: string; fraction: number }
  | { type: "done"; command: string }
  | { type: "present"; is_on: boolean }
  | { type: "clear" };

/** The answer to each question that `browser_ask` takes. A string is a command to run. */
export interface Answers {
  start: null;
  menus: Menus;
  state: State;
  draw: boolean;
  welcome: boolean;
  toggle: boolean;
  scroll: boolean;
  act: string | null;
  point: string | null;
  slide: string | null;
  quote: string;
  renew: null;
  complete: { before: string; words: string[] };
  offer: { is_played: boolean; choices: Choice[] };
  link: { key: "run" | "lesson" | "lecture"; text: string; page: number; missing: string[] };
  handout: { title: string; name: string; encoding: string | null; files: string[] } | null;
}

/** What `browser_run` takes. */
export type Work = "lines" | "link" | "kept_work";
