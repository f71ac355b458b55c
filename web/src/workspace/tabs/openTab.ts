import type { Settings } from "../../state/store";

const ABOUT_PICTURE = ["view.picture", "view.x", "view.y", "view.axes", "view.step"];

/** The tab that a link asks for. The table is a part of Explore, and only a file has a tab for the picture. */
export function wantedTab(settings: Settings): string | undefined {
  const named = settings["view.tab"] === "table" ? "explore" : settings["view.tab"];
  if (named || settings.data !== "file") return named;
  return ABOUT_PICTURE.some((key) => key in settings) ? "picture" : "explore";
}
