/** Settings are flat text by key, as in a link. The workspace keeps them in the URL; a lesson's figure, to itself. */
import { type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Changes } from "../engine/messages";
import { holdBriefly } from "./activity";
import { catalog } from "./catalog";

export type Settings = Readonly<Record<string, string>>;
/** `null` unsets a key, which gives it its default. */
export type { Changes };

export interface Store {
  settings: ReadonlySignal<Settings>;
  /** Changes of one `gesture` that follow each other closely, such as a drag, are one step for Back. */
  change(changes: Changes, gesture?: string): void;
}

export const StoreContext = createContext<Store>(localStore({}));
export const useStore = () => useContext(StoreContext);

export function localStore(initial: Settings): Store {
  const settings = signal(initial);
  return {
    settings,
    change(changes) {
      holdBriefly();
      settings.value = changed(settings.peek(), changes);
    },
  };
}

/** The part of a key before its first dot: `data` for `data.noise`. */
export const groupOf = (key: string) => key.split(".")[0];

/** Groups of keys that change what is shown, and never the fitted model. */
export const SHOWING = catalog.showing;
/** Groups of keys that belong to the data. Every other key belongs to the model. */
export const ABOUT_DATA = catalog.about_data;

/** Whether places in the model's space, such as dragged centres, still hold after a change of this key. */
const keepsPlaces = (key: string) =>
  [...SHOWING, "data", "split", "seed"].includes(groupOf(key)) &&
  !["data", "data.target", "data.task", "data.drop", "data.keep"].includes(key);

const OF_TARGET = ["data", "data.target", "data.task"];
const OF_FEATURES = ["model", "data.drop", "prep.degree", "prep.select", "prep.pca", ...OF_TARGET];
/** Each of these is chosen for one value of some other settings, and lapses when one of them changes. */
const CHOSEN_FOR = new Map([
  ["view.threshold", ["model", "goal.calibrate", ...OF_TARGET]],
  ["goal.positive", OF_TARGET],
  ["goal.metric", OF_TARGET],
  // Links of version 1 have these three, which give way to the goal.
  ["view.positive", ["goal.positive", ...OF_TARGET]],
  ["compare.metric", ["goal.metric"]],
  ["tune.metric", ["goal.metric"]],
  ["view.class", OF_TARGET],
  ["view.cell", OF_TARGET],
  ["view.component", ["n_components", ...OF_FEATURES]],
  ["view.layer", ["model", "hidden_layer_sizes"]],
  ["view.weight_x", OF_FEATURES],
  ["view.weight_y", OF_FEATURES],
  ["goal.threshold", ["goal.positive", ...OF_TARGET]],
  ["goal.false_alarm", ["goal.positive", ...OF_TARGET]],
  ["goal.miss", ["goal.positive", ...OF_TARGET]],
  ["goal.calibrate", OF_TARGET],
  ["goal.interval", OF_TARGET],
  ["prep.target", OF_TARGET],
]);

/**
 * Applies changes. Any that gives another fit also moves the timeline to its end, unless they place it.
 * It also drops the names of clusters, since another fit may number its clusters differently.
 * A setting that lists places lapses with the columns or the model settings that it was made for.
 */
export function changed(settings: Settings, changes: Changes): Settings {
  const refits = Object.keys(changes).some((key) => !SHOWING.includes(groupOf(key)));
  const holdsPlaces = (key: string) => !key.includes(".") && settings[key].startsWith("[[");
  const lapsed = Object.keys(changes).every(keepsPlaces) ? {} : unsetting(settings, holdsPlaces);
  const differs = (key: string) => key in changes && changes[key] !== (settings[key] ?? null);
  const outdated = unsetting(settings, (key) => !!CHOSEN_FOR.get(key)?.some(differs));
  const merged: Changes = {
    ...settings,
    ...lapsed,
    ...outdated,
    ...(refits ? { "view.step": null, "segments.names": null } : {}),
    ...changes,
  };
  return Object.fromEntries(
    Object.entries(merged).filter((entry): entry is [string, string] => entry[1] !== null),
  );
}

export function only(settings: Settings, keep: (key: string) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => keep(key)));
}

export function unsetting(settings: Settings, drop: (key: string) => boolean): Changes {
  return Object.fromEntries(Object.keys(only(settings, drop)).map((key) => [key, null]));
}
