/** The link's `hide=`: the parts that it removes, and the settings that no button may then change. */
import type { Changes } from "../../engine/messages";
import { catalog } from "../../state/catalog";
import { groupOf, type Settings, useStore } from "../../state/store";

const keysOf = (controls: { key: string }[]) => controls.map(({ key }) => key);
const MODEL_KEYS = keysOf(catalog.models.flatMap((model) => model.controls));
const DATA_KEYS = keysOf([...catalog.generator_controls, ...catalog.shared_controls]);
const BESIDE_MODEL = ["prep.scale", "prep.text", "prep.words"];

/** The settings whose controls go with a part. */
const SETTINGS_IN = new Map([
  ["models", ["model"]],
  ["model", ["model", ...BESIDE_MODEL, ...MODEL_KEYS]],
  ["sources", ["data"]],
  ["data", ["data", "data.target", ...DATA_KEYS.filter((key) => !BESIDE_MODEL.includes(key))]],
]);

/** Links of version 1 hide these menus by other names. */
const PRESENT_NAMES = new Map([
  ["compare.metric", "goal.metric"],
  ["tune.metric", "goal.metric"],
  ["view.positive", "goal.positive"],
]);

const namesIn = (settings: Settings) =>
  settings.hide?.split(",").map((name) => PRESENT_NAMES.get(name.trim()) ?? name.trim()) ?? [];

/** Tells whether the link lists a panel, a tab or a setting. */
export function useHidden(): (name: string) => boolean {
  const names = namesIn(useStore().settings.value);
  return (name) => names.includes(name);
}

/** Whether changes would give a hidden setting another value. A member's settings go with its list. */
export function altersHidden(settings: Settings, changes: Changes): boolean {
  const hidden = namesIn(settings).flatMap((name) => SETTINGS_IN.get(name) ?? name);
  const isHidden = (key: string) =>
    hidden.includes(key) || (MODEL_KEYS.includes(groupOf(key)) && hidden.includes(groupOf(key)));
  return Object.entries(changes).some(([key, text]) => isHidden(key) && text !== (settings[key] ?? null));
}

/** Tells whether a button with these changes may be offered. */
export function useAllowed(): (changes: Changes) => boolean {
  const settings = useStore().settings.value;
  return (changes) => !altersHidden(settings, changes);
}
