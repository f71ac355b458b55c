/** The request to find the best model. It is kept outside the address, so that Back never repeats it. */
import { signal } from "@preact/signals";
import { ABOUT_DATA, groupOf, type Settings, type Store } from "../../state/store";
import { belongsToModel } from "./setup";

/** As `model`, it asks for the search. As `compare.models`, it shows the search's leaderboard. */
export const AUTO = "auto";

/** `key` names the data that it is for. After Stop, only the scores that are in are used. */
export const request = signal<{ key: string; isStopped: boolean } | undefined>(undefined);

/** The settings that a search depends on, in one order. */
export const searchSettings = (settings: Settings): Settings =>
  Object.fromEntries(
    Object.entries(settings)
      .filter(([key]) => ABOUT_DATA.includes(groupOf(key)) && !belongsToModel(key))
      .sort(),
  );

export const searchKey = (settings: Settings) => JSON.stringify(searchSettings(settings));

export function findBestModel(store: Store): void {
  const settings = store.settings.peek();
  request.value = { key: searchKey(settings), isStopped: false };
  const model = settings.model === AUTO ? null : (settings.model ?? null);
  store.change({ model, "view.tab": "compare", "compare.models": AUTO });
}
