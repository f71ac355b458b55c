/** The address after `#`: a path such as /play, and the settings. */
import { batch, signal } from "@preact/signals";
import { hold, holdBriefly } from "./activity";
import { saveBeforeReload } from "./reloading";
import { changed, type Settings, type Store } from "./store";

const GESTURE_MS = 1000;
/** Browsers refuse to rewrite the address more than a few times a second. */
const REWRITE_MS = 300;
/** A new address keeps the browser busy for a frame or two, so in a gesture the picture goes first. */
const PICTURE_MS = 150;

/** The gesture of a change that is no step of its own for Back. */
export const AMEND = "amend";

function parse(hash: string): { path: string; settings: Settings } {
  const [, path, query] = hash.match(/^#?([^?]*)\??(.*)$/s) ?? [];
  return {
    path: path.replace(/\/+$/, "") || "/play",
    settings: Object.fromEntries(new URLSearchParams(query)),
  };
}

export function linkTo(path: string, settings: Settings = {}): string {
  const query = new URLSearchParams(settings).toString().replaceAll("%2C", ",").replaceAll("%3B", ";");
  return `#${path}${query && `?${query}`}`;
}

export const path = signal(parse(location.hash).path);
const settings = signal(parse(location.hash).settings);

let lastGesture: { name?: string; time: number } = { time: 0 };
let lastRewrite = 0;
let pending: { timer: number; isNewEntry: boolean; release(): void } | undefined;

const currentLink = () => linkTo(path.peek(), settings.peek());

function dropPending(): void {
  clearTimeout(pending?.timer);
  pending?.release();
  pending = undefined;
}

function rewrite(): void {
  if (pending) {
    history[pending.isNewEntry ? "pushState" : "replaceState"](null, "", currentLink());
    lastRewrite = performance.now();
  }
  dropPending();
}

saveBeforeReload({ isSaved: () => !pending, save: rewrite });

export const linkStore: Store = {
  settings,
  change(changes, gesture) {
    const continues =
      gesture === AMEND ||
      (gesture && gesture === lastGesture.name && performance.now() - lastGesture.time < GESTURE_MS);
    lastGesture = { name: gesture, time: performance.now() };
    if (!continues) rewrite();
    holdBriefly();
    const before = currentLink();
    settings.value = changed(settings.peek(), changes);
    const wait = Math.max(PICTURE_MS, lastRewrite + REWRITE_MS - performance.now());
    if (!continues && currentLink() === before) lastGesture = { time: 0 };
    else if (!gesture) history.pushState(null, "", currentLink());
    else pending ??= { timer: window.setTimeout(rewrite, wait), isNewEntry: !continues, release: hold() };
  },
};

function follow(): void {
  dropPending();
  holdBriefly();
  lastGesture = { time: 0 };
  const address = parse(location.hash);
  batch(() => {
    path.value = address.path;
    settings.value = address.settings;
  });
}

// `popstate` comes at once for Back and for a link, where `hashchange` would leave the old page up a while.
addEventListener("popstate", follow);
