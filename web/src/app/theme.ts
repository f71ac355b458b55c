/** Light or dark: the system's choice, until the user makes one. */
import { storage } from "../state/storage";

const KEY = "pyml.theme";
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

export function restoreTheme(): void {
  root.dataset.theme = storage()?.getItem(KEY) ?? (system.matches ? "dark" : "light");
  system.onchange = restoreTheme;
}

export function toggleTheme(): void {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  storage()?.setItem(KEY, root.dataset.theme);
}
